//! A dining chair with an upholstered seat and a curved, slatted back.

use super::divide;
use crate::shapes::kit::{Model, Solid, board, cushion, fillet, level, loft, rounded_rectangle, shifted, steps};
use crate::shapes::palette::{OAK, PALE_OAK, TERRACOTTA};
use crate::shapes::{Design, Slider, Values};
use std::ops::Range;

pub(in crate::shapes) const CHAIR: Design = Design {
    label: "Chair",
    sliders: &[
        Slider::new("Width", "cm", [38, 45, 70]),
        Slider::new("Seat height", "cm", [32, 46, 75]),
        Slider::new("Back height", "cm", [22, 46, 70]),
        Slider::new("Recline", "cm", [0, 7, 14]),
        Slider::new("Slats", "", [0, 4, 6]),
    ],
    build: chair,
};

fn chair([width, seat, back_height, recline, slats]: Values) -> Model {
    let mut model = Model::default();
    let (side, back, frame, top) = (width / 2.0 - 2.0, 20.0, seat - 4.5, seat + back_height);
    let section = |size: f64, y, z| level(&shifted(rounded_rectangle(0.9 * size, size, 0.9), [side, y]), z);

    model.add_pair(
        OAK,
        loft(&[section(2.6, -back - 1.0, 0.0), section(4.0, -back, frame - 6.0), section(4.0, -back, frame)]),
    );
    let spine = fillet(&[[back + 5.0, 0.0], [back, frame - 8.0], [back, seat], [back + recline, top]], 4.0);
    let thickness = |z: f64| 4.0 - 1.3 * if z < seat { 1.0 - z / seat } else { 0.6 * (z - seat) / back_height };
    model.add_pair(OAK, loft(&spine.iter().map(|&[y, z]| section(thickness(z), y, z)).collect::<Vec<_>>()));

    let rail = frame - 5.5..frame - 0.2;
    model.add_pair(OAK, board(side - 1.0..side + 1.0, -back..back, rail.clone()));
    for y in [-back, back] {
        model.add(OAK, board(-side..side, y - 1.0..y + 1.0, rail.clone()));
    }
    let stretcher = 0.42 * frame;
    model.add_pair(OAK, board(side - 0.7..side + 0.7, -back - 0.5..back + 2.3, stretcher..stretcher + 2.4));
    model.add(OAK, board(-side..side, -0.8..0.8, stretcher + 0.3..stretcher + 2.1));
    model.add(
        TERRACOTTA,
        cushion(-width / 2.0..width / 2.0, -back - 3.0..back - 1.5, frame - 0.5..seat - 0.5, 1.9, 1.4),
    );

    // The back is drawn flat, then leant with its posts and bowed between them.
    let shaped = |solid: Solid| {
        solid.warped(|[x, y, z]| {
            [x, y + back + recline * (z - seat) / back_height + 3.0 * (1.0 - x * x / (side * side)), z]
        })
    };
    let (low, high) = (seat + 5.0, top - 9.0);
    model.add(PALE_OAK, shaped(back_rail(side, high..top - 0.8)));
    model.add(PALE_OAK, shaped(back_rail(side, low..low + 3.5)));
    for bay in divide(4.0 - side..side - 4.0, slats).take(slats.round() as usize) {
        let x = bay.start.midpoint(bay.end);
        model.add(OAK, shaped(board(x - 1.7..x + 1.7, -0.5..0.5, low + 2.0..high + 1.0)));
    }
    model
}

/// A straight rail with enough sections along it to be bowed.
fn back_rail(half_length: f64, z: Range<f64>) -> Solid {
    let section = shifted(rounded_rectangle(2.0, z.end - z.start, 0.8), [0.0, z.start.midpoint(z.end)]);
    let ring = |x| section.iter().map(|&[y, z]| [x, y, z]).collect();
    loft(&steps(-half_length, half_length, 10).map(ring).collect::<Vec<_>>())
}
