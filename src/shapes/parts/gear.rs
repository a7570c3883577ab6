//! A spur gear with a lightened web, and a keyed hub on one side.

use super::{around, bolt_circle};
use crate::shapes::kit::{Model, Outline, arc, circle, cylinder, extrude, polar};
use crate::shapes::palette::{BRASS, GRAPHITE, STEEL};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const GEAR: Design = Design {
    label: "Spur gear",
    sliders: &[
        Slider::new("Teeth", "", [14, 24, 48]),
        Slider::new("Face width", "mm", [8, 14, 30]),
        Slider::new("Hub length", "mm", [10, 16, 35]),
        Slider::new("Holes", "", [0, 5, 7]),
    ],
    build: gear,
};

const PITCH_RADIUS: f64 = 50.0;

fn gear([teeth, face, hub, holes, _]: Values) -> Model {
    let mut model = Model::default();
    let (module, pitch) = (2.0 * PITCH_RADIUS / teeth.round(), 360.0 / teeth.round());
    // One flank, as [height above the pitch circle in modules, angle from the tooth's middle in pitches].
    let flank = [[-1.15, 0.36], [-0.5, 0.3], [0.0, 0.25], [0.5, 0.185], [0.95, 0.105]];
    let tooth = flank.map(|[up, aside]| [up, -aside]).into_iter().chain(flank.into_iter().rev());
    let outline: Outline = around(teeth)
        .flat_map(|angle| {
            tooth.clone().map(move |[up, aside]| polar(PITCH_RADIUS + up * module, angle + aside * pitch))
        })
        .collect();
    model.add(BRASS, extrude(&outline, &[circle(37.5, 56)], face, 0.4));

    let mut openings = bolt_circle(holes, 26.5, 7.5);
    openings.push(circle(14.0, 20));
    model.add(BRASS, extrude(&circle(38.5, 40), &openings, 0.35 * face, 0.5).at([0.0, 0.0, 0.2 * face]));

    let keyed_bore = arc(8.0, 18.0, 342.0, 24).chain([[10.8, -2.5], [10.8, 2.5]]).collect();
    model.add(STEEL, extrude(&circle(15.5, 40), &[keyed_bore], face + hub, 0.6));
    model.add(GRAPHITE, cylinder(3.0, 13.0..19.0).about_x(90.0).at([0.0, 0.0, face + hub / 2.0]));
    model
}
