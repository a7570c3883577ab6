//! A frame as the person picks from it: with its supporting plane tinted and its objects outlined.

use crate::geometry::Rgb;
use crate::paint::{Painting, photograph};
use crate::sensor::{Image, Scene};

const SUPPORT: Rgb = [70, 130, 255];
const PICKED: Rgb = [255, 214, 92];
const DARK: Rgb = [16, 18, 24];

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}

/// Near is bright. The scale spans the objects, so that a far wall does not flatten them.
pub(super) fn depth_colours(depth: &Image<f32>, scene: &Scene) -> Image<Rgb> {
    let pixels = depth.pixels().iter().zip(scene.labels.pixels());
    let on_things = pixels.filter(|&(_, &label)| label != 0 && label != Scene::SUPPORT).map(|(&depth, _)| depth);
    let (near, far) = on_things.fold((f32::MAX, 0.0_f32), |(near, far), z| (near.min(z), far.max(z)));
    let palette: Vec<Rgb> = (0..=255).map(|step| colorous::MAGMA.eval_rational(step, 256).as_array()).collect();
    let shade = |depth: f32| (90.0 + 150.0 * (far - depth) / (far - near).max(1e-6)).clamp(30.0, 255.0) as usize;
    depth.map(|depth| if depth > 0.0 { palette[shade(depth)] } else { DARK })
}

/// Darkens all but the `thing` that is picked.
pub(super) fn outlined(mut picture: Image<Rgb>, scene: &Scene, thing: usize) -> Painting {
    let (labels, width) = (scene.labels.pixels(), picture.width());
    let (picked, reach) = (thing as u8 + 1, width.div_ceil(400));
    for (pixel, colour) in picture.pixels_mut().iter_mut().enumerate() {
        let around =
            [pixel.wrapping_sub(reach), pixel + reach, pixel.wrapping_sub(reach * width), pixel + reach * width];
        let (own, around) = (labels[pixel], around.map(|other| labels.get(other).copied().unwrap_or(0)));
        *colour = match own {
            _ if own == picked => continue,
            _ if around.contains(&picked) => PICKED,
            Scene::SUPPORT => mix(mix(*colour, DARK, 0.55), SUPPORT, 0.25),
            0 => mix(*colour, DARK, 0.65),
            _ if around.iter().any(|&other| other != own) => mix(*colour, [255; 3], 0.55),
            _ => mix(*colour, DARK, 0.2),
        };
    }
    photograph(&picture)
}
