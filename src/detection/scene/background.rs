//! Cluttered backgrounds: generated, or cut from a photograph.

use super::SCENE_SIDE;
use crate::geometry::Rgb;
use crate::random::Generator;
use crate::sensor::Image;
use rand::RngExt;

const SIDE: f32 = SCENE_SIDE as f32;

/// A table top strewn with sheets, discs, rings and rods, plain, shaded or striped. A quarter are as grey as the parts.
pub fn clutter(random: &mut Generator) -> Image<Rgb> {
    let mut image = Image::blank(SCENE_SIDE, SCENE_SIDE);
    draw(&mut image, random, [SIDE / 2.0; 2], [SIDE; 2], Figure::Sheet);
    let count = random.random_range(12..28_u32);
    for index in 0..count {
        // Large things lie under small ones.
        let reach = 8.0 + 34.0 * (1.0 - index as f32 / count as f32);
        let centre = [(); 2].map(|()| random.random_range(0.0..SIDE));
        let [long, short] = [(); 2].map(|()| random.random_range(2.0..reach));
        let (half, figure) = match random.random_range(0..8_u32) {
            0..3 => ([long, short], Figure::Sheet),
            3..5 => ([long, short], Figure::Ring { hole: 0.0 }),
            5 => ([long, long], Figure::Ring { hole: random.random_range(0.3..0.85) }),
            _ => ([2.0 * long, random.random_range(0.6..2.5)], Figure::Sheet),
        };
        draw(&mut image, random, centre, half, figure);
    }
    image
}

#[derive(Clone, Copy)]
enum Figure {
    Sheet,
    Ring { hole: f32 },
}

fn draw(image: &mut Image<Rgb>, random: &mut Generator, centre: [f32; 2], half: [f32; 2], figure: Figure) {
    let (grey, saturation) = (random.random_range(25.0..225.0), if random.random_ratio(1, 4) { 8.0 } else { 70.0 });
    let colour: [f32; 3] = [(); 3].map(|()| grey + saturation * random.random_range(-1.0..1.0_f32));
    let (sin, cos) = libm::sincosf(random.random_range(0.0..std::f32::consts::TAU));
    let (slope, frequency) = (random.random_range(0.0..0.3) / half[1], random.random_range(0.05..0.3_f32));
    let stripes: f32 = if random.random_ratio(1, 3) { random.random_range(0.2..1.0) } else { 0.0 };
    let (least, inverse) = (half[0].min(half[1]), half.map(f32::recip));

    let reach = [cos.abs() * half[0] + sin.abs() * half[1], sin.abs() * half[0] + cos.abs() * half[1]];
    let span = |axis: usize| {
        (centre[axis] - reach[axis]) as usize..((centre[axis] + reach[axis]) as usize + 2).min(SCENE_SIDE)
    };
    // `f32::min` is a library call in WebAssembly.
    let lesser = |a: f32, b: f32| if a < b { a } else { b };
    for row in span(1) {
        for (column, pixel) in span(0).zip(&mut image.row_mut(row)[span(0)]) {
            let (x, y) = (column as f32 - centre[0], row as f32 - centre[1]);
            let (along, across) = (cos * x + sin * y, cos * y - sin * x);
            let inside = match figure {
                Figure::Sheet => lesser(half[0] - along.abs(), half[1] - across.abs()),
                Figure::Ring { hole } => {
                    let (u, v) = (along * inverse[0], across * inverse[1]);
                    let radius = (u * u + v * v).sqrt();
                    least * if hole > 0.0 { lesser(1.0 - radius, radius - hole) } else { 1.0 - radius }
                }
            };
            if inside > -0.5 {
                let phase = along.abs() * frequency;
                let light = 1.0 + slope * across + stripes * ((phase - (phase as i32) as f32 - 0.5).abs() - 0.25);
                let cover = lesser(inside + 0.5, 1.0);
                let mix = |channel: usize| cover * light * colour[channel] + (1.0 - cover) * f32::from(pixel[channel]);
                *pixel = [mix(0) as u8, mix(1) as u8, mix(2) as u8];
            }
        }
    }
}

/// A random square of a photograph, from half its shorter side to all of it.
pub fn crop(photograph: &Image<Rgb>, random: &mut Generator) -> Image<Rgb> {
    let size = [photograph.width(), photograph.height()];
    let side = size[0].min(size[1]) as f32 * random.random_range(0.5..1.0);
    let corner = size.map(|extent| (extent as f32 - side) * random.random::<f32>());
    let place = |axis: usize, pixel: usize, offset: f32| {
        ((corner[axis] + (pixel as f32 + offset) * side / SIDE) as usize).min(size[axis] - 1)
    };
    Image::from_fn(SCENE_SIDE, SCENE_SIDE, |column, row| {
        let offsets = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];
        let samples = offsets.map(|[right, down]| photograph.at(place(0, column, right), place(1, row, down)));
        [0, 1, 2].map(|channel| (samples.iter().map(|sample| u16::from(sample[channel])).sum::<u16>() / 4) as u8)
    })
}
