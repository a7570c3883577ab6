//! The Stanford polygon format, as text or binary in either byte order.

use ply_rs_bw::parser::Parser;
use ply_rs_bw::ply::{
    ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult, PropertyType, ScalarType,
};

use super::builder::{Builder, Colour, Paint, check_counts};
use super::companion::Companions;
use super::error::{Fault, MeshProblem, Place, excerpt};
use super::words::{Words, decode};
use crate::geometry::{Sampler, TexturePoint};

const END_HEADER: &str = "end_header";
const TEXTURE_LIST: &str = "texcoord";

pub fn read(bytes: &[u8], companions: &mut Companions) -> Result<Builder, Fault> {
    let (header_text, mut body) = split_header(bytes)?;
    let header_text = decode(header_text);
    let header = read_header(&header_text)?;
    let mut faces = Faces { samplers: read_textures(&header_text, companions), ..Faces::default() };
    if header.encoding == Encoding::Ascii {
        let text = decode(bytes);
        let mut words = Words::new(&text);
        while !words.at_end() && !words.word().is_some_and(|word| word.eq_ignore_ascii_case(END_HEADER)) {
            words.next_line();
        }
        let builder = read_elements(&header, &mut faces, |element, index| {
            (read_text_record(&mut words, element, index), words.place())
        })?;
        words.finish_elements().map_err(|problem| problem.at(words.place()))?;
        return Ok(builder);
    }
    let parser = Parser::new();
    read_elements(&header, &mut faces, |element, index| {
        let record = match header.encoding {
            Encoding::BinaryBigEndian => parser.read_big_endian_element(&mut body, element),
            _ => parser.read_little_endian_element(&mut body, element),
        };
        let place = Place::Index(if element.name == "vertex" { "vertex" } else { "face" }, index + 1);
        (record.map_err(|_| MeshProblem::ends_before(&element.name, index, element.count as u64)), place)
    })
}

/// The pictures of the lines `comment TextureFile NAME`, which MeshLab and scanners write.
fn read_textures(header: &str, companions: &mut Companions) -> Vec<Option<Sampler>> {
    let (mut words, mut samplers) = (Words::new(header), Vec::new());
    while !words.at_end() {
        if words.word().and(words.word()).is_some_and(|word| word.eq_ignore_ascii_case("TextureFile")) {
            let name = words.name();
            let texture = companions.texture(name, |companions| companions.find(name));
            samplers.push(texture.map(|texture| Sampler { texture, wrap: Default::default() }));
        }
        words.next_line();
    }
    samplers
}

/// Takes exactly one line end after the header, since binary data may begin with another.
fn split_header(bytes: &[u8]) -> Result<(&[u8], &[u8]), MeshProblem> {
    let mut length = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
        length += line.len();
        if line.trim_ascii().eq_ignore_ascii_case(END_HEADER.as_bytes()) {
            let is_crlf = line.ends_with(b"\r") && bytes.get(length) == Some(&b'\n');
            return Ok(bytes.split_at(length + usize::from(is_crlf)));
        }
    }
    Err(MeshProblem::Malformed(format!("it has no PLY header in plain ASCII that ends in the line {END_HEADER:?}")))
}

fn read_header(text: &str) -> Result<Header, Fault> {
    // The parser takes neither blank lines, indentation nor upper case.
    let text = text.replace("\r\n", "\n").to_ascii_lowercase();
    let numbered = (1..).zip(text.split(['\n', '\r']).map(str::trim));
    let mut previous = "";
    // Old versions of Blender follow the format with a remark that lacks the word "comment".
    let is_remark = |previous: &str, line: &str| {
        previous.starts_with("format") && !["element", "property", END_HEADER].iter().any(|word| line.starts_with(word))
    };
    let kept =
        numbered.filter(|(_, line)| !line.is_empty() && !is_remark(std::mem::replace(&mut previous, line), line));
    let (numbers, lines): (Vec<usize>, Vec<&str>) = kept.unzip();
    let header = Parser::<Record>::new().read_ply_header(&mut lines.join("\n").as_bytes()).map_err(|error| {
        let at = error.line().unwrap_or(1).clamp(1, lines.len()) - 1;
        let found = format!("{:?}", excerpt(lines[at], 60));
        MeshProblem::Unexpected { expected: "a PLY header", found }.at(Place::Line(numbers[at]))
    })?;

    let count = |name: &str| header.elements.get(name).map_or(0, |element| element.count as u64);
    check_counts(count("vertex"), count("face"))?;
    let has = |axis| header.elements.get("vertex").is_some_and(|vertex| vertex.properties.contains_key(axis));
    if !["x", "y", "z"].into_iter().all(has) {
        return Err(MeshProblem::Malformed("its header gives the vertices no x, y and z".to_owned()).into());
    }
    Ok(header)
}

fn read_elements(
    header: &Header,
    faces: &mut Faces,
    mut read_record: impl FnMut(&ElementDef, u64) -> (Result<Record, MeshProblem>, Place),
) -> Result<Builder, Fault> {
    let (mut builder, mut before_vertices) = (Builder::default(), Vec::new());
    for element in header.elements.values().filter(|element| !element.properties.is_empty()) {
        let name = element.name.as_str();
        for index in 0..element.count as u64 {
            let (record, place) = read_record(element, index);
            let added = record.and_then(|record| {
                match name {
                    "vertex" => {
                        builder.add_vertex(record.position, record.colour, place)?;
                        faces.vertex_points.extend(record.texture_point.filter(|_| !faces.samplers.is_empty()));
                    }
                    "face" | "tristrips" if builder.vertex_count() == 0 => before_vertices.push((name, record, place)),
                    "face" | "tristrips" => faces.add(&mut builder, name, &record)?,
                    _ => {}
                }
                Ok(())
            });
            added.map_err(|problem| problem.at(place))?;
        }
    }
    for (name, record, place) in before_vertices {
        faces.add(&mut builder, name, &record).map_err(|problem| problem.at(place))?;
    }
    Ok(builder)
}

