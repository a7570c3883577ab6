//! A made bed with a padded headboard.

use super::divide;
use crate::shapes::kit::{Model, board, cushion, pillow, rounded_box, tapered_leg};
use crate::shapes::palette::{DENIM, LINEN, OATMEAL, OCHRE, PORCELAIN, TEAK, WALNUT};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const BED: Design = Design {
    label: "Bed",
    sliders: &[
        Slider::new("Width", "cm", [90, 160, 200]),
        Slider::new("Length", "cm", [160, 205, 220]),
        Slider::new("Headboard", "cm", [25, 58, 95]),
        Slider::new("Footboard", "cm", [0, 0, 50]),
        Slider::new("Legs", "cm", [4, 14, 35]),
    ],
    build: bed,
};

fn bed([width, length, headboard, footboard, legs]: Values) -> Model {
    let mut model = Model::default();
    let (side, head, frame) = (width / 2.0, length / 2.0, legs + 17.0);
    let top = frame + 20.0;

    model.add_four(WALNUT, tapered_leg([side - 5.0, head - 5.0, legs + 1.0], 4.0, [0.1 * legs; 2]));
    model.add(TEAK, board(-side - 4.5..side + 4.5, -head - 4.0..head + 4.0, legs..frame));
    let across = -side - 6.0..side + 6.0;
    model.add(TEAK, rounded_box(across.clone(), -head - 7.5..-head - 3.0, legs - 0.5..frame + 1.0 + footboard, 1.5));
    model.add(TEAK, rounded_box(across, head + 3.0..head + 8.0, legs - 0.5..top + headboard, 1.8));
    for channel in divide(-side..side, width / 32.0) {
        let pad = cushion(channel, frame..top + headboard - 6.0, 0.0..5.0, 2.4, 2.0);
        model.add(OATMEAL, pad.about_x(90.0).at([0.0, head + 4.5, 0.0]));
    }

    model.add(PORCELAIN, rounded_box(-side..side, -head..head, frame - 4.0..top, 6.0));
    // Each layer of bedding is a box a little larger than the one that it covers.
    let layer =
        |y, grown: f64, hem: f64| rounded_box(-side - grown..side + grown, y, frame + hem..top + 1.5 * grown, 7.0);
    model.add(DENIM, layer(-head - 2.0..head - 62.0, 2.0, -3.0));
    model.add(LINEN, layer(head - 84.0..head - 54.0, 3.2, -2.0));
    model.add(OCHRE, layer(14.0 - head..14.0 - head + 0.22 * length, 2.8, -4.0));
    for place in divide(-side..side, (width / 80.0).min(2.0)) {
        let resting = pillow((place.end - place.start - 8.0).min(74.0), 46.0, 17.0).about_x(22.0);
        model.add(LINEN, resting.at([place.start.midpoint(place.end), head - 23.0, top + 8.5]));
    }
    model
}
