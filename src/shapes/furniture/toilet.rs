//! A close-coupled toilet with a wooden seat and a lid that opens.

use crate::shapes::kit::{Model, Outline, circle, cylinder, fillet, inset, level, loft, loft_loop};
use crate::shapes::kit::{rounded_box, rounded_rectangle, shifted, slab};
use crate::shapes::palette::{BRASS, OAK, PALE_OAK, PORCELAIN};
use crate::shapes::{Design, Settings, Slider};

pub(in crate::shapes) const TOILET: Design = Design {
    label: "Toilet",
    sliders: &[
        Slider::new("Lid", "°", [0, 90, 90]),
        Slider::new("Bowl length", "cm", [42, 47, 56]),
        Slider::new("Seat height", "cm", [34, 40, 50]),
        Slider::new("Tank height", "cm", [18, 38, 55]),
        Slider::new("Tank width", "cm", [32, 44, 54]),
    ],
    build: toilet,
};

const BOWL_WIDTH: f64 = 37.0;

fn toilet([lid, length, rim, tank_height, tank_width]: Settings) -> Model {
    let mut model = Model::default();
    // Up the outside, over the rim and down the inside, as [half width, height]. The bowl's back is at Y = 0.
    let outside = [[12.5, 0.0], [10.0, 0.3 * rim], [17.5, 0.68 * rim], [18.5, rim]];
    let inside = [[14.0, rim], [13.0, 0.74 * rim], [6.0, 0.55 * rim], [3.0, 0.54 * rim]];
    let ring = |&[half_width, z]: &[f64; 2]| {
        let shrink = BOWL_WIDTH - 2.0 * half_width;
        level(&shifted(egg(2.0 * half_width, length - shrink), [0.0, -0.4 * shrink]), z)
    };
    let profile = [fillet(&outside, 9.0), fillet(&inside, 6.0)].concat();
    model.add(PORCELAIN, loft(&profile.iter().map(ring).collect::<Vec<_>>()));
    model.add(PORCELAIN, slab(&shifted(rounded_rectangle(19.0, 30.0, 6.0), [0.0, 2.0]), 0.0..0.5 * rim, 1.0));
    model.add(PORCELAIN, rounded_box(-9.4..9.4, -5.0..16.9, 0.3 * rim..rim - 4.0, 5.0));
    model.add(PORCELAIN, rounded_box(-15.0..15.0, -4.0..21.0, rim - 8.0..rim - 0.1, 3.0));

    let (tank, tank_top) = ([0.0, 13.0], rim + tank_height);
    let section = |grown: f64| shifted(rounded_rectangle(tank_width + 2.0 * grown, 18.0 + grown, 4.5), tank);
    let wall = fillet(&[[-6.0, rim - 1.0], [-2.0, rim - 0.5], [0.0, tank_top - 2.0]], 2.0);
    model.add(PORCELAIN, loft(&wall.iter().map(|&[grown, z]| level(&section(grown), z)).collect::<Vec<_>>()));
    model.add(PORCELAIN, slab(&section(1.2), tank_top - 3.0..tank_top, 1.2));
    model.add(BRASS, cylinder(2.6, tank_top - 0.5..tank_top + 0.6).at([tank[0], tank[1], 0.0]));

    let seat = egg(BOWL_WIDTH + 0.6, length + 0.3);
    let seat_profile = fillet(&[[3.0, -0.1], [0.0, -0.1], [0.0, 2.0], [6.5, 2.0], [6.5, -0.1], [4.0, -0.1]], 1.0);
    let seat_rings: Vec<_> = seat_profile.iter().map(|&[inwards, z]| level(&inset(&seat, inwards), rim + z)).collect();
    model.add(OAK, loft_loop(&seat_rings));
    let hinge = [0.0, 0.0, rim + 2.1];
    model.add(PALE_OAK, slab(&seat, 0.0..1.8, 0.8).about_x(-lid).at(hinge));
    model.add_pair(BRASS, cylinder(1.5, 3.0..8.0).about_y(90.0).at(hinge));
    model.add_pair(BRASS, cylinder(1.3, rim - 0.5..rim + 2.0).at([5.5, 0.0, 0.0]));
    model
}

/// An oval that runs forwards from Y = 0, and is squarer at the back.
fn egg(width: f64, length: f64) -> Outline {
    let point = |[x, y]: [f64; 2]| {
        let fullness = if y > 0.0 { 1.0 + 0.3 * x * x * y * y * 2.0 } else { 1.0 };
        [x * fullness * width / 2.0, length * (y * fullness * if y > 0.0 { 0.42 } else { 0.58 } - 0.42)]
    };
    circle(1.0, 40).into_iter().map(point).collect()
}
