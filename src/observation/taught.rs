//! A library of a person's own classes, from a few meshes each that may lie any way round.
//!
//! Nothing is aligned. Each mesh is stood on each of its six sides, and each of those stances is a chain of viewpoints
//! of its own, which fusion treats as it treats a class.

use super::{LibraryError, Likelihood, sketch};
use crate::formats::MeshFile;
use crate::geometry::{Camera, Object, Ring, Unit, UpAxis, Viewpoint};
use crate::sealed::Seal;
use crate::sensor::Window;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// The version rises with any change to the layout, or to how views are rendered or sketched.
const SEAL: Seal = Seal { signature: b"VANTOWN\n", version: 1 };
/// A state holds a view from each of these pitches.
const PITCHES: [f32; 4] = [12.0, 30.0, 48.0, 66.0];
/// Cells across a stored sketch.
const SIDE: usize = 8;
/// A sketch's channel is stored as 128 plus its value times this, which is also its weight in the distance.
const WEIGHTS: [f32; 7] = [120.0, 120.0, 60.0, 60.0, 60.0, 40.0, 40.0];
const LENGTH: usize = WEIGHTS.len() * SIDE * SIDE;
/// Added to every distance, so that one view that happens to match exactly does not outvote all others.
const SLACK: f32 = 0.5;

/// How long one unit of a view's depth is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// The length: a rendered object's radius, or 1 for a frame.
    pub length: f32,
    /// Whether that is in metres. Otherwise it is in a file's unstated unit.
    pub in_metres: bool,
}

impl Scale {
    /// For depth that was measured in metres.
    pub const METRES: Self = Self { length: 1.0, in_metres: true };

    fn metres(self, unit: Unit) -> f32 {
        self.length * if self.in_metres { 1.0 } else { unit.metres() as f32 }
    }
}

impl From<&MeshFile> for Scale {
    fn from(file: &MeshFile) -> Self {
        Self { length: file.mesh.radius() as f32, in_metres: file.in_metres }
    }
}

/// One mesh, seen from all round in every stance.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Specimen {
    /// Its file's name.
    pub name: String,
    /// Its class's name.
    pub class: String,
    scale: Scale,
    /// Stance by stance, viewpoint by viewpoint and pitch by pitch.
    #[serde(with = "serde_bytes")]
    sketches: Vec<u8>,
    /// Each of those windows' widths, in object radii.
    #[serde(with = "crate::packed")]
    widths: Vec<f32>,
}

impl Specimen {
    /// Chains of viewpoints that a specimen has.
    pub const CHAINS: usize = UpAxis::VARIANTS.len();

    /// Takes and sketches every view.
    pub fn new(name: String, class: String, object: &Object, scale: Scale) -> Self {
        let mut specimen = Self { name, class, scale, sketches: Vec::new(), widths: Vec::new() };
        for up in UpAxis::VARIANTS {
            for viewpoint in Taught::ring().viewpoints() {
                for elevation in PITCHES {
                    let mut camera = Camera::kinect(Viewpoint { elevation, ..viewpoint });
                    camera.camera_from_world.rotation *= up.rotation();
                    let window = Window::render(object, &camera);
                    specimen.sketches.extend(codes(&window));
                    specimen.widths.push(window.width);
                }
            }
        }
        specimen
    }

    /// The same under another class's name.
    pub fn in_class(self, class: String) -> Self {
        Self { class, ..self }
    }

    fn is_whole(&self) -> bool {
        let views = Self::CHAINS * Taught::ring().size * PITCHES.len();
        self.sketches.len() == views * LENGTH && self.widths.len() == views
    }
}

fn codes(window: &Window) -> Vec<u8> {
    let channels = sketch(window, SIDE).into_iter().zip(WEIGHTS);
    channels
        .flat_map(|(channel, weight)| channel.map(|value| (128.5 + value * weight) as u8).pixels().to_vec())
        .collect()
}

/// The specimens of some classes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Taught {
    /// In the order in which they were taught.
    pub specimens: Vec<Specimen>,
    /// If size is to count, the unit of the meshes, taught or asked about, whose formats state none.
    pub kept_size: Option<Unit>,
}

impl Taught {
    /// The most meshes in a library.
    pub const MAX_SPECIMENS: usize = 500;

    /// Where size is kept, a view that is e times too large or too small is so many times further away again. A mesh's
    /// size is exact, and has to outweigh the luck of the nearest viewpoint.
    pub const RENDERED_SIZE_WEIGHT: f32 = 4.0;
    /// A real frame's size is only as good as its segmentation.
    pub const MEASURED_SIZE_WEIGHT: f32 = 1.0;

    /// The viewpoints of each chain.
    pub fn ring() -> Ring {
        Ring::default()
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        SEAL.close(self)
    }

    /// Reads and checks what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LibraryError> {
        let whole = |taught: &Self| {
            taught.specimens.len() <= Self::MAX_SPECIMENS && taught.specimens.iter().all(Specimen::is_whole)
        };
        Some(SEAL.open(bytes)?).filter(whole).ok_or(LibraryError::Damaged)
    }

    /// The classes' names, sorted.
    pub fn classes(&self) -> Vec<String> {
        let names: std::collections::BTreeSet<_> = self.specimens.iter().map(|specimen| &specimen.class).collect();
        names.into_iter().cloned().collect()
    }

    /// Eq. 1 for every chain and viewpoint, with the mean absolute difference between sketches as the distance.
    pub fn likelihood(&self, window: &Window, scale: Scale, size_weight: f32) -> Likelihood {
        let viewpoints = Self::ring().size;
        if window.is_empty() {
            return Likelihood::even(self.specimens.len() * Specimen::CHAINS, viewpoints);
        }
        let (query, mut nearest) = (codes(window), Vec::new());
        for specimen in &self.specimens {
            let mut distances = dispatch!(Level::new(), simd => differences(simd, &query, &specimen.sketches));
            if let Some(unit) = self.kept_size {
                let width = window.width * scale.metres(unit) / specimen.scale.metres(unit);
                let misses = specimen.widths.iter().map(|own| libm::logf(own / width).abs().min(10.0));
                distances.iter_mut().zip(misses).for_each(|(distance, miss)| *distance *= 1.0 + size_weight * miss);
            }
            nearest.extend(distances.chunks(PITCHES.len()).map(|views| views.iter().copied().fold(f32::MAX, f32::min)));
        }
        Likelihood::from_distances(viewpoints, nearest)
    }
}

#[simd]
fn differences<S: Simd>(_: S, query: &[u8], sketches: &[u8]) -> Vec<f32> {
    let mut distances = Vec::with_capacity(sketches.len() / LENGTH);
    for sketch in sketches.as_chunks::<LENGTH>().0 {
        let sum: u32 = sketch.iter().zip(query).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        distances.push(sum as f32 / LENGTH as f32 + SLACK);
    }
    distances
}
