//! Solids with their colours, gathered into one mesh.

use super::Solid;
use crate::geometry::{Mesh, Rgb};

/// The solids of one shape.
#[derive(Default)]
pub struct Model {
    whole: Solid,
    colours: Option<Vec<[Rgb; 3]>>,
}

impl Model {
    /// A model with no colour at all, like a CAD file.
    pub fn colourless(solids: impl IntoIterator<Item = Solid>) -> Self {
        let mut model = Self::default();
        solids.into_iter().for_each(|solid| model.whole.join(solid));
        model
    }

    /// Adds a solid of one colour.
    pub fn add(&mut self, colour: Rgb, solid: Solid) {
        self.whole.join(solid);
        self.colours.get_or_insert_default().resize(self.whole.triangles.len(), [colour; 3]);
    }

    /// Adds a solid and its mirror image on the other side, left for right.
    pub fn add_pair(&mut self, colour: Rgb, solid: Solid) {
        self.add(colour, solid.clone().warped(|[x, y, z]| [-x, y, z]));
        self.add(colour, solid);
    }

    /// Adds a solid and its mirror images in the other three corners.
    pub fn add_four(&mut self, colour: Rgb, solid: Solid) {
        self.add_pair(colour, solid.clone().warped(|[x, y, z]| [x, -y, z]));
        self.add_pair(colour, solid);
    }

    /// Scales the model, turns it about Z by `heading` and stands it on Z = 0.
    pub fn into_mesh(self, metres_per_unit: f64, heading: f64) -> Mesh {
        let floor = self.whole.positions.iter().map(|position| position[2]).fold(f64::INFINITY, f64::min);
        let whole = self.whole.about_z(heading).at([0.0, 0.0, -floor]).scaled([metres_per_unit; 3]);
        let mesh = Mesh::new(whole.positions, whole.triangles).expect("a generator makes finite, visible solids");
        match self.colours {
            Some(colours) => mesh.with_colours(colours),
            None => mesh,
        }
    }
}
