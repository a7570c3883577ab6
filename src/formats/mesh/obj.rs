//! Wavefront OBJ.

use std::collections::BTreeSet;

use super::builder::{Builder, Paint, check_counts};
use super::companion::Companions;
use super::error::{Fault, MeshProblem};
use super::mtl::{Materials, read_libraries};
use super::words::{Words, decode};

/// Takes two passes, because a face may come before its vertices or its material library.
pub fn read(bytes: &[u8], companions: &mut Companions) -> Result<Builder, Fault> {
    let text = decode(bytes);
    let mut builder = Builder::default();
    let Declared { libraries, texture_vertices } = Words::parse(&text, |words| read_vertices(words, &mut builder))?;
    let mut materials = Materials::new();
    libraries.iter().for_each(|line| read_libraries(line, companions, &mut materials));
    Words::parse(&text, |words| read_faces(words, &materials, &texture_vertices, companions, &mut builder))?;
    Ok(builder)
}

/// What faces refer to, besides vertices.
#[derive(Default)]
struct Declared<'a> {
    libraries: BTreeSet<&'a str>,
    texture_vertices: Vec<[f32; 2]>,
}

fn read_vertices<'a>(words: &mut Words<'a>, builder: &mut Builder) -> Result<Declared<'a>, MeshProblem> {
    let (mut declared, mut trailing, mut faces) = (Declared::default(), Vec::new(), 0);
    while !words.at_end() {
        match words.word() {
            Some("v" | "V") => {
                let position = words.position()?;
                // A single further number is the weight of a spline's control point, which polygons ignore.
                words.trailing_numbers(&mut trailing)?;
                builder.add_vertex(position, trailing.first_chunk().copied(), words.place())?;
            }
            Some("vt" | "VT") => {
                let mut coordinate = || words.word().and_then(|word| word.parse().ok()).unwrap_or_default();
                declared.texture_vertices.push([coordinate(), coordinate()]);
                check_counts(declared.texture_vertices.len() as u64, 0)?;
            }
            Some("f" | "F") => {
                faces += 1;
                check_counts(0, faces)?;
            }
            Some("mtllib" | "MTLLIB") => _ = declared.libraries.insert(words.name()),
            Some("surf") => return Err(MeshProblem::Unsupported("free-form (NURBS) surfaces".to_owned())),
            // Skipping a damaged vertex or face like an unknown statement would change the shape unseen.
            Some(word) if word.starts_with(['v', 'f']) && !word.chars().all(|letter| letter.is_ascii_alphabetic()) => {
                return Err(words.unexpected("a keyword and a space", Some(word)));
            }
            _ => {}
        }
        words.next_line();
    }
    Ok(declared)
}

fn read_faces(
    words: &mut Words,
    materials: &Materials,
    texture_vertices: &[[f32; 2]],
    companions: &mut Companions,
    builder: &mut Builder,
) -> Result<(), MeshProblem> {
    let (mut vertices_so_far, mut texture_vertices_so_far) = (0, 0);
    let (mut colour, mut texture) = (None, None);
    let (mut corners, mut points) = (Vec::new(), Vec::new());
    while !words.at_end() {
        match words.word() {
            Some("v" | "V") => vertices_so_far += 1,
            Some("vt" | "VT") => texture_vertices_so_far += 1,
            Some("usemtl" | "USEMTL") => {
                let material = materials.get(words.name());
                let map = material.and_then(|material| material.map.as_ref());
                texture = map.and_then(|map| Some((map, map.sampler(companions)?)));
                // Maya writes black beside a picture, which would hide the shape when the picture is missing.
                colour = material.and_then(|material| material.colour).filter(|&kd| map.is_none() || kd != [0.0; 3]);
            }
            Some("f" | "F") => {
                corners.clear();
                points.clear();
                while let Some((index, others)) = read_corner(words)? {
                    let missing = |_| MeshProblem::MissingVertex { index, vertices: builder.vertex_count() };
                    corners.push(builder.vertex(from_zero(index, vertices_so_far)).map_err(missing)?);
                    points.extend(texture.and_then(|(map, _)| {
                        let index = from_zero(others.split('/').next()?.parse().ok()?, texture_vertices_so_far);
                        Some(map.place(*texture_vertices.get(usize::try_from(index).ok()?)?))
                    }));
                }
                if corners.len() < 3 && words.at_end() {
                    return Err(MeshProblem::Truncated("the third corner of its last face".to_owned()));
                }
                let texture = texture.map(|(_, sampler)| (sampler, points.as_slice()));
                builder.add_face(&corners, Paint { colour, texture })?;
            }
            _ => {}
        }
        words.next_line();
    }
    Ok(())
}

/// A corner's vertex index, and what follows its first slash.
#[inline(always)]
fn read_corner<'a>(words: &mut Words<'a>) -> Result<Option<(i64, &'a str)>, MeshProblem> {
    if let Some(index) = words.plain_number() {
        return Ok(Some((index, "")));
    }
    let Some(word) = words.word() else { return Ok(None) };
    let (index, others) = word.split_once(['/']).unwrap_or((word, ""));
    Ok(Some((index.parse().map_err(|_| words.unexpected("a vertex index", Some(word)))?, others)))
}

/// Indices count from 1, and negative ones back from the statement that uses them.
fn from_zero(index: i64, so_far: i64) -> i64 {
    if index < 0 { so_far + index } else { index - 1 }
}
