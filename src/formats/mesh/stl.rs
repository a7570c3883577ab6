//! STL, as text or binary. Its triangles share no vertices, and its normals are not needed.

use super::builder::{Builder, Colour, Paint, check_counts};
use super::error::{Fault, MeshProblem, Place};
use super::words::{Words, decode};

/// 80 free bytes and the number of triangles.
const HEADER_BYTES: usize = 84;

/// A normal, three corners and two spare bytes.
const TRIANGLE_BYTES: usize = 50;

/// About the least that programs write for a triangle as text.
const USUAL_FACET_BYTES: usize = 160;

pub fn read(bytes: &[u8]) -> Result<Builder, Fault> {
    // Binary files often start with "solid" too, but only they have a zero in the top byte of the count.
    match bytes.split_first_chunk::<HEADER_BYTES>() {
        Some((header @ &[.., a, b, c, d], body)) if decode(header).contains('\0') => {
            let is_magics = header.array_windows().any(|word| word == b"COLOR=");
            Ok(read_binary(u32::from_le_bytes([a, b, c, d]), body, is_magics)?)
        }
        _ => Words::parse(&decode(bytes), |words| read_text(words, bytes.len() / USUAL_FACET_BYTES)),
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
    let (positions, has_spare_bits) = positions(triangles);
    let spare = triangles.iter().take_while(|_| has_spare_bits).map(|&[.., low, high]| u16::from_le_bytes([low, high]));
    let mut colours = Vec::from_iter(spare.map(|bits| colour(bits, is_magics)));
    colours.truncate(colours.iter().rposition(Option::is_some).map_or(0, |last| last + 1));

    let mut builder = Builder::default();
    builder.set_vertices(positions, |vertex| Place::Index("triangle", vertex / 3 + 1));
    builder.set_triangles(bytemuck::cast_vec(Vec::from_iter(0..3 * count as u32)), colours);
    Ok(builder)
}

/// Every corner, and whether any triangle uses its spare bytes.
fn positions(triangles: &[[u8; TRIANGLE_BYTES]]) -> (Vec<[f64; 3]>, bool) {
    let mut spare = 0;
    let corners = Vec::from_iter(triangles.iter().map(|triangle @ &[.., low, high]| -> [f64; 9] {
        spare |= low | high;
        bytemuck::pod_read_unaligned::<[u32; 9]>(&triangle[12..48])
            .map(|bits| f32::from_bits(u32::from_le(bits)).into())
    }));
    (bytemuck::cast_vec(corners), spare != 0)
}

/// Five bits a channel in a triangle's spare bytes. Materialise Magics, which marks its header, puts red lowest and
/// clears the top bit for a colour. VisCAM and SolidView put blue lowest and set it.
fn colour(bits: u16, is_magics: bool) -> Option<Colour> {
    let shifts = if is_magics { [0, 5, 10] } else { [10, 5, 0] };
    ((bits >> 15 == 0) == is_magics && bits != 0).then(|| shifts.map(|shift| f32::from(bits >> shift & 31) / 31.0))
}

fn read_text(words: &mut Words, expected: usize) -> Result<Builder, MeshProblem> {
    let (mut builder, mut corners, mut closed) = (Builder::default(), Vec::new(), false);
    builder.reserve(3 * expected, expected);
    while !words.at_end() {
        closed = false;
        if words.keyword("vertex") {
            corners.push(builder.add_vertex(words.position()?, None, words.place())?);
        } else if words.keyword("endloop") {
            if corners.len() < 3 {
                return Err(words.unexpected("a third vertex", Some("endloop")));
            }
            builder.add_face(&corners, Paint::default())?;
            corners.clear();
        } else if !corners.is_empty() {
            return Err(words.unexpected("\"vertex\" or \"endloop\"", words.peek()));
        } else if !(words.keyword("facet") || words.keyword("outer") || words.keyword("endfacet")) {
            closed = words.keyword("endsolid") || words.keyword("end");
            if !(closed || words.keyword("solid") || words.keyword("color")) {
                return Err(words.unexpected("an STL keyword such as \"solid\" or \"facet\"", words.peek()));
            }
        }
        words.next_line();
    }
    if closed { Ok(builder) } else { Err(MeshProblem::Truncated("\"endsolid\"".to_owned())) }
}
