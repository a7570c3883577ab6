//! Wavefront OBJ, with the diffuse colours of its MTL files.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::{Builder, Colour};
use super::companion::{Beside, fetch};
use super::error::{Fault, MeshProblem};
use super::words::{Words, decode};

type Materials = BTreeMap<String, Colour>;

/// Takes two passes, because a face may come before its vertices or its material library.
pub fn read(bytes: &[u8], beside: Beside) -> Result<Builder, Fault> {
    let text = decode(bytes);
    let mut builder = Builder::default();
    let libraries = Words::parse(&text, |words| read_vertices(words, &mut builder))?;
    let mut materials = Materials::new();
    for names in libraries {
        // The line is one name with spaces in it, or several names.
        let files = match fetch(names, beside) {
            Ok(file) => vec![file],
            Err(_) if names.contains(' ') => names.split(' ').filter_map(|name| fetch(name, beside).ok()).collect(),
            Err(_) => Vec::new(),
        };
        for file in files {
            read_materials(&mut Words::new(&decode(&file)), &mut materials);
        }
    }
    Words::parse(&text, |words| read_faces(words, &materials, &mut builder))?;
    Ok(builder)
}

/// Returns what the `mtllib` lines name.
fn read_vertices<'a>(words: &mut Words<'a>, builder: &mut Builder) -> Result<BTreeSet<&'a str>, MeshProblem> {
    let (mut libraries, mut trailing) = (BTreeSet::new(), Vec::new());
    while !words.at_end() {
        match words.word() {
            Some("v" | "V") => {
                let position = words.position()?;
                // A single further number is the weight of a spline's control point, which polygons ignore.
                words.trailing_numbers(&mut trailing)?;
                builder.add_vertex(position, trailing.first_chunk().copied())?;
            }
            Some("mtllib") => _ = libraries.insert(words.name()),
            Some("surf") => return Err(MeshProblem::Unsupported("free-form (NURBS) surfaces".to_owned())),
            // Skipping a damaged vertex or face like an unknown statement would change the shape unseen.
            Some(word) if word.starts_with(['v', 'f']) && !word.chars().all(|letter| letter.is_ascii_alphabetic()) => {
                return Err(words.unexpected("a keyword and a space", Some(word)));
            }
            _ => {}
        }
        words.next_line();
    }
    Ok(libraries)
}

fn read_faces(words: &mut Words, materials: &Materials, builder: &mut Builder) -> Result<(), MeshProblem> {
    let (mut vertices_so_far, mut colour, mut corners) = (0, None, Vec::new());
    while !words.at_end() {
        match words.word() {
            Some("v" | "V") => vertices_so_far += 1,
            Some("usemtl") => colour = materials.get(words.name()).copied(),
            Some("f" | "F") => {
                corners.clear();
                while let Some(word) = words.word() {
                    let index = word.split_once('/').map_or(word, |(vertex, _)| vertex);
                    let index: i64 = index.parse().map_err(|_| words.unexpected("a vertex index", Some(word)))?;
                    let from_zero = if index < 0 { vertices_so_far + index } else { index - 1 };
                    let missing = |_| MeshProblem::MissingVertex { index, vertices: builder.vertex_count() };
                    corners.push(builder.vertex(from_zero).map_err(missing)?);
                }
                builder.add_face(&corners, colour)?;
            }
            _ => {}
        }
        words.next_line();
    }
    Ok(())
}

/// A colour that cannot be read is left out, like a missing file: the shape is right without it.
fn read_materials(words: &mut Words, materials: &mut Materials) {
    let (mut name, mut channels) = ("", Vec::new());
    while !words.at_end() {
        match words.word() {
            Some("newmtl") => name = words.name(),
            Some("Kd" | "kd") if words.trailing_numbers(&mut channels).is_ok() => match channels[..] {
                [grey] => _ = materials.insert(name.to_owned(), [grey; 3]),
                [red, green, blue, ..] => _ = materials.insert(name.to_owned(), [red, green, blue]),
                _ => {}
            },
            _ => {}
        }
        words.next_line();
    }
}
