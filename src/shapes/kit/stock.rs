//! Ready-made solids: boards, cushions, legs and pipes.

use super::outline::{CIRCLE_SEGMENTS, arc, circle, inset, level, rounded_rectangle, subdivided};
use super::solid::{Solid, extrude, lathe, lathe_loop, loft};
use std::ops::Range;

/// The size and the centre of the box that spans three ranges.
fn measure(ranges: [Range<f64>; 3]) -> ([f64; 3], [f64; 3]) {
    (ranges.each_ref().map(|range| range.end - range.start), ranges.map(|range| range.start.midpoint(range.end)))
}

/// A box with a fine chamfer on every edge.
pub fn board(x: Range<f64>, y: Range<f64>, z: Range<f64>) -> Solid {
    let ([width, depth, height], centre) = measure([x, y, z]);
    let chamfer = (width.min(depth).min(height) / 4.0).min(0.25);
    let [x, y] = [width / 2.0, depth / 2.0];
    let half = [[x - chamfer, -y], [x, chamfer - y], [x, y - chamfer], [x - chamfer, y]];
    let outline = [half, half.map(|[x, y]| [-x, -y])].concat();
    extrude(&outline, &[], height, chamfer / 2.0).at([0.0, 0.0, -height / 2.0]).at(centre)
}

/// A convex outline with a thickness, and its top and bottom edges rounded by `radius`.
pub fn slab(outline: &[[f64; 2]], z: Range<f64>, radius: f64) -> Solid {
    loft(&slab_rings(outline, z, radius))
}

fn slab_rings(outline: &[[f64; 2]], z: Range<f64>, radius: f64) -> Vec<Vec<[f64; 3]>> {
    let bottom = arc(radius, -90.0, 0.0, 4).map(|[out, up]| (out, z.start + radius + up));
    let top = arc(radius, 0.0, 90.0, 4).map(|[out, up]| (out, z.end - radius + up));
    bottom.chain(top).map(|(out, z)| level(&inset(outline, radius - out), z)).collect()
}

/// A box with every edge rounded.
pub fn rounded_box(x: Range<f64>, y: Range<f64>, z: Range<f64>, radius: f64) -> Solid {
    let ([width, depth, height], centre) = measure([x, y, z]);
    slab(&rounded_rectangle(width, depth, 1.15 * radius), -height / 2.0..height / 2.0, radius).at(centre)
}

/// A rounded box whose top swells by `crown` in the middle.
pub fn cushion(x: Range<f64>, y: Range<f64>, z: Range<f64>, radius: f64, crown: f64) -> Solid {
    let ([width, depth, height], centre) = measure([x, y, z]);
    // Points along the straight sides and rings across the top give the swelling something to lift.
    let outline = subdivided(&rounded_rectangle(width, depth, 1.15 * radius), radius);
    let mut rings = slab_rings(&outline, -height / 2.0..height / 2.0, radius);
    let rim = rings[rings.len() - 1].clone();
    rings.extend([0.75, 0.4].map(|scale| rim.iter().map(|&[x, y, z]| [x * scale, y * scale, z]).collect()));
    let arch = |offset: f64, size: f64| 1.0 - 4.0 * offset * offset / (size * size);
    loft(&rings).warped(|[x, y, z]| [x, y, z + crown * arch(x, width) * arch(y, depth) * (z / height + 0.5)]).at(centre)
}

/// A pillow lying flat about the origin: plump in the middle, with its sides drawn in between pointed corners.
pub fn pillow(width: f64, depth: f64, thickness: f64) -> Solid {
    let section = circle(1.0, 24);
    let ring = |[along, fullness]: [f64; 2]| {
        let point = |&[across, up]: &[f64; 2]| {
            let drawn_in = |other: f64| 0.5 - 0.022 * (1.0 - other * other);
            let swell = fullness.sqrt() * fullness.sqrt().sqrt() * up * (0.7 + 0.3 * up * up);
            [width * along * drawn_in(across), depth * across * drawn_in(along), thickness / 2.0 * swell]
        };
        section.iter().map(point).collect()
    };
    loft(&arc(1.0, 177.0, 3.0, 12).map(ring).collect::<Vec<_>>())
}

/// A round leg under the point `top`, which narrows to a foot on the floor, `splay` away from straight below.
pub fn tapered_leg(top: [f64; 3], radius: f64, splay: [f64; 2]) -> Solid {
    let height = top[2];
    let profile = [[0.45 * radius, 0.0], [0.58 * radius, 0.15 * radius], [radius, height]];
    lathe(&profile, 16).warped(|[x, y, z]| {
        let drop = 1.0 - z / height;
        [top[0] + x + splay[0] * drop, top[1] + y + splay[1] * drop, z]
    })
}

/// A cylinder about Z with chamfered ends.
pub fn cylinder(radius: f64, z: Range<f64>) -> Solid {
    let chamfer = 0.12 * radius.min(z.end - z.start);
    let end = radius - chamfer;
    lathe(&[[end, z.start], [radius, z.start + chamfer], [radius, z.end - chamfer], [end, z.end]], CIRCLE_SEGMENTS / 2)
}

/// A length of pipe about Z with chamfered ends.
pub fn tube(radii: Range<f64>, z: Range<f64>) -> Solid {
    let chamfer = 0.15 * (radii.end - radii.start).min(z.end - z.start);
    let outside = radii.end;
    lathe_loop(&[
        [radii.start, z.start],
        [outside - chamfer, z.start],
        [outside, z.start + chamfer],
        [outside, z.end - chamfer],
        [outside - chamfer, z.end],
        [radii.start, z.end],
    ])
}
