//! A dining table that can grow into a desk, and a pedestal desk.

use super::drawers::drawers;
use crate::shapes::kit::{Model, board, level, loft, rounded_rectangle, shifted, slab};
use crate::shapes::palette::{OAK, PALE_OAK, SAGE, TEAK, WALNUT};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const TABLE: Design = Design {
    label: "Table",
    sliders: &[
        Slider::new("Drawer pedestals", "%", [0, 0, 100]),
        Slider::new("Modesty panel", "%", [0, 0, 100]),
        Slider::new("Width", "cm", [110, 160, 220]),
        Slider::new("Depth", "cm", [55, 85, 110]),
        Slider::new("Height", "cm", [42, 75, 95]),
    ],
    build: table,
};

/// Its panel is flush with the pedestals, so from behind it passes for a dresser until a view shows the knee hole.
pub(in crate::shapes) const DESK: Design = Design {
    label: "Desk",
    sliders: &[
        Slider::new("Width", "cm", [110, 150, 190]),
        Slider::new("Depth", "cm", [55, 74, 90]),
        Slider::new("Height", "cm", [68, 76, 90]),
        Slider::new("Pedestal width", "cm", [28, 38, 42]),
        Slider::new("Modesty panel", "%", [0, 100, 100]),
    ],
    build: desk,
};

fn table([pedestals, panel, width, depth, height]: Values) -> Model {
    let mut model = Model::default();
    let (side, back, underside) = (width / 2.0 - 5.0, depth / 2.0 - 5.0, height - 3.5);
    let apron = underside - 8.0;
    model.add(PALE_OAK, slab(&rounded_rectangle(width, depth, 3.0), underside..height, 0.9));

    // The legs taper on their inner faces only, so that a pedestal can meet them all the way down.
    let section = |size: f64, z| level(&shifted(rounded_rectangle(size, size, 0.7), [-size / 2.0; 2]), z);
    let leg = loft(&[section(4.0, 0.0), section(6.5, apron - 2.0), section(6.5, underside + 0.5)]);
    model.add_four(OAK, leg.at([side, back, 0.0]));
    model.add_pair(OAK, board(side - 3.0..side - 0.8, 3.0 - back..back - 3.0, apron..underside + 0.5));
    model.add(OAK, board(3.0 - side..side - 3.0, 0.8 - back..3.0 - back, apron..underside + 0.5));

    let reach_down = |percent: f64| apron - (apron - 5.0) * percent / 100.0;
    model.add(OAK, board(3.0 - side..side - 3.0, back - 3.0..back - 0.8, reach_down(panel)..underside + 0.5));
    if pedestals > 0.0 {
        let (bottom, inner, face) = (reach_down(pedestals), side - 0.28 * width, 1.4 - back);
        model.add_pair(OAK, board(inner..side - 1.2, face..back - 1.2, bottom..apron + 1.0));
        let fronts = bottom + 1.0..apron;
        let room = fronts.end - fronts.start;
        if room > 5.0 {
            for x in [inner + 1.0..side - 6.5, 6.5 - side..-inner - 1.0] {
                drawers(&mut model, PALE_OAK, x, face, fronts.clone(), room / 19.0);
            }
        }
    }
    model
}

fn desk([width, depth, height, pedestal, panel]: Values) -> Model {
    let mut model = Model::default();
    let (side, back, underside, plinth) = (width / 2.0 - 2.0, depth / 2.0 - 2.0, height - 3.2, 6.0);
    let (inner, face) = (side - pedestal, 1.5 - back);
    model.add(TEAK, slab(&rounded_rectangle(width, depth, 2.0), underside..height, 0.9));
    let writing_pad = rounded_rectangle(0.45 * width, 0.56 * depth, 2.5);
    model.add(SAGE, slab(&writing_pad, height - 0.2..height + 0.25, 0.15).at([0.0, -0.1 * depth, 0.0]));

    model.add_pair(TEAK, board(inner..side, face..back, plinth..underside + 0.5));
    model.add_pair(WALNUT, board(inner + 1.5..side - 1.5, face + 3.0..back - 1.5, 0.0..plinth + 0.5));
    for x in [inner + 1.5..side - 1.5, 1.5 - side..-inner - 1.5] {
        drawers(&mut model, OAK, x, face, plinth + 1.5..underside - 1.0, 3.0);
    }

    let (knee_hole, tray) = (-inner - 0.5..inner + 0.5, underside - 10.0);
    model.add(TEAK, board(knee_hole.clone(), face + 1.5..back - 2.0, tray..underside + 0.5));
    drawers(&mut model, OAK, 0.5 - inner..inner - 0.5, face + 1.5, tray + 0.8..underside - 1.0, 1.0);
    model.add(OAK, board(knee_hole, back - 2.4..back - 0.4, tray - (tray - plinth) * panel / 100.0..underside + 0.5));
    model
}
