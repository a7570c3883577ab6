//! A close-coupled toilet with a wooden seat and a lid that opens.

use crate::shapes::kit::{Model, Outline, circle, cylinder, fillet, inset, level, loft, loft_loop};
use crate::shapes::kit::{rounded_rectangle, shifted, slab};
use crate::shapes::palette::{BRASS, OAK, PALE_OAK, PORCELAIN};
use crate::shapes::{Design, Slider, Values};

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

fn toilet([lid, length, rim, tank_height, tank_width]: Values) -> Model {
    let mut model = Model::default();
    // The profiles are [half width, height]. The outside runs back under the tank, and the seat's hinge is at Y = 0.
    let outside = [[12.5, 0.0], [11.0, 0.3 * rim], [18.0, 0.72 * rim], [18.5, rim], [17.0, rim]];
    let inside = [[14.5, rim], [13.5, rim], [12.5, 0.74 * rim], [6.0, 0.57 * rim], [3.0, 0.56 * rim]];
    let front = |half_width: f64| length - 1.4 * (BOWL_WIDTH / 2.0 - half_width);
    let body = |[half_width, z]: [f64; 2]| level(&egg(half_width, -front(half_width), 0.5 * half_width + 12.0), z);
    let basin =
        |[half_width, z]: [f64; 2]| level(&egg(half_width, -front(half_width), half_width - BOWL_WIDTH / 2.0), z);
    let rings = fillet(&outside, 9.0).into_iter().map(body).chain(fillet(&inside, 6.0).into_iter().map(basin));
    model.add(PORCELAIN, loft(&rings.collect::<Vec<_>>()));

    let (tank, tank_top) = ([0.0, 12.5], rim + tank_height);
    let section = |grown: f64| shifted(rounded_rectangle(tank_width + 2.0 * grown, 18.0 + grown, 4.5), tank);
    let wall = fillet(&[[-6.0, rim - 0.5], [-2.5, rim], [0.0, tank_top - 2.0]], 2.0);
    model.add(PORCELAIN, loft(&wall.iter().map(|&[grown, z]| level(&section(grown), z)).collect::<Vec<_>>()));
    model.add(PORCELAIN, slab(&section(1.2), tank_top - 3.0..tank_top, 1.2));
    model.add(BRASS, cylinder(2.6, tank_top - 0.5..tank_top + 0.6).at([tank[0], tank[1], 0.0]));

    let seat = egg(BOWL_WIDTH / 2.0 + 0.3, -length - 0.3, 0.0);
    let seat_profile = fillet(&[[3.0, -0.1], [0.0, -0.1], [0.0, 2.0], [6.5, 2.0], [6.5, -0.1], [4.0, -0.1]], 1.0);
    let seat_rings: Vec<_> = seat_profile.iter().map(|&[inwards, z]| level(&inset(&seat, inwards), rim + z)).collect();
    model.add(OAK, loft_loop(&seat_rings));
    let hinge = [0.0, 0.0, rim + 2.1];
    model.add(PALE_OAK, slab(&seat, 0.0..1.8, 0.8).about_x(-lid).at(hinge));
    model.add_pair(BRASS, cylinder(1.5, 3.0..8.0).about_y(90.0).at(hinge));
    model.add_pair(BRASS, cylinder(1.3, rim - 0.5..rim + 2.0).at([5.5, 0.0, 0.0]));
    model
}

/// An oval between two values of Y, round at the front and squarer at the back.
fn egg(half_width: f64, front: f64, back: f64) -> Outline {
    let widest = front + (1.4 * half_width).min(0.58 * (back - front));
    let point = |[x, y]: [f64; 2]| {
        let (fullness, reach) =
            if y > 0.0 { (1.0 + 0.55 * x * x * y * y, back - widest) } else { (1.0, widest - front) };
        [x * fullness * half_width, widest + y * fullness * reach]
    };
    circle(1.0, 40).into_iter().map(point).collect()
}
