//! What a depth image needs beside it: the lens, and the length of one unit of depth.

use crate::formats::path::split;
use crate::sensor::Lens;
use serde::{Deserialize, Serialize};

/// A common depth camera. The values are nominal, and a unit's own calibration is a percent or two off them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[expect(missing_docs, reason = "`label` names them")]
pub enum Sensor {
    Kinect,
    #[strum(to_string = "kinect-v2")]
    KinectV2,
    AzureKinect,
    #[strum(to_string = "realsense-d415")]
    RealsenseD415,
    #[strum(to_string = "realsense-d435")]
    RealsenseD435,
    #[strum(to_string = "realsense-l515")]
    RealsenseL515,
    Iphone,
}

impl Sensor {
    /// Its name for people.
    pub fn label(self) -> &'static str {
        self.data().0
    }

    /// The width and height of its usual depth image.
    pub fn size(self) -> [usize; 2] {
        self.data().1
    }

    /// Its lens for an image of that shape at any resolution.
    pub fn lens(self, size: [usize; 2]) -> Option<Lens> {
        resized(self.with_its_field_of_view(self.size()), self.size(), size)
    }

    /// A lens with its field of view along the longer side, for an image of any shape.
    pub(super) fn with_its_field_of_view(self, size: [usize; 2]) -> Lens {
        let focal = self.data().2 * size[0].max(size[1]) as f32 / self.size()[0] as f32;
        Lens { focal: [focal; 2], centre: size.map(|side| (side as f32 - 1.0) / 2.0) }
    }

    fn data(self) -> (&'static str, [usize; 2], f32) {
        match self {
            Self::Kinect => ("Kinect v1 or Xtion", [640, 480], 525.0),
            Self::KinectV2 => ("Kinect v2", [512, 424], 365.0),
            Self::AzureKinect => ("Azure Kinect, narrow", [640, 576], 504.0),
            Self::RealsenseD415 => ("RealSense D415", [1280, 720], 930.0),
            Self::RealsenseD435 => ("RealSense D435 or D455", [848, 480], 425.0),
            Self::RealsenseL515 => ("RealSense L515", [1024, 768], 731.0),
            Self::Iphone => ("iPhone or iPad LiDAR", [256, 192], 212.0),
        }
    }
}

/// A lens for the same picture at another resolution; `None` if the picture has another shape.
pub(super) fn resized(lens: Lens, from: [usize; 2], to: [usize; 2]) -> Option<Lens> {
    let [across, down] = [0, 1].map(|axis| to[axis] as f32 / from[axis] as f32);
    ((across / down - 1.0).abs() < 0.01).then(|| Lens {
        focal: lens.focal.map(|focal| focal * across),
        centre: lens.centre.map(|centre| (centre + 0.5) * across - 0.5),
    })
}

/// A lens that the person names.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum GivenLens {
    /// A sensor's nominal one.
    Preset(Sensor),
    /// Their own numbers.
    Exact(Lens),
}

/// What the person says of the sensor. It overrides the files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The lens of depth images. Clouds carry their own.
    pub lens: Option<GivenLens>,
    /// Metres in one unit of depth.
    pub unit: Option<f32>,
}

impl Calibration {
    /// The units that make sense, in metres.
    pub const UNITS: std::ops::RangeInclusive<f32> = 1e-7..=100.0;
}

/// How a value is known.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// The person gave it.
    Given,
    /// The file of this name states it.
    File(String),
    /// Nothing states it, so the person should check it.
    Guessed,
}

impl Origin {
    pub(super) fn of(path: &str) -> Self {
        Self::File(split(path).1.to_owned())
    }
}

/// The lens and unit in use, and how each is known.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calibrated {
    /// The first frame's width and height.
    pub size: [usize; 2],
    /// Whether it is a grid of points, which fix their own lens.
    pub is_cloud: bool,
    /// Its lens.
    pub lens: (Lens, Origin),
    /// Metres in one unit of its depth.
    pub unit: (f32, Origin),
}
