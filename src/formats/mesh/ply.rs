//! The Stanford polygon format, as text or binary in either byte order.

use ply_rs_bw::parser::Parser;
use ply_rs_bw::ply::{
    ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult, PropertyType, ScalarType,
};

use super::builder::{Builder, Colour, check_counts};
use super::error::{Fault, MeshProblem, excerpt};
use super::words::{Words, decode};

const END_HEADER: &str = "end_header";

pub fn read(bytes: &[u8]) -> Result<Builder, Fault> {
    let (header, mut body) = split_header(bytes)?;
    let header = read_header(&decode(header))?;
    if header.encoding == Encoding::Ascii {
        return Words::parse(&decode(bytes), |words| {
            while !words.at_end() && words.word() != Some(END_HEADER) {
                words.next_line();
            }
            let builder = read_elements(&header, |element, index| read_text_record(words, element, index))?;
            words.finish_elements()?;
            Ok(builder)
        });
    }
    let parser = Parser::new();
    Ok(read_elements(&header, |element, index| {
        let record = match header.encoding {
            Encoding::BinaryBigEndian => parser.read_big_endian_element(&mut body, element),
            _ => parser.read_little_endian_element(&mut body, element),
        };
        record.map_err(|_| MeshProblem::ends_before(&element.name, index, element.count as u64))
    })?)
}

/// Takes exactly one line end after the header, since binary data may begin with another.
fn split_header(bytes: &[u8]) -> Result<(&[u8], &[u8]), MeshProblem> {
    let mut length = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
        length += line.len();
        if line.trim_ascii() == END_HEADER.as_bytes() {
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
    let (numbers, lines): (Vec<usize>, Vec<&str>) = numbered.filter(|(_, line)| !line.is_empty()).unzip();
    let header = Parser::<Record>::new().read_ply_header(&mut lines.join("\n").as_bytes()).map_err(|error| {
        let at = error.line().unwrap_or(1).clamp(1, lines.len()) - 1;
        let found = format!("{:?}", excerpt(lines[at], 60));
        Fault { line: Some(numbers[at]), problem: MeshProblem::Unexpected { expected: "a PLY header", found } }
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
    mut read_record: impl FnMut(&ElementDef, u64) -> Result<Record, MeshProblem>,
) -> Result<Builder, MeshProblem> {
    let (mut builder, mut before_vertices) = (Builder::default(), Vec::new());
    for element in header.elements.values().filter(|element| !element.properties.is_empty()) {
        let name = element.name.as_str();
        for index in 0..element.count as u64 {
            let record = read_record(element, index)?;
            match name {
                "vertex" => _ = builder.add_vertex(record.position, record.colour)?,
                "face" | "tristrips" if builder.vertex_count() == 0 => before_vertices.push((name, record)),
                "face" | "tristrips" => add_faces(&mut builder, name, &record)?,
                _ => {}
            }
        }
    }
    before_vertices.iter().try_for_each(|(name, record)| add_faces(&mut builder, name, record))?;
    Ok(builder)
}

fn add_faces(builder: &mut Builder, element: &str, record: &Record) -> Result<(), MeshProblem> {
    let check = |builder: &Builder, indices: &[i64]| -> Result<Vec<u32>, MeshProblem> {
        indices.iter().map(|&index| builder.vertex(index)).collect()
    };
    if element == "face" {
        return builder.add_face(&check(builder, &record.corners)?, record.colour);
    }
    let mut strips = record.corners.split(|&index| index == -1);
    strips.try_for_each(|strip| builder.add_strip(&check(builder, strip)?, record.colour))
}

/// The parser's own grammar for text refuses `.5`, blank lines and the `nan` that scanners write as normals.
fn read_text_record(words: &mut Words, element: &ElementDef, index: u64) -> Result<Record, MeshProblem> {
    words.start_element(&element.name, index, element.count as u64)?;
    let mut record = Record::default();
    for (name, property) in &element.properties {
        match &property.data_type {
            PropertyType::Scalar(kind) => record.set(name, words.number("a number")?, kind),
            PropertyType::List(..) => {
                for _ in 0..words.number::<u32>("the length of a list")? {
                    if lists_corners(name) {
                        record.corners.push(words.number("a vertex index")?);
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
    corners: Vec<i64>,
}

impl Record {
    fn set(&mut self, property: &str, value: f64, kind: &ScalarType) {
        let channel = match property.strip_prefix("diffuse_").unwrap_or(property) {
            "x" => return self.position[0] = value,
            "y" => return self.position[1] = value,
            "z" => return self.position[2] = value,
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
