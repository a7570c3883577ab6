//! A ribbed angle bracket that carries a bearing. Like a T-LESS model, it has no colour.

use super::hole;
use crate::shapes::kit::{Model, arc, circle, extrude, fillet, rounded_rectangle, shifted, tube};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const BRACKET: Design = Design {
    label: "Angle bracket",
    sliders: &[
        Slider::new("Width", "mm", [50, 64, 90]),
        Slider::new("Foot", "mm", [45, 62, 100]),
        Slider::new("Height", "mm", [46, 52, 90]),
        Slider::new("Thickness", "mm", [4, 7, 10]),
        Slider::new("Bore", "mm", [10, 22, 28]),
    ],
    build: bracket,
};

fn bracket([width, foot, height, thickness, bore]: Values) -> Model {
    let (side, bore) = (width / 2.0, bore / 2.0);
    let sole = fillet(&[[-side, 0.0], [-side, -foot], [side, -foot], [side, 0.0]], 9.0);
    let slot = shifted(rounded_rectangle(8.0, 0.4 * foot, 4.0), [16.0 - side, -0.63 * foot]);
    let holes = [slot, hole(4.5, [side - 15.0, 11.0 - foot]), hole(2.5, [side - 15.0, -0.45 * foot])];

    let crown = bore + 9.0;
    let mut upright = vec![[-side, 0.0], [side, 0.0], [side, thickness + 8.0]];
    upright.extend(shifted(arc(crown, 15.0, 165.0, 16).collect(), [0.0, height]));
    upright.push([-side, thickness + 8.0]);
    let seat = shifted(circle(bore + 1.0, 32), [0.0, height]);
    let pin_hole = hole(2.5, [side - 15.0, thickness + 9.0]);

    let rib = [
        [0.0, 0.0],
        [0.7 * foot, 0.0],
        [0.7 * foot, thickness],
        [thickness, height - bore - 3.0],
        [0.0, height - bore - 3.0],
    ];
    let rib = extrude(&rib, &[], thickness, 0.6).at([0.5, 0.5, -thickness / 2.0]);
    Model::colourless([
        extrude(&sole, &holes, thickness, 0.6),
        extrude(&upright, &[seat, pin_hole], thickness, 0.6).about_x(90.0).at([0.0, 0.8, 0.0]),
        tube(bore..bore + 6.0, -2.0..thickness + 8.0).about_x(90.0).at([0.0, 0.0, height]),
        rib.about_x(90.0).about_z(-90.0),
    ])
}
