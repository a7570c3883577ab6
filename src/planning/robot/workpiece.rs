//! A part with its true size.

use crate::geometry::{Mesh, Object, UpAxis};
use nalgebra::{Matrix3, Matrix4, Vector3};

/// A part that stands upright on a table. Its frame has Z up and its origin at the middle of its bounding box.
#[derive(Debug, Clone, PartialEq)]
pub struct Workpiece {
    /// What it is called.
    pub name: String,
    /// Its shape.
    pub object: Object,
    /// Its radius in metres.
    pub radius: f32,
    /// Takes its file's coordinates to metres in its frame.
    pub part_from_file: Matrix4<f64>,
}

impl Workpiece {
    /// `metres` is the length of one of the mesh's units.
    pub fn new(name: &str, mesh: &Mesh, up: UpAxis, metres: f64) -> Self {
        let turn = Matrix3::from([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| up.upright(axis)));
        let centred = Matrix4::new_translation(&-Vector3::from(mesh.bounds().centre()));
        Self {
            name: name.to_owned(),
            object: Object::new(mesh, up),
            radius: (mesh.radius() * metres) as f32,
            part_from_file: (turn * metres).to_homogeneous() * centred,
        }
    }

    /// The Z of the table's top in the part's frame, in metres.
    pub fn table_height(&self) -> f32 {
        self.object.floor() * self.radius
    }
}