/// What is needed to add faces, and room to do it in.
#[derive(Default)]
struct Faces {
    samplers: Vec<Option<Sampler>>,
    vertex_points: Vec<[f32; 2]>,
    corners: Vec<u32>,
    points: Vec<TexturePoint>,
}

impl Faces {
    fn add(&mut self, builder: &mut Builder, element: &str, record: &Record) -> Result<(), MeshProblem> {
        let is_strips = element != "face";
        for indices in record.corners.split(|&index| is_strips && index == -1) {
            self.corners.clear();
            for &index in indices {
                self.corners.push(builder.vertex(index)?);
            }
            let of_vertices = self.corners.iter().filter_map(|&vertex| self.vertex_points.get(vertex as usize));
            let given = record.texture_coordinates.as_chunks().0.iter().chain(of_vertices).take(indices.len());
            self.points.clear();
            self.points.extend(given.map(|&[u, v]| [u, 1.0 - v]));
            let sampler = self.samplers.get(record.texture).copied().flatten();
            let paint = Paint { colour: record.colour, texture: sampler.zip(Some(self.points.as_slice())) };
            if is_strips { builder.add_strip(&self.corners, paint)? } else { builder.add_face(&self.corners, paint)? }
        }
        Ok(())
    }
}

/// The parser's own grammar for text refuses `.5`, blank lines and the `nan` that scanners write as normals.
fn read_text_record(words: &mut Words, element: &ElementDef, index: u64) -> Result<Record, MeshProblem> {
    words.start_element(&element.name, index, element.count as u64)?;
    let mut record = Record::default();
    for (name, property) in &element.properties {
        match &property.data_type {
            PropertyType::Scalar(kind) => record.set(name, words.number("a number")?, kind),
            // Some writers declare a list for the vertices and never write it.
            PropertyType::List(..) if element.name == "vertex" && words.peek().is_none() => {}
            PropertyType::List(..) => {
                for _ in 0..words.number::<u32>("the length of a list")? {
                    if lists_corners(name) {
                        record.corners.push(words.number("a vertex index")?);
                    } else if name == TEXTURE_LIST {
                        record.texture_coordinates.push(words.number("a number")?);
                    } else {
                        words.number::<f64>("a number")?;
                    }
                }
            }
        }
    }
    match words.word() {
        None => Ok(record),
        extra => Err(words.unexpected("no more values than the header lists", extra)),
    }
}

fn lists_corners(property: &str) -> bool {
    matches!(property, "vertex_indices" | "vertex_index")
}

/// What a mesh needs from one vertex or face.
#[derive(Default)]
struct Record {
    position: [f64; 3],
    colour: Option<Colour>,
    texture_point: Option<[f32; 2]>,
    corners: Vec<i64>,
    /// Two for each corner.
    texture_coordinates: Vec<f32>,
    texture: usize,
}

impl Record {
    fn set(&mut self, property: &str, value: f64, kind: &ScalarType) {
        let channel = match property.strip_prefix("diffuse_").unwrap_or(property) {
            "x" => return self.position[0] = value,
            "y" => return self.position[1] = value,
            "z" => return self.position[2] = value,
            "s" | "u" | "texture_u" => return self.texture_point.get_or_insert_default()[0] = value as f32,
            "t" | "v" | "texture_v" => return self.texture_point.get_or_insert_default()[1] = value as f32,
            "texnumber" => return self.texture = value as usize,
            "red" => 0,
            "green" => 1,
            "blue" => 2,
            _ => return,
        };
        let white = match kind {
            ScalarType::UChar => 255.0,
            ScalarType::UShort => 65535.0,
            _ => 1.0,
        };
        self.colour.get_or_insert_default()[channel] = (value / white) as f32;
    }
}

impl PropertyAccess for Record {
    fn new() -> Self {
        Self::default()
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        fn widen(list: Vec<impl Into<i64>>) -> Vec<i64> {
            list.into_iter().map(Into::into).collect()
        }
        match property {
            Property::Char(value) => self.set(name, value.into(), &ScalarType::Char),
            Property::UChar(value) => self.set(name, value.into(), &ScalarType::UChar),
            Property::Short(value) => self.set(name, value.into(), &ScalarType::Short),
            Property::UShort(value) => self.set(name, value.into(), &ScalarType::UShort),
            Property::Int(value) => self.set(name, value.into(), &ScalarType::Int),
            Property::UInt(value) => self.set(name, value.into(), &ScalarType::UInt),
            Property::Float(value) => self.set(name, value.into(), &ScalarType::Float),
            Property::Double(value) => self.set(name, value, &ScalarType::Double),
            Property::ListFloat(list) if name == TEXTURE_LIST => self.texture_coordinates = list,
            _ if !lists_corners(name) => {}
            Property::ListChar(list) => self.corners = widen(list),
            Property::ListUChar(list) => self.corners = widen(list),
            Property::ListShort(list) => self.corners = widen(list),
            Property::ListUShort(list) => self.corners = widen(list),
            Property::ListInt(list) => self.corners = widen(list),
            Property::ListUInt(list) => self.corners = widen(list),
            Property::ListFloat(_) | Property::ListDouble(_) => {}
        }
        PropertyAccessResult::Set
    }
}
