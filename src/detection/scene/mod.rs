//! Augmentation (OLIVE, section 3.1): a view is cut out by depth and laid on clutter, among other parts.

mod background;
mod cutout;

pub(crate) use background::clutter;
pub use cutout::Cutout;
pub(crate) use cutout::Pose;

use super::BoundingBox;
use crate::geometry::{Object, Rgb, UpAxis, Viewpoint};
use crate::random::{Generator, generator};
use crate::sensor::Image;
use crate::shapes::generated_part;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Pixels across a scene.
pub const SCENE_SIDE: usize = 128;
/// Scenes made from each kept view, as in the paper.
pub const SCENES_PER_VIEW: usize = 20;
/// Pixels across the bounding sphere of the largest part in a set, before its scale is varied.
pub const LARGEST_DIAMETER: f32 = 84.0;

/// A part comes nearer or goes farther by up to this factor.
const SCALE: f32 = 1.15;
/// The most degrees that a part turns in the image, either way.
const ROLL: f32 = 30.0;
/// How bright a part is, against its frame.
const BRIGHTNESS: Range<f32> = 0.75..1.2;
/// Two boxes may share this much of the smaller.
const OVERLAP: f32 = 0.15;
/// Distractors in a scene, where there is room.
const DISTRACTORS: usize = 2;
/// Their sizes, as shares of [`LARGEST_DIAMETER`].
const DISTRACTOR_SIZES: Range<f32> = 0.35..0.75;
/// Different distractors in a [`Scenery`].
const STOCK: u64 = 96;

/// What scenes are for. No background and no family of generated parts serves two purposes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Purpose {
    /// Teaching the general part of the detector.
    Pretraining,
    /// Teaching it new objects.
    Training,
    /// Testing it.
    Query,
    /// Choosing its settings.
    Validation,
}

impl Purpose {
    /// One of the families of [`generated_part`] that are set aside for this purpose.
    pub fn family(self, index: u64) -> u64 {
        ((self as u64) << 24) + index
    }
}

/// A colour image with one part to be found in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// What the detector sees.
    pub image: Image<Rgb>,
    /// The box around the part.
    pub truth: BoundingBox,
}

/// Backgrounds and distractors for one purpose.
#[derive(Debug, Clone)]
pub struct Scenery {
    purpose: Purpose,
    photographs: Vec<Image<Rgb>>,
    distractors: Vec<Cutout>,
}

impl Scenery {
    /// Sceneries for training and for queries. They take photographs in turn, so that no query has a background that
    /// training saw. One that gets no photograph generates its backgrounds.
    pub fn training_and_query(photographs: &[Image<Rgb>]) -> [Self; 2] {
        [(Purpose::Training, 0), (Purpose::Query, 1)].map(|(purpose, first)| {
            let mut random = generator(purpose as u64, "distractors");
            let distractor = |index| {
                let object = Object::new(&generated_part(purpose.family(index), 0), UpAxis::Z);
                Cutout::render(&object, any_viewpoint(&mut random), 128)
            };
            let photographs = photographs.iter().skip(first).step_by(2).filter(|image| image.height() > 0);
            Self {
                purpose,
                photographs: photographs.cloned().collect(),
                distractors: (0..STOCK).map(distractor).collect(),
            }
        })
    }

    /// Lays a part among distractors of its own colour. `size` is its radius over that of the largest in its set.
    pub fn scene(&self, part: &Cutout, size: f32, seed: u64) -> Scene {
        let random = &mut generator(seed, self.purpose.into());
        let mut pick = |count: usize| random.random_range(0..count.max(1) as u32) as usize;
        let photograph = self.photographs.get(pick(self.photographs.len()));
        let others = [(); DISTRACTORS].map(|()| &self.distractors[pick(self.distractors.len())]);
        let mut layout = Layout::default();
        let truth = layout.place(part, size, [1.0; 3], random).expect("the first part always has room");
        for other in others {
            let tint = [0, 1, 2].map(|channel| part.material[channel] / other.material[channel]);
            layout.place(other, random.random_range(DISTRACTOR_SIZES), tint, random);
        }
        let background = match photograph {
            Some(photograph) => background::crop(photograph, random),
            None => clutter(random),
        };
        Scene { image: layout.draw(background, random), truth }
    }
}

/// A direction drawn uniformly by area.
pub(crate) fn any_viewpoint(random: &mut Generator) -> Viewpoint {
    Viewpoint::new(random.random_range(0.0..360.0), libm::asinf(random.random_range(-1.0..1.0)).to_degrees())
}

/// Parts that have found a place in a scene. Earlier ones lie on top.
#[derive(Default)]
pub(crate) struct Layout<'a> {
    placed: Vec<(&'a Cutout, Pose, [f32; 3], BoundingBox)>,
}

impl<'a> Layout<'a> {
    /// Varies a part's scale, roll and brightness, and looks for room. Returns its box if there is any.
    pub fn place(
        &mut self,
        part: &'a Cutout,
        size: f32,
        tint: [f32; 3],
        random: &mut Generator,
    ) -> Option<BoundingBox> {
        let size = size * libm::powf(SCALE, random.random_range(-1.0..1.0));
        let pose = Pose { size, roll: random.random_range(-ROLL..ROLL).to_radians(), centre: [0.0; 2] };
        let (at_origin, brightness) = (part.bounds(pose), random.random_range(BRIGHTNESS));
        let mut anywhere = || {
            let [x, y] =
                [at_origin.width, at_origin.height].map(|side| (SCENE_SIDE as f32 - side) * random.random::<f32>());
            BoundingBox { x, y, ..at_origin }
        };
        let is_free = |bounds: &BoundingBox| {
            self.placed
                .iter()
                .all(|(.., other)| bounds.intersection(*other) <= OVERLAP * bounds.area().min(other.area()))
        };
        let bounds = (0..60).map(|_| anywhere()).find(is_free)?;
        let pose = Pose { centre: [bounds.x - at_origin.x, bounds.y - at_origin.y], ..pose };
        self.placed.push((part, pose, tint.map(|channel| channel * brightness), bounds));
        Some(bounds)
    }

    /// Draws the parts, then lights the whole unevenly and with a colour cast, and adds a camera's noise.
    pub fn draw(self, mut image: Image<Rgb>, random: &mut Generator) -> Image<Rgb> {
        self.placed.iter().rev().for_each(|&(part, pose, tint, _)| part.paste(&mut image, pose, tint));
        let cast: [f32; 3] = [(); 3].map(|()| random.random_range(0.92..1.08));
        let slope = [(); 2].map(|()| random.random_range(-0.3..0.3) / SCENE_SIDE as f32);
        let grain = random.random_range(2.0..8.0) / 255.0;
        let from_middle = |index: usize| index as f32 - SCENE_SIDE as f32 / 2.0;
        for row in 0..SCENE_SIDE {
            for (column, pixel) in image.row_mut(row).iter_mut().enumerate() {
                let light = 1.0 + slope[0] * from_middle(column) + slope[1] * from_middle(row);
                let noise = random.random::<u32>().to_le_bytes();
                for (channel, value) in pixel.iter_mut().enumerate() {
                    *value =
                        (f32::from(*value) * light * cast[channel] + grain * (f32::from(noise[channel]) - 127.5)) as u8;
                }
            }
        }
        image
    }
}
