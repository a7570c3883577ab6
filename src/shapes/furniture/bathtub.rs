//! A bathtub with a tap, from a square built-in one to an oval one on feet.

use crate::shapes::kit::{Model, Outline, arc, cylinder, fillet, lathe, level, loft, shifted, sweep};
use crate::shapes::palette::{BRASS, PORCELAIN, SAGE};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const BATHTUB: Design = Design {
    label: "Bathtub",
    sliders: &[
        Slider::new("Length", "cm", [120, 170, 200]),
        Slider::new("Width", "cm", [68, 80, 120]),
        Slider::new("Height", "cm", [38, 54, 70]),
        Slider::new("Roundness", "%", [0, 60, 100]),
        Slider::new("Feet", "cm", [0, 0, 16]),
    ],
    build: bathtub,
};

fn bathtub([length, width, height, roundness, feet]: Values) -> Model {
    let mut model = Model::default();
    let (roundness, rim) = (roundness / 100.0, feet + height);
    let (floor, taper) = (feet + 7.0, 2.0 + 10.0 * roundness);
    let squareness = 1.0 / (0.07 + 0.3 * roundness);
    // Profiles are [distance in from the rim's edge, height]. The ends slope more than the sides.
    let outer = |&[inwards, z]: &[f64; 2]| level(&oval(length - 2.4 * inwards, width - 2.0 * inwards, squareness), z);
    let inner = |&[inwards, z]: &[f64; 2]| {
        let basin = oval(length - 8.0 - 2.8 * inwards, width - 2.0 * inwards, squareness.min(5.0));
        level(&shifted(basin, [-3.0, 0.0]), z)
    };

    let skirt =
        fillet(&[[taper + 8.0, feet], [taper, feet], [1.5 + 0.3 * taper, feet + 0.4 * height], [2.0, rim - 3.0]], 8.0);
    let lining = fillet(
        &[[5.0, rim - 3.0], [7.0 + 0.3 * taper, feet + 0.4 * height], [taper + 5.0, floor - 2.0], [28.0, floor - 2.0]],
        12.0,
    );
    model.add(SAGE, loft(&skirt.iter().map(outer).chain(lining.iter().map(inner)).collect::<Vec<_>>()));

    let lip = fillet(&[[4.0, rim - 4.0], [0.0, rim - 4.0], [0.0, rim], [3.5, rim]], 1.9);
    let basin = fillet(
        &[[4.5, rim], [7.0, rim], [9.0 + 0.3 * taper, feet + 0.4 * height], [taper + 7.0, floor], [29.0, floor]],
        12.0,
    );
    let rings = lining.iter().rev().map(inner).chain(lip.iter().map(outer)).chain(basin.iter().map(inner));
    model.add(PORCELAIN, loft(&rings.collect::<Vec<_>>()));
    model.add(BRASS, cylinder(3.0, floor - 0.5..floor + 0.4).at([length / 2.0 - 52.0, 0.0, 0.0]));

    let deck = length / 2.0 - 8.0;
    let spout = sweep(&fillet(&[[0.0, -0.5], [0.0, 15.0], [15.0, 15.0], [15.0, 9.0]], 6.0), 1.3);
    model.add(BRASS, spout.about_z(90.0).at([deck, 0.0, rim]));
    model.add(BRASS, cylinder(2.4, -0.5..1.5).at([deck, 0.0, rim]));
    for y in [-9.0, 9.0] {
        let handle = lathe(&[[2.2, -0.5], [2.2, 1.0], [1.1, 1.6], [1.1, 3.6], [2.4, 4.2], [2.4, 5.4], [1.6, 6.0]], 16);
        model.add(BRASS, handle.at([deck - 0.5, y, rim]));
    }
    if feet > 0.0 {
        let profile = fillet(&[[2.0, 0.0], [4.0, 0.0], [2.0, 0.5 * (feet + 2.0)], [5.0, feet + 2.0]], 3.0);
        model.add_four(BRASS, lathe(&profile, 14).at([0.36 * length - 1.4 * taper, 0.4 * width - 1.2 * taper, 0.0]));
    }
    model
}

/// A superellipse: an ellipse when `squareness` is 2, and ever closer to a rectangle above that.
fn oval(length: f64, width: f64, squareness: f64) -> Outline {
    let pushed_out = |coordinate: f64| libm::pow(coordinate.abs(), 2.0 / squareness).copysign(coordinate);
    // Half a step off the axes, where the power would magnify a cosine's rounding error.
    let points = arc(1.0, 3.0, 357.0, 59);
    points.map(|[x, y]| [pushed_out(x) * length / 2.0, pushed_out(y) * width / 2.0]).collect()
}
