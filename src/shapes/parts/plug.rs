//! The housing of a panel plug: a keyed shroud around brass pins, with mounting ears and a cable gland.

use super::hole;
use crate::shapes::kit::{Model, board, cylinder, extrude, fillet_loop, inset, lathe, rounded_box, rounded_rectangle};
use crate::shapes::kit::{steps, tube};
use crate::shapes::palette::{BRASS, DENIM, GRAPHITE, LINEN};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const PLUG: Design = Design {
    label: "Plug housing",
    sliders: &[
        Slider::new("Pins a row", "", [2, 4, 7]),
        Slider::new("Depth", "mm", [26, 32, 44]),
        Slider::new("Body", "mm", [20, 24, 45]),
        Slider::new("Shroud", "mm", [6, 13, 24]),
    ],
    build: plug,
};

fn plug([pins, depth, body, shroud, _]: Values) -> Model {
    let mut model = Model::default();
    let (last_pin, back) = (4.5 * (pins.round() - 1.0), depth / 2.0);
    let (side, deck) = (last_pin + 12.0, body + 3.0);
    model.add(LINEN, rounded_box(-side..side, -back..back, 0.0..body + 2.0, 3.5));
    for x in steps(-last_pin, last_pin, 2 * pins.round() as usize - 2) {
        model.add(LINEN, board(x - 1.0..x + 1.0, -back - 1.3..1.0 - back, 4.0..body + 0.5));
    }
    let ears = [-1.0, 1.0].map(|hand| hole(2.8, [hand * (side + 6.0), 0.0]));
    model.add(
        LINEN,
        extrude(&rounded_rectangle(2.0 * side + 25.0, depth + 5.0, 9.0), &ears, 3.0, 0.5).at([0.0, 0.0, body]),
    );

    // The shroud is narrower at the front, so that its socket fits one way only.
    let (x, y) = (side - 1.0, back - 1.0);
    let keyed = fillet_loop(&[[x, y], [-x, y], [4.0 - x, -y], [x - 4.0, -y]], 5.5);
    model.add(DENIM, extrude(&keyed, &[inset(&keyed, 2.0)], shroud + 0.5, 0.4).at([0.0, 0.0, deck - 0.5]));
    let tip = 0.8 * shroud;
    let pin = lathe(&[[2.6, -0.5], [2.6, 1.2], [1.5, 1.3], [1.5, tip - 1.0], [1.2, tip - 0.3], [0.6, tip]], 12);
    for x in steps(-last_pin, last_pin, pins.round() as usize - 1) {
        for y in [-0.16 * depth, 0.16 * depth] {
            model.add(BRASS, pin.clone().at([x, y, deck]));
        }
    }

    let middle = [0.0, 0.0, body / 2.0];
    model.add(GRAPHITE, tube(4.0..6.0, side - 1.0..side + 19.0).about_y(90.0).at(middle));
    for ridge in steps(side + 1.0, side + 13.0, 3) {
        model.add(GRAPHITE, tube(5.0..8.0, ridge - 1.2..ridge + 1.2).about_y(90.0).at(middle));
    }
    model.add(BRASS, cylinder(3.0, back - 1.0..back + 2.0).about_x(-90.0).at([-last_pin, 0.0, body / 2.0]));
    model
}
