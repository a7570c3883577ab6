//! A sofa with loose cushions, on tapered legs.

use super::divide;
use crate::shapes::kit::{Model, cushion, pillow, rounded_box, tapered_leg};
use crate::shapes::palette::{LINEN, OCHRE, PALE_TEAL, TEAL, WALNUT};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const SOFA: Design = Design {
    label: "Sofa",
    sliders: &[
        Slider::new("Width", "cm", [85, 215, 280]),
        Slider::new("Depth", "cm", [75, 90, 130]),
        Slider::new("Back height", "cm", [30, 40, 65]),
        Slider::new("Arm height", "cm", [2, 18, 24]),
        Slider::new("Legs", "cm", [3, 10, 22]),
    ],
    build: sofa,
};

fn sofa([width, depth, back_height, arm_height, legs]: Values) -> Model {
    let mut model = Model::default();
    let (side, back, deck) = (width / 2.0, depth / 2.0, legs + 18.0);
    let (inner, seat) = (side - 17.0, deck + 14.0);

    model.add_four(WALNUT, tapered_leg([side - 10.0, back - 10.0, legs + 1.0], 3.2, [0.15 * legs; 2]));
    model.add(TEAL, rounded_box(-inner - 5.0..inner + 5.0, 2.0 - back..back - 2.0, legs + 0.2..deck, 2.5));
    model.add_pair(TEAL, rounded_box(inner..side, -back..back - 0.5, legs..seat + arm_height, 5.5));
    model.add(
        TEAL,
        rounded_box(-inner - 8.0..inner + 8.0, back - 15.0..back, legs + 0.1..seat + back_height - 5.0, 5.0),
    );

    for place in divide(-inner..inner, inner / 31.0) {
        model.add(PALE_TEAL, cushion(place.clone(), -back..back - 14.0, deck - 1.0..seat - 1.0, 4.0, 2.5));
        let upright = cushion(place, 0.0..back_height + 3.0, 0.0..14.0, 5.5, 3.5).about_x(90.0);
        let leaning = upright.warped(|[x, y, z]| [x, y + 8.0 * z / back_height, z]);
        model.add(PALE_TEAL, leaning.at([0.0, back - 17.0, seat - 3.0]));
    }
    let scatter = |turn: f64| pillow(36.0, 34.0, 13.0).about_x(66.0).about_z(turn);
    model.add(OCHRE, scatter(-22.0).at([inner - 21.0, back - 39.0, seat + 14.0]));
    if width > 130.0 {
        model.add(LINEN, scatter(22.0).at([21.0 - inner, back - 39.0, seat + 14.0]));
    }
    model
}
