//! Fewer triangles for the stage, by vertex clustering (Rossignac and Borrel, 1993). The sensor sees every triangle.

use super::{Object, Skin};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The cells along an object's radius that are tried. The most fit ten bits across; with fewer than the least, thin
/// parts would vanish.
const CELLS: RangeInclusive<f32> = 64.0..=500.0;

impl Object {
    /// Merges the vertices in each cell of a grid, and drops the triangles that this collapses. The grid is about the
    /// finest that leaves `most` triangles.
    pub(super) fn simplified(&self, most: usize) -> Self {
        let mut cells = *CELLS.end();
        loop {
            let cell = |vertex: u32| {
                self.coordinates
                    .iter()
                    .fold(0, |cell, axis| cell << 10 | ((axis[vertex as usize] + 1.0) * cells) as u32)
            };
            let survives = |&triangle: &usize| {
                let [a, b, c] = self.triangles[triangle].map(cell);
                a != b && b != c && a != c
            };
            let kept: Vec<usize> = (0..self.triangles.len()).filter(survives).collect();
            if kept.len() <= most || cells <= *CELLS.start() {
                return self.merged(&kept, cell);
            }
            cells = (0.95 * cells * (most as f32 / kept.len() as f32).sqrt()).max(*CELLS.start());
        }
    }

    /// The `kept` triangles, with the first vertex in each cell standing for the others, so that all stay on the surface.
    fn merged(&self, kept: &[usize], cell: impl Fn(u32) -> u32) -> Self {
        let (mut by_cell, mut used) = (HashMap::new(), Vec::new());
        let mut renumber = |vertex: u32| {
            *by_cell.entry(cell(vertex)).or_insert_with(|| {
                used.push(vertex as usize);
                used.len() as u32 - 1
            })
        };
        let triangles = kept.iter().map(|&triangle| self.triangles[triangle].map(&mut renumber)).collect();
        let skin = self.skin().map(|Skin { textures, patches }| Skin {
            textures: textures.clone(),
            patches: kept.iter().map_while(|&triangle| patches.get(triangle).copied()).collect(),
        });
        Self {
            coordinates: self.coordinates.each_ref().map(|axis| used.iter().map(|&vertex| axis[vertex]).collect()),
            triangles,
            colours: self.colours().map(|colours| kept.iter().map(|&triangle| colours[triangle]).collect()),
            skin: skin.map(Arc::new),
        }
    }
}
