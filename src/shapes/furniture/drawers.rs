//! Drawer fronts, which tables, desks, dressers and night stands share.

use super::divide;
use crate::geometry::Rgb;
use crate::shapes::kit::{Model, board, fillet, lathe, sweep};
use crate::shapes::palette::{BRASS, EBONY};
use std::ops::Range;

/// Covers part of a carcass's face at Y = `face` with `count` drawers, one above the other.
pub fn drawers(model: &mut Model, colour: Rgb, x: Range<f64>, face: f64, z: Range<f64>, count: f64) {
    let (gap, front) = (0.35, face - 1.2);
    // A dark lining outlines each drawer on a stage that casts no shadow into the gaps.
    model.add(EBONY, board(x.clone(), face - 0.9..face + 0.3, z.clone()));
    for row in divide(z, count) {
        model.add(colour, board(x.start + gap..x.end - gap, front..face + 0.5, row.start + gap..row.end - gap));
        let handle = if x.end - x.start > 44.0 {
            sweep(&fillet(&[[-7.0, -0.2], [-7.0, 2.4], [7.0, 2.4], [7.0, -0.2]], 1.2), 0.7).about_z(90.0)
        } else {
            lathe(&[[0.6, -0.2], [0.5, 0.9], [1.2, 1.4], [1.5, 1.8], [1.4, 2.2], [0.8, 2.5]], 14)
        };
        model.add(BRASS, handle.about_x(90.0).at([x.start.midpoint(x.end), front, row.start.midpoint(row.end)]));
    }
}
