//! The Stanford polygon format, as text or binary in either byte order.

use ply_rs_bw::parser::Parser;
use ply_rs_bw::ply::{DefaultElement, Encoding, Header};

use super::builder::{Builder, Paint, check_counts};
use super::companion::Companions;
use super::error::{Fault, MeshProblem, Place, excerpt};
use super::ply_record::{Binary, Field, Record, Source};
use super::words::{Words, decode};
use crate::geometry::{Sampler, TexturePoint};

const END_HEADER: &str = "end_header";

pub fn read(bytes: &[u8], companions: &mut Companions) -> Result<Builder, Fault> {
    let (header_text, body) = split_header(bytes)?;
    let header_text = decode(header_text);
    let header = read_header(&header_text)?;
    let mut faces = Faces { samplers: read_textures(&header_text, companions), ..Faces::default() };
    if header.encoding == Encoding::Ascii {
        let text = decode(bytes);
        let mut words = Words::new(&text);
        while !words.at_end() && !words.word().is_some_and(|word| word.eq_ignore_ascii_case(END_HEADER)) {
            words.next_line();
        }
        let builder = read_elements(&header, &mut faces, &mut words, body.len())?;
        words.finish_elements().map_err(|problem| problem.at(words.place()))?;
        return Ok(builder);
    }
    match header.encoding {
        Encoding::BinaryBigEndian => read_elements(&header, &mut faces, &mut Binary::<true>(body), body.len()),
        _ => read_elements(&header, &mut faces, &mut Binary::<false>(body), body.len()),
    }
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
    let header =
        Parser::<DefaultElement>::new().read_ply_header(&mut lines.join("\n").as_bytes()).map_err(|error| {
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

fn read_elements(header: &Header, faces: &mut Faces, source: &mut impl Source, bytes: usize) -> Result<Builder, Fault> {
    let (mut builder, mut before_vertices) = (Builder::default(), Vec::new());
    for element in header.elements.values().filter(|element| !element.properties.is_empty()) {
        let name = element.name.as_str();
        let (is_vertex, is_face, is_strips) = (name == "vertex", name == "face", name == "tristrips");
        let (fields, mut record) = (Field::all_of(element), Record::default());
        if is_vertex && let Some(positions) = source.plain_vertices(&fields, element.count) {
            builder.set_vertices(positions, |vertex| Place::Index("vertex", vertex + 1));
            continue;
        }
        if is_face
            && builder.triangle_count() == 0
            && faces.vertex_points.is_empty()
            && let Some(triangles) = source.plain_triangles(&fields, element.count, builder.vertex_count())
        {
            builder.set_triangles(triangles, Vec::new());
            continue;
        }
        // A vertex or a triangle takes at least three bytes, so a false count reserves little.
        let at_most = |is_wanted: bool| if is_wanted { element.count.min(bytes / 3) } else { 0 };
        builder.reserve(at_most(is_vertex), at_most(is_face));
        for index in 0..element.count as u64 {
            let read = source.read(&mut record, &fields, element, index);
            let place = source.place(if is_vertex { "vertex" } else { "face" }, index);
            read.map_err(|problem| problem.at(place))?;
            if is_vertex {
                builder.add_vertex(record.position, record.colour, place).map_err(|problem| problem.at(place))?;
                if !faces.samplers.is_empty() {
                    faces.vertex_points.extend(record.texture_point);
                }
            } else if (is_face || is_strips) && builder.vertex_count() == 0 {
                before_vertices.push((is_strips, record.clone(), place));
            } else if is_face || is_strips {
                faces.add(&mut builder, is_strips, &record).map_err(|problem| problem.at(place))?;
            }
        }
    }
    for (is_strips, record, place) in before_vertices {
        faces.add(&mut builder, is_strips, &record).map_err(|problem| problem.at(place))?;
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
    #[inline(always)]
    fn add(&mut self, builder: &mut Builder, is_strips: bool, record: &Record) -> Result<(), MeshProblem> {
        match record.corners[..] {
            [a, b, c] if !is_strips && self.samplers.is_empty() => {
                builder.add_face(&[builder.vertex(a)?, builder.vertex(b)?, builder.vertex(c)?], record.colour.into())
            }
            _ => self.add_any(builder, is_strips, record),
        }
    }

    fn add_any(&mut self, builder: &mut Builder, is_strips: bool, record: &Record) -> Result<(), MeshProblem> {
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
