//! The material libraries of OBJ: each material's diffuse colour and picture. What cannot be read is left out, like a
//! missing file, because the shape is right without it.

use std::collections::BTreeMap;

use super::builder::Colour;
use super::companion::{Companions, MISSING};
use super::words::{Words, decode};
use crate::formats::path::split;
use crate::geometry::{Sampler, TexturePoint, Wrap};

#[derive(Default)]
pub struct Material {
    pub colour: Option<Colour>,
    pub map: Option<Map>,
}

/// A `map_Kd` statement.
pub struct Map {
    /// The library's folder, with its closing separator.
    folder: String,
    file: String,
    scale: [f32; 2],
    offset: [f32; 2],
    wrap: Wrap,
}

impl Map {
    pub fn sampler(&self, companions: &mut Companions) -> Option<Sampler> {
        let path = format!("{}{}", self.folder, self.file);
        let texture = companions.texture(&path, |companions| companions.find(&path))?;
        Some(Sampler { texture, wrap: [self.wrap; 2] })
    }

    /// Where a `vt` statement points on the picture. OBJ counts up from the bottom.
    pub fn place(&self, [u, v]: [f32; 2]) -> TexturePoint {
        [u * self.scale[0] + self.offset[0], 1.0 - (v * self.scale[1] + self.offset[1])]
    }

    /// Options come first, and the rest of the line is the file's name.
    fn read(words: &mut Words, folder: &str) -> Self {
        let (mut scale, mut offset, mut wrap) = ([1.0; 2], [0.0; 2], Wrap::Repeat);
        while let Some(option) = words.peek().filter(|word| word.starts_with('-') && !word.contains('.')) {
            words.word();
            let mut values = Vec::new();
            while let Some(value) = words.peek().and_then(|word| word.parse::<f32>().ok()) {
                values.push(value);
                words.word();
            }
            match option {
                "-s" => scale.iter_mut().zip(values).for_each(|(slot, value)| *slot = value),
                "-o" => offset.iter_mut().zip(values).for_each(|(slot, value)| *slot = value),
                "-clamp" => wrap = if words.word() == Some("on") { Wrap::Clamp } else { Wrap::Repeat },
                _ if values.is_empty() => _ = words.word(),
                _ => {}
            }
        }
        Self { folder: folder.to_owned(), file: words.name().trim_matches('"').to_owned(), scale, offset, wrap }
    }
}

pub type Materials = BTreeMap<String, Material>;

/// Adds the materials of an `mtllib` line, which is one name with spaces in it, or several names.
pub fn read_libraries(line: &str, companions: &mut Companions, materials: &mut Materials) {
    let mut read = |path: &str| {
        let path = path.trim_matches('"');
        let folder = split(path).0;
        companions.find(path).map(|file| read_library(&mut Words::new(&decode(&file)), folder, materials))
    };
    let found = read(line).is_some() || line.contains(' ') && line.split_whitespace().filter_map(read).count() > 0;
    if !found && !line.is_empty() {
        companions.warn("material library", line, MISSING);
    }
}

fn read_library(words: &mut Words, folder: &str, materials: &mut Materials) {
    let (mut name, mut channels) = ("", Vec::new());
    while !words.at_end() {
        match words.word().unwrap_or_default().to_ascii_lowercase().as_str() {
            "newmtl" => name = words.name(),
            "kd" if words.trailing_numbers(&mut channels).is_ok() => {
                let colour = if let [grey] = channels[..] { Some([grey; 3]) } else { channels.first_chunk().copied() };
                materials.entry(name.to_owned()).or_default().colour = colour;
            }
            "map_kd" => {
                let map = Some(Map::read(words, folder)).filter(|map| !map.file.is_empty());
                materials.entry(name.to_owned()).or_default().map = map;
            }
            _ => {}
        }
        words.next_line();
    }
}
