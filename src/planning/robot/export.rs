//! A plan as JSON, and as a zip with the frames that it would capture. `docs/planners.md` describes both.

use super::{Cell, Workpiece};
use crate::formats::{ArchiveWriter, colour_png, depth_png};
use crate::geometry::{Camera, Intrinsics, ViewSphere, Viewpoint};
use crate::sensor::Frame;
use nalgebra::{Matrix4, UnitQuaternion};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const CONVENTION: &str = "Lengths are metres and angles degrees. A part's frame is right-handed, with Z up and its \
    origin at the middle of the part's bounding box; the table's top is the plane Z = table_height. The camera's frame \
    is OpenCV's: X right, Y down, Z forward, and pixel centres at whole numbers. Matrices are lists of rows, and \
    a_from_b takes homogeneous points in frame b to frame a. position and quaternion (x, y, z, w) repeat \
    part_from_camera. Azimuth runs from +X towards +Y. Visit the views in the order given.";

/// A place for the camera.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    /// Its direction from the part.
    #[serde(flatten)]
    pub viewpoint: Viewpoint,
    /// The view's goodness.
    pub gov: f32,
    /// The camera's centre in the part's frame.
    pub position: [f32; 3],
    /// Its orientation there, as x, y, z and w.
    pub quaternion: [f32; 4],
    /// Both as one matrix.
    pub part_from_camera: [[f32; 4]; 4],
}

/// One part's views, in the order in which to visit them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Itinerary {
    /// The part.
    pub name: String,
    /// Its radius in metres.
    pub radius: f32,
    /// See [`Workpiece::table_height`].
    pub table_height: f32,
    /// See [`Workpiece::part_from_file`].
    pub part_from_file: [[f64; 4]; 4],
    /// Where the camera goes.
    pub views: Vec<Stop>,
}

fn rows<T: nalgebra::Scalar>(matrix: Matrix4<T>) -> [[T; 4]; 4] {
    matrix.transpose().into()
}

impl Itinerary {
    /// Poses for views of the sphere, each with its goodness.
    pub fn new(part: &Workpiece, cell: Cell, views: impl IntoIterator<Item = (usize, f32)>) -> Self {
        let stop = |(view, gov)| {
            let viewpoint = ViewSphere::viewpoint(view);
            let pose = Camera::orbiting(cell.intrinsics, viewpoint, cell.distance).camera_from_world.inverse();
            let quaternion = UnitQuaternion::from_rotation_matrix(&pose.rotation).coords.into();
            Stop {
                viewpoint,
                gov,
                position: pose.translation.into(),
                quaternion,
                part_from_camera: rows(pose.to_homogeneous()),
            }
        };
        Self {
            name: part.name.clone(),
            radius: part.radius,
            table_height: part.table_height(),
            part_from_file: rows(part.part_from_file),
            views: views.into_iter().map(stop).collect(),
        }
    }
}

impl Cell {
    /// The plan as a document that explains itself.
    pub fn document(&self, parts: &[Itinerary]) -> Value {
        let Intrinsics { width, height, focal, centre: [cx, cy] } = self.intrinsics;
        json!({
            "format": "vantage-plan",
            "version": 1,
            "convention": CONVENTION,
            "camera": { "width": width, "height": height, "fx": focal, "fy": focal, "cx": cx, "cy": cy },
            "distance": self.distance,
            "parts": parts,
        })
    }

    /// A zip of `plan.json` and each view's colour and depth, which the plan then names.
    pub fn archive(&self, parts: &[Workpiece], itineraries: &[Itinerary]) -> Vec<u8> {
        // The finest power of ten in which the far side of any part fits 16 bits.
        let depth_unit = libm::exp10(libm::log10(2.0 * f64::from(self.distance) / f64::from(u16::MAX)).ceil());
        let (mut archive, mut document) = (ArchiveWriter::default(), self.document(itineraries));
        document["depth_unit"] = json!(depth_unit);
        for (index, (part, itinerary)) in parts.iter().zip(itineraries).enumerate() {
            for (order, stop) in itinerary.views.iter().enumerate() {
                let frame = Frame::render(
                    &part.object,
                    &Camera::orbiting(self.intrinsics, stop.viewpoint, self.distance / part.radius),
                );
                let colour = colour_png(&frame.colour.expect("`render` gives colour"));
                for (kind, png) in
                    [("colour", colour), ("depth", depth_png(&frame.depth, part.radius / depth_unit as f32))]
                {
                    let path = format!("part-{:02}/{:02}-{kind}.png", index + 1, order + 1);
                    archive.add(&path, &png);
                    document["parts"][index]["views"][order][kind] = json!(path);
                }
            }
        }
        archive.add("plan.json", format!("{document:#}").as_bytes());
        archive.finish()
    }
}
