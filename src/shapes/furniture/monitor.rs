//! A flat-panel monitor on a stand, showing hills at dusk.

use crate::shapes::kit::{
    Model, Solid, circle, cylinder, extrude, fillet, level, loft, rounded_rectangle, shifted, slab, steps,
};
use crate::shapes::palette::{DENIM, GRAPHITE, LINEN, OCHRE, PALE_TEAL, SLATE, STEEL, TEAL};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const MONITOR: Design = Design {
    label: "Monitor",
    sliders: &[
        Slider::new("Width", "cm", [34, 54, 85]),
        Slider::new("Height", "cm", [26, 35, 50]),
        Slider::new("Thickness", "cm", [3, 5, 20]),
        Slider::new("Stand", "cm", [4, 9, 22]),
        Slider::new("Tilt", "°", [-5, 5, 20]),
    ],
    build: monitor,
};

fn monitor([width, height, thickness, stand, tilt]: Values) -> Model {
    let mut model = Model::default();
    // The panel is drawn face up about its hinge, and then stood up.
    let hinge = stand + height / 2.0;
    let mounted = |solid: Solid| solid.at([0.0, 0.0, thickness]).about_x(90.0 - tilt).at([0.0, 0.0, hinge]);
    model.add(SLATE, mounted(slab(&rounded_rectangle(width, height, 1.0), -1.8..0.0, 0.3)));
    let housing = |[inwards, z]: [f64; 2]| {
        level(&rounded_rectangle(0.8 * width - 2.0 * inwards, 0.76 * height - 2.0 * inwards, 3.0), z)
    };
    let slope = fillet(&[[5.0, -thickness], [0.15 * thickness, -thickness], [0.0, -1.0]], 1.0);
    model.add(STEEL, mounted(loft(&slope.into_iter().map(housing).collect::<Vec<_>>())));

    let (side, top, bottom) = (width / 2.0 - 1.2, height / 2.0 - 1.2, 2.4 - height / 2.0);
    // The picture is cut from thin plates, each coat standing just proud of the last.
    let paint = |outline: &[[f64; 2]], coat: f64| {
        mounted(extrude(outline, &[], 0.1 + 0.025 * coat, 0.005).at([0.0, 0.0, -0.1]))
    };
    model.add(GRAPHITE, paint(&rounded_rectangle(width - 0.7, height - 0.7, 0.7), 1.0));
    model.add(LINEN, paint(&[[side, bottom], [side, top], [-side, top], [-side, bottom]], 2.0));
    model.add(OCHRE, paint(&shifted(circle(0.13 * height, 32), [0.4 * side, 0.3 * top]), 3.0));
    for (colour, ridge, phase, coat) in [(DENIM, 0.05, 3.0, 4.0), (PALE_TEAL, -0.25, 0.5, 5.0), (TEAL, -0.55, 4.4, 6.0)]
    {
        let skyline = steps(1.0, -1.0, 24).map(|x| [x * side, top * (ridge + 0.16 * libm::sin(3.4 * x + phase))]);
        model.add(colour, paint(&skyline.chain([[-side, bottom], [side, bottom]]).collect::<Vec<_>>(), coat));
    }

    model.add(GRAPHITE, cylinder(2.2, -4.6..4.6).about_y(90.0).at([0.0, 0.8, hinge]));
    let neck = |width, y, z| level(&shifted(rounded_rectangle(width, 2.4, 1.0), [0.0, y]), z);
    model.add(SLATE, loft(&[neck(9.0, 4.0, 0.8), neck(7.0, 1.4, hinge + 0.8)]));
    let foot = rounded_rectangle(0.3 * width + 9.0, 16.0 + thickness, 6.0);
    model.add(SLATE, slab(&foot, 0.0..1.5, 0.6).at([0.0, 1.5 - thickness / 2.0, 0.0]));
    model
}
