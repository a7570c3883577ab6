//! A flat-panel monitor on a stand, showing hills at dusk.

use crate::shapes::kit::{
    Model, Solid, circle, cylinder, extrude, level, loft, rounded_rectangle, shifted, slab, steps,
};
use crate::shapes::palette::{DENIM, GRAPHITE, LINEN, OCHRE, PALE_TEAL, STEEL, TEAL};
use crate::shapes::{Design, Settings, Slider};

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

fn monitor([width, height, thickness, stand, tilt]: Settings) -> Model {
    let mut model = Model::default();
    // The panel is drawn face up about its hinge, and then stood up.
    let hinge = stand + height / 2.0;
    let mounted = |solid: Solid| solid.at([0.0, 0.0, thickness]).about_x(90.0 - tilt).at([0.0, 0.0, hinge]);
    let shell = |scale: f64, margin: f64, z| {
        level(&rounded_rectangle(scale * width - margin, scale * height - margin, 1.0 + 6.0 * (1.0 - scale)), z)
    };
    let back = [shell(0.5, 0.0, -thickness), shell(0.62, 0.0, 0.3 - thickness), shell(1.0, 0.8, -1.8)];
    let front = [shell(1.0, 0.0, -1.4), shell(1.0, 0.0, -0.2), shell(1.0, 0.4, 0.0)];
    model.add(GRAPHITE, mounted(loft(&[back, front].concat())));

    let (side, top, bottom) = (width / 2.0 - 1.2, height / 2.0 - 1.2, 2.4 - height / 2.0);
    let paint =
        |outline: &[[f64; 2]], coat: f64| mounted(extrude(outline, &[], 0.1 + 0.04 * coat, 0.005).at([0.0, 0.0, -0.1]));
    model.add(LINEN, paint(&[[side, bottom], [side, top], [-side, top], [-side, bottom]], 1.0));
    model.add(OCHRE, paint(&shifted(circle(0.13 * height, 32), [0.4 * side, 0.3 * top]), 2.0));
    for (colour, ridge, phase, coat) in [(DENIM, 0.05, 3.0, 3.0), (PALE_TEAL, -0.25, 0.5, 4.0), (TEAL, -0.55, 4.4, 5.0)]
    {
        let skyline = steps(1.0, -1.0, 24).map(|x| [x * side, top * (ridge + 0.16 * libm::sin(3.4 * x + phase))]);
        model.add(colour, paint(&skyline.chain([[-side, bottom], [side, bottom]]).collect::<Vec<_>>(), coat));
    }

    let foot_y = 3.0 - thickness / 2.0;
    model.add(GRAPHITE, cylinder(2.2, -4.6..4.6).about_y(90.0).at([0.0, 0.8, hinge]));
    let neck = |width, y, z| level(&shifted(rounded_rectangle(width, 2.4, 1.0), [0.0, y]), z);
    model.add(STEEL, loft(&[neck(9.0, 4.0, 0.8), neck(7.0, 1.4, hinge + 0.8)]));
    let foot = rounded_rectangle(0.3 * width + 9.0, 16.0 + thickness, 6.0);
    model.add(STEEL, slab(&foot, 0.0..1.5, 0.6).at([0.0, foot_y - 1.5, 0.0]));
    model
}
