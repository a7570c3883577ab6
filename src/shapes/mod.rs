//! The built-in objects: a parametric generator for each of ModelNet10's classes, and six industrial parts.
//!
//! Meshes are in metres with Z up, and stand on Z = 0. Furniture faces as its class does in ModelNet10, which is not
//! the same way for all: beds, chairs and toilets face −Y; desks, dressers, monitors, night stands and sofas face −X;
//! bathtubs and tables are long in Y. Parts face −X.
//!
//! ```
//! use vantage::shapes::Shape;
//! let table = Shape::Table.mesh(&Shape::Table.defaults());
//! assert!((table.bounds().max[2] - 0.75).abs() < 1e-9);
//! ```

mod furniture;
mod generated;
mod kit;
mod palette;
mod parts;
mod sculpture;

pub use generated::generated_part;
pub use sculpture::generated_sculpture;

use crate::geometry::Mesh;
use kit::Model;
use serde::{Deserialize, Serialize};

/// A built-in object. A piece of furniture displays as the name of its ModelNet10 class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Shape {
    Bathtub,
    Bed,
    Chair,
    Desk,
    Dresser,
    Monitor,
    NightStand,
    Sofa,
    Table,
    Toilet,
    Bracket,
    Elbow,
    Flange,
    Gear,
    Plug,
    Valve,
}

impl Shape {
    /// The name that a person reads.
    pub fn label(self) -> &'static str {
        self.design().label
    }

    /// Whether it belongs to one of ModelNet10's classes. The others are industrial parts.
    pub fn is_furniture(self) -> bool {
        !matches!(self, Self::Bracket | Self::Elbow | Self::Flange | Self::Gear | Self::Plug | Self::Valve)
    }

    /// What can be changed, in the order in which [`Self::mesh`] takes the values.
    pub fn sliders(self) -> &'static [Slider] {
        self.design().sliders
    }

    /// Each slider's default.
    pub fn defaults(self) -> Vec<f32> {
        self.sliders().iter().map(|slider| slider.default).collect()
    }

    /// Builds the shape. Values are clamped to their sliders, and a missing or NaN one takes the default.
    pub fn mesh(self, values: &[f32]) -> Mesh {
        let mut clamped = Values::default();
        for (index, slider) in self.sliders().iter().enumerate() {
            let value = values.get(index).filter(|value| !value.is_nan()).unwrap_or(&slider.default);
            clamped[index] = value.clamp(slider.min, slider.max).into();
        }
        let metres_per_unit = if self.is_furniture() { 0.01 } else { 0.001 };
        let faces_negative_y = matches!(self, Self::Bed | Self::Chair | Self::Toilet);
        let heading = if faces_negative_y { 0.0 } else { -90.0 };
        (self.design().build)(clamped).into_mesh(metres_per_unit, heading)
    }

    fn design(self) -> &'static Design {
        match self {
            Self::Bathtub => &furniture::BATHTUB,
            Self::Bed => &furniture::BED,
            Self::Chair => &furniture::CHAIR,
            Self::Desk => &furniture::DESK,
            Self::Dresser => &furniture::DRESSER,
            Self::Monitor => &furniture::MONITOR,
            Self::NightStand => &furniture::NIGHT_STAND,
            Self::Sofa => &furniture::SOFA,
            Self::Table => &furniture::TABLE,
            Self::Toilet => &furniture::TOILET,
            Self::Bracket => &parts::BRACKET,
            Self::Elbow => &parts::ELBOW,
            Self::Flange => &parts::FLANGE,
            Self::Gear => &parts::GEAR,
            Self::Plug => &parts::PLUG,
            Self::Valve => &parts::VALVE,
        }
    }
}

/// One dimension of a shape that a person can change.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slider {
    /// What it changes.
    pub label: &'static str,
    /// The unit of its values, empty for a count.
    pub unit: &'static str,
    /// The smallest value.
    pub min: f32,
    /// The largest value.
    pub max: f32,
    /// The distance between the values that a control offers.
    pub step: f32,
    /// The value that a shape starts with.
    pub default: f32,
}

impl Slider {
    /// A slider in whole units.
    const fn new(label: &'static str, unit: &'static str, [min, default, max]: [i16; 3]) -> Self {
        Self { label, unit, min: min as f32, max: max as f32, step: 1.0, default: default as f32 }
    }
}

/// The values of a shape's sliders, in order and within their limits.
type Values = [f64; 5];

/// A generator. It draws with its width along X and its front towards −Y, furniture in centimetres and parts in
/// millimetres.
struct Design {
    label: &'static str,
    sliders: &'static [Slider],
    build: fn(Values) -> Model,
}
