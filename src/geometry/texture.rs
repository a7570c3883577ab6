//! Pictures that are wrapped around a mesh.

use super::Rgb;
use nalgebra::{Vector2, Vector3};

/// A place on a texture: across from its left edge and down from its top, with 1 at the opposite edges.
pub type TexturePoint = [f32; 2];

/// What lies beyond a texture's edge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Wrap {
    /// The picture again.
    #[default]
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The colour at the edge.
    Clamp,
}

impl Wrap {
    fn texel(self, index: i64, length: usize) -> usize {
        let length = length as i64;
        let within = match self {
            Self::Repeat => index.rem_euclid(length),
            Self::Mirror => index.rem_euclid(2 * length).min((-1 - index).rem_euclid(2 * length)),
            Self::Clamp => index.clamp(0, length - 1),
        };
        within as usize
    }
}

/// One of a mesh's textures, and how it goes on beyond its edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sampler {
    /// Its place in [`Skin::textures`].
    pub texture: u16,
    /// Across, and down.
    pub wrap: [Wrap; 2],
}

/// The part of a texture that one triangle shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Patch {
    /// The texture.
    pub sampler: Sampler,
    /// Where each corner lies on it.
    pub corners: [TexturePoint; 3],
}

/// A mesh's textures, and where they lie on it.
#[derive(Debug, Clone, PartialEq)]
pub struct Skin {
    /// The pictures.
    pub textures: Vec<Texture>,
    /// For each triangle, as far as the last that has one.
    pub patches: Vec<Option<Patch>>,
}

impl Skin {
    /// A triangle's texture, for samples that each stand for `1 / samples` of the triangle. It maps the corners'
    /// shares in a point to the factors, from 0 to 1, by which the texture multiplies red, green and blue there.
    ///
    /// A camera's pixel averages over the detail that it cannot resolve. Single texels would instead give a distant
    /// object a speckle, and with it a colour entropy, that no camera sees.
    pub fn filter(&self, triangle: usize, samples: f32) -> Option<impl Fn(Vector3<f32>) -> Vector3<f32>> {
        let Patch { sampler, corners } = (*self.patches.get(triangle)?)?;
        let [a, b, c] = corners.map(Vector2::from);
        let area_of_sample = (b - a).perp(&(c - a)).abs() / 2.0 / samples;
        let levels = &self.textures[usize::from(sampler.texture)].levels;
        let is_coarse_enough = |level: &&Level| area_of_sample * level.texels.len() as f32 <= 2.0;
        let level = levels.iter().find(is_coarse_enough).or(levels.last())?;
        Some(move |shares: Vector3<f32>| level.sample(a * shares.x + b * shares.y + c * shares.z, sampler.wrap) / 255.0)
    }
}

/// A picture, and copies of half its size down to one texel.
#[derive(Debug, Clone, PartialEq)]
pub struct Texture {
    levels: Vec<Level>,
}

impl Texture {
    /// Takes rows of texels from the top, and keeps the sizes that are at most `longest_side` wide and high.
    ///
    /// # Panics
    /// If there are no texels, or the last row is incomplete.
    pub fn new(width: usize, texels: Vec<Rgb>, longest_side: usize) -> Self {
        assert!(!texels.is_empty() && texels.len().is_multiple_of(width), "a texture has whole rows");
        let whole = Level { width, height: texels.len() / width, texels };
        let levels = std::iter::successors(Some(whole), |level| (level.texels.len() > 1).then(|| level.halved()));
        Self { levels: levels.filter(|level| level.width.max(level.height) <= longest_side.max(1)).collect() }
    }
}

#[derive(Debug, Clone, PartialEq)]
struct Level {
    width: usize,
    height: usize,
    texels: Vec<Rgb>,
}

impl Level {
    /// Averages squares of four texels. An odd last row or column counts twice.
    fn halved(&self) -> Self {
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let mut texels = Vec::with_capacity(width * height);
        for rows in self.texels.chunks(2 * self.width) {
            let (upper, lower) = (&rows[..self.width], &rows[rows.len() - self.width..]);
            texels.extend(upper.chunks(2).zip(lower.chunks(2)).map(|(upper, lower)| -> Rgb {
                let four = [upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]];
                let sum = |channel: usize| four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>();
                std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8)
            }));
        }
        Self { width, height, texels }
    }

    /// Interpolates between the centres of the four nearest texels.
    fn sample(&self, point: Vector2<f32>, wrap: [Wrap; 2]) -> Vector3<f32> {
        let [(left, right, across), (top, bottom, down)] = [(0, self.width), (1, self.height)].map(|(axis, length)| {
            let place = point[axis] * length as f32 - 0.5;
            let (before, share) = (i64::from(place.floor() as i32), place - place.floor());
            let share = if share.is_nan() { 0.0 } else { share };
            (wrap[axis].texel(before, length), wrap[axis].texel(before + 1, length), share)
        });
        let texel = |column: usize, row: usize| Vector3::from(self.texels[row * self.width + column]).cast::<f32>();
        let along = |row| texel(left, row).lerp(&texel(right, row), across);
        along(top).lerp(&along(bottom), down)
    }
}
