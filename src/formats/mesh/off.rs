//! Geomview's Object File Format: a keyword, counts, a line for each vertex and a line for each face.

use super::builder::{Builder, Paint, check_counts};
use super::error::{Fault, MeshProblem, excerpt};
use super::words::{Words, decode};

pub fn read(bytes: &[u8]) -> Result<Builder, Fault> {
    Words::parse(&decode(bytes), |words| {
        let before_colour = read_keyword(words)?;
        let vertices: u64 = words.number("the number of vertices")?;
        let faces: u64 = words.number("the number of faces")?;
        check_counts(vertices, faces)?;

        let mut builder = Builder::default();
        // No line is shorter than this, so a false count reserves little.
        let at_most = |count: u64| (count as usize).min(bytes.len() / "0 0 0\n".len());
        builder.reserve(at_most(vertices), at_most(faces));
        let (mut corners, mut trailing) = (Vec::new(), Vec::new());
        for vertex in 0..vertices {
            words.start_element("vertex", vertex, vertices)?;
            let position = words.position()?;
            words.trailing_numbers(&mut trailing)?;
            let colour = trailing.get(before_colour..).and_then(<[f32]>::first_chunk);
            builder.add_vertex(position, colour.copied(), words.place())?;
        }
        for face in 0..faces {
            words.start_element("face", face, faces)?;
            if let Some([a, b, c]) = words.plain_triangle() {
                let corners = [builder.vertex(a.into())?, builder.vertex(b.into())?, builder.vertex(c.into())?];
                builder.add_face(&corners, Paint::default())?;
                continue;
            }
            corners.clear();
            for _ in 0..words.number::<u32>("the number of a face's corners")? {
                corners.push(builder.vertex(words.number("a vertex index")?)?);
            }
            words.trailing_numbers(&mut trailing)?;
            builder.add_face(&corners, trailing.first_chunk().copied().into())?;
        }
        words.finish_elements()?;
        Ok(builder)
    })
}

/// Reads `[ST][C][N]OFF`, which may be missing or, as in ModelNet, run into the first count. Returns how many
/// numbers stand between a vertex's position and its colour.
fn read_keyword(words: &mut Words) -> Result<usize, MeshProblem> {
    if let Some(keyword) = words.peek().filter(|word| word.ends_with("4OFF") || word.ends_with("nOFF")) {
        return Err(MeshProblem::Unsupported(format!("other than three dimensions ({})", excerpt(keyword, 30))));
    }
    let keyword = words.letters();
    let upper_case = keyword.to_ascii_uppercase();
    let prefix = if keyword.is_empty() { Some("") } else { upper_case.strip_suffix("OFF") };
    let Some(prefix) = prefix.filter(|prefix| prefix.chars().all(|letter| "STCN".contains(letter))) else {
        return Err(words.unexpected("the keyword OFF", Some(keyword)));
    };
    if words.peek().is_none() {
        words.next_line();
    }
    if words.peek() == Some("BINARY") {
        return Err(MeshProblem::Unsupported("the binary form of OFF".to_owned()));
    }
    Ok(if prefix.contains('N') { 3 } else { 0 })
}
