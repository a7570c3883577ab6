//! A dresser and a night stand: one carcass in two sizes, so that either can be slid into the other.

use super::divide;
use super::drawers::drawers;
use crate::geometry::Rgb;
use crate::shapes::kit::{Model, board, rounded_rectangle, slab, tapered_leg};
use crate::shapes::palette::{LINEN, OAK, SAGE, TEAK, WALNUT};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const DRESSER: Design = Design {
    label: "Dresser",
    sliders: &[
        Slider::new("Width", "cm", [50, 100, 170]),
        Slider::new("Height", "cm", [60, 105, 140]),
        Slider::new("Depth", "cm", [35, 46, 60]),
        Slider::new("Legs", "cm", [3, 8, 25]),
    ],
    build: |values| chest(values, TEAK, LINEN),
};

pub(in crate::shapes) const NIGHT_STAND: Design = Design {
    label: "Night stand",
    sliders: &[
        Slider::new("Width", "cm", [36, 50, 140]),
        Slider::new("Height", "cm", [48, 58, 130]),
        Slider::new("Depth", "cm", [32, 42, 55]),
        Slider::new("Legs", "cm", [3, 14, 25]),
        Slider::new("Open shelf", "%", [0, 55, 60]),
    ],
    build: |values| chest(values, OAK, SAGE),
};

fn chest([width, height, depth, legs, open_shelf]: Values, carcass: Rgb, fronts: Rgb) -> Model {
    let mut model = Model::default();
    let (side, back, underside, wall) = (width / 2.0 - 1.5, depth / 2.0 - 1.5, height - 2.4, 1.8);
    let (inner, floor) = (side - wall, legs + wall);
    let shelf = floor + (underside - floor) * open_shelf / 100.0;

    model.add(carcass, slab(&rounded_rectangle(width, depth, 1.5), underside..height, 0.7));
    model.add_pair(carcass, board(inner..side, -back..back, legs..underside + 0.5));
    let between_sides = -inner - 0.5..inner + 0.5;
    model.add(carcass, board(between_sides.clone(), 0.2 - back..back - 0.2, legs + 0.1..floor));
    model.add(carcass, board(between_sides.clone(), back - 1.5..back - 0.4, floor - 0.5..underside + 0.5));
    model.add(carcass, board(between_sides, 1.4 - back..back - 1.0, shelf - 0.5..underside + 0.5));
    for column in divide(-inner..inner, width / 75.0) {
        drawers(&mut model, fronts, column, 1.4 - back, shelf..underside, (underside - shelf) / 21.0);
    }
    model.add_four(WALNUT, tapered_leg([side - 4.5, back - 4.5, legs + 0.5], 2.4, [0.12 * legs; 2]));
    model
}
