//! STL, as text or binary. Its triangles share no vertices, and its normals are not needed.

use super::builder::{Builder, Colour, Paint, check_counts};
use super::error::{Fault, MeshProblem, Place};
use super::words::{Words, decode};

/// 80 free bytes and the number of triangles.
const HEADER_BYTES: usize = 84;

/// A normal, three corners and two spare bytes.
const TRIANGLE_BYTES: usize = 50;

pub fn read(bytes: &[u8]) -> Result<Builder, Fault> {
    // Binary files often start with "solid" too, but only they have a zero in the top byte of the count.
    match bytes.split_first_chunk::<HEADER_BYTES>() {
        Some((header @ &[.., a, b, c, d], body)) if decode(header).contains('\0') => {
            let is_magics = header.array_windows().any(|word| word == b"COLOR=");
            Ok(read_binary(u32::from_le_bytes([a, b, c, d]), body, is_magics)?)
        }
        _ => Words::parse(&decode(bytes), read_text),
    }
}

fn read_binary(claimed: u32, body: &[u8], is_magics: bool) -> Result<Builder, MeshProblem> {
    let records = body.as_chunks::<TRIANGLE_BYTES>().0;
    // Writers that stream their triangles leave the count at zero.
    let count = if claimed == 0 { records.len() } else { claimed as usize };
    check_counts(0, count as u64)?;
    let truncated = || MeshProblem::ends_before("triangle", records.len() as u64, count as u64);
    let (triangles, padding) = records.split_at_checked(count).ok_or_else(truncated)?;
    if padding.as_flattened().iter().any(|&byte| byte != 0) {
        return Err(MeshProblem::Malformed(format!("it holds more than the {count} triangles that it announces")));
    }
    let mut builder = Builder::default();
    builder.reserve(3 * count, count);
    for (number, triangle @ &[.., low, high]) in (1..).zip(triangles) {
        let numbers = triangle.as_chunks().0;
        let mut corners = [0; 3];
        for (corner, &[x, y, z]) in corners.iter_mut().zip(numbers[3..].as_chunks().0) {
            let position = [f32::from_le_bytes(x).into(), f32::from_le_bytes(y).into(), f32::from_le_bytes(z).into()];
            *corner = builder.add_vertex(position, None, Place::Index("triangle", number))?;
        }
        builder.add_face(&corners, colour(u16::from_le_bytes([low, high]), is_magics).into())?;
    }
    Ok(builder)
}

/// Five bits a channel in a triangle's spare bytes. Materialise Magics, which marks its header, puts red lowest and
/// clears the top bit for a colour. VisCAM and SolidView put blue lowest and set it.
fn colour(bits: u16, is_magics: bool) -> Option<Colour> {
    let shifts = if is_magics { [0, 5, 10] } else { [10, 5, 0] };
    ((bits >> 15 == 0) == is_magics && bits != 0).then(|| shifts.map(|shift| f32::from(bits >> shift & 31) / 31.0))
}

fn read_text(words: &mut Words) -> Result<Builder, MeshProblem> {
    let (mut builder, mut corners, mut closed) = (Builder::default(), Vec::new(), false);
    while !words.at_end() {
        let word = words.word().unwrap_or_default();
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        closed = is("endsolid") || is("end");
        if is("vertex") {
            corners.push(builder.add_vertex(words.position()?, None, words.place())?);
        } else if is("endloop") {
            if corners.len() < 3 {
                return Err(words.unexpected("a third vertex", Some(word)));
            }
            builder.add_face(&corners, Paint::default())?;
            corners.clear();
        } else if !corners.is_empty() {
            return Err(words.unexpected("\"vertex\" or \"endloop\"", Some(word)));
        } else if !(closed || ["facet", "outer", "endfacet", "solid", "color"].into_iter().any(is)) {
            return Err(words.unexpected("an STL keyword such as \"solid\" or \"facet\"", Some(word)));
        }
        words.next_line();
    }
    if closed { Ok(builder) } else { Err(MeshProblem::Truncated("\"endsolid\"".to_owned())) }
}
