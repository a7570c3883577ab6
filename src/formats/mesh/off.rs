//! Geomview's Object File Format: a keyword, counts, a line for each vertex and a line for each face.

use super::builder::{Builder, check_counts};
use super::error::{Fault, MeshProblem};
use super::words::{Words, decode};

pub fn read(bytes: &[u8]) -> Result<Builder, Fault> {
    Words::parse(&decode(bytes), |words| {
        let layout = read_keyword(words)?;
        let vertices: u64 = words.number("the number of vertices")?;
        let faces: u64 = words.number("the number of faces")?;
        check_counts(vertices, faces)?;

        let mut builder = Builder::default();
        let (mut corners, mut trailing) = (Vec::new(), Vec::new());
        for vertex in 0..vertices {
            start_line(words, "vertex", vertex, vertices)?;
            let position = words.position()?;
            words.trailing_numbers(&mut trailing)?;
            let colour = trailing.get(layout.before_colour..).and_then(<[f32]>::first_chunk);
            builder.add_vertex(position, colour.copied())?;
        }
        for face in 0..faces {
            start_line(words, "face", face, faces)?;
            corners.clear();
            for _ in 0..words.number::<u32>("the number of a face's corners")? {
                corners.push(builder.vertex(words.number("a vertex index")?)?);
            }
            words.trailing_numbers(&mut trailing)?;
            builder.add_face(&corners, trailing.first_chunk().copied())?;
        }
        Ok(builder)
    })
}

/// What follows the position on a vertex's line: a normal, a colour and texture coordinates, each optional.
struct Layout {
    before_colour: usize,
}

/// Reads `[ST][C][N]OFF`, which may be missing or, as in ModelNet, run into the first count.
fn read_keyword(words: &mut Words) -> Result<Layout, MeshProblem> {
    let keyword = words.letters();
    let upper_case = keyword.to_ascii_uppercase();
    let prefix = if keyword.is_empty() { Some("") } else { upper_case.strip_suffix("OFF") };
    let Some(prefix) = prefix.filter(|prefix| prefix.chars().all(|letter| "STCN".contains(letter))) else {
        return Err(words.unexpected("the keyword OFF", Some(keyword)));
    };
    if !words.has_word() {
        words.next_line();
    }
    Ok(Layout { before_colour: if prefix.contains('N') { 3 } else { 0 } })
}

fn start_line(words: &mut Words, element: &str, index: u64, count: u64) -> Result<(), MeshProblem> {
    words.next_line();
    if words.at_end() { Err(MeshProblem::Truncated(format!("{element} {} of {count}", index + 1))) } else { Ok(()) }
}
