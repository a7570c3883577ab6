//! A flange, a flanged elbow and a valve.

use super::{around, bolt_circle};
use crate::shapes::kit::{Model, Solid, circle, cylinder, extrude, fillet, lathe, lathe_loop, loft_loop, polar};
use crate::shapes::kit::{rounded_rectangle, shifted, steps, sweep, tube};
use crate::shapes::palette::{BRASS, COPPER, GRAPHITE, RED_ENAMEL, STEEL};
use crate::shapes::{Design, Slider, Values};

pub(in crate::shapes) const FLANGE: Design = Design {
    label: "Flange",
    sliders: &[
        Slider::new("Bore", "mm", [20, 40, 70]),
        Slider::new("Neck", "mm", [20, 34, 70]),
        Slider::new("Thickness", "mm", [6, 12, 22]),
        Slider::new("Bolt holes", "", [3, 6, 10]),
    ],
    build: flange,
};

pub(in crate::shapes) const ELBOW: Design = Design {
    label: "Pipe elbow",
    sliders: &[
        Slider::new("Angle", "°", [30, 90, 135]),
        Slider::new("Bore", "mm", [20, 34, 50]),
        Slider::new("Bend radius", "mm", [50, 56, 100]),
        Slider::new("Bolt holes", "", [3, 6, 8]),
    ],
    build: elbow,
};

pub(in crate::shapes) const VALVE: Design = Design {
    label: "Valve",
    sliders: &[
        Slider::new("Length", "mm", [76, 90, 130]),
        Slider::new("Bore", "mm", [16, 24, 32]),
        Slider::new("Stem", "mm", [10, 20, 50]),
        Slider::new("Wheel", "mm", [45, 70, 100]),
        Slider::new("Spokes", "", [3, 5, 7]),
    ],
    build: valve,
};

/// A round plate with a bolt circle, to go round a pipe of the given outer radius.
fn bolted_plate(pipe: f64, rim: f64, thickness: f64, bolts: f64) -> Solid {
    let mut holes = bolt_circle(bolts, pipe + 0.62 * rim, 0.18 * rim);
    holes.push(circle(pipe - 1.5, 32));
    extrude(&circle(pipe + rim, 56), &holes, thickness, 0.8)
}

/// A hexagon for a spanner, `radius` to its corners, with a hole through it.
fn nut(radius: f64, bore: f64, height: f64) -> Solid {
    extrude(&circle(radius, 6), &[circle(bore, 24)], height, 0.05 * radius)
}

fn flange([bore, neck, thickness, bolts, _]: Values) -> Model {
    let mut model = Model::default();
    let (bore, top) = (bore / 2.0, thickness + neck);
    let pipe = bore + 5.0;
    model.add(STEEL, bolted_plate(pipe, 32.0, thickness, bolts));
    let raised_face = [[bore, -2.5], [pipe + 10.0, -2.5], [pipe + 11.0, 0.5]];
    let hub = fillet(
        &[[pipe + 11.0, thickness - 0.2], [pipe + 6.0, thickness + 0.2], [pipe, top - 0.4 * neck], [pipe, top - 2.0]],
        4.0,
    );
    model.add(
        STEEL,
        lathe_loop(&[&raised_face[..], &hub, &[[pipe - 2.0, top], [bore + 1.0, top], [bore, top - 1.0]]].concat()),
    );

    let tapping = |solid: Solid| solid.about_x(90.0).at([0.0, 0.0, thickness + 0.55 * neck]);
    model.add(BRASS, tapping(nut(7.0, 2.5, 9.0).at([0.0, 0.0, pipe - 2.0])));
    model.add(BRASS, tapping(tube(2.2..4.2, pipe..pipe + 15.0)));
    model
}

fn elbow([angle, bore, bend, bolts, _]: Values) -> Model {
    let mut model = Model::default();
    let (bore, straight) = (bore / 2.0, 16.0);
    let pipe = bore + 3.5;
    // Carries a solid that stands at the start of the bend round to an angle.
    let carried = |solid: Solid, degrees: f64| solid.at([-bend, 0.0, 0.0]).about_y(degrees).at([bend, 0.0, 0.0]);
    let ring = |radius: f64, degrees: f64| {
        let [cos, sin] = polar(1.0, degrees);
        circle(radius, 40).iter().map(|&[x, y]| [bend + (x - bend) * cos, y, (bend - x) * sin]).collect()
    };
    let outside = steps(0.0, angle, 16).map(|degrees| ring(pipe, degrees));
    let inside = steps(angle, 0.0, 16).map(|degrees| ring(bore, degrees));
    model.add(COPPER, loft_loop(&outside.chain(inside).collect::<Vec<_>>()));

    model.add(COPPER, tube(bore..pipe + 2.5, -straight - 1.5..0.0));
    let corner = pipe + 8.0;
    let mut holes = bolt_circle(4.0, corner * std::f64::consts::SQRT_2, 4.0);
    holes.push(circle(pipe, 32));
    let side = 2.0 * corner + 18.0;
    model.add(STEEL, extrude(&rounded_rectangle(side, side, 9.0), &holes, 8.0, 0.8).at([0.0, 0.0, -straight]));
    model.add(COPPER, carried(tube(bore..pipe + 2.5, 0.0..straight + 1.5), angle));
    model.add(STEEL, carried(bolted_plate(pipe + 1.5, 18.0, 8.0, bolts).at([0.0, 0.0, straight - 8.0]), angle));

    let bleeder = |solid: Solid| carried(solid.about_y(-90.0), angle / 2.0);
    model.add(COPPER, bleeder(cylinder(7.5, pipe - 3.0..pipe + 3.0)));
    model.add(BRASS, bleeder(nut(6.0, 2.0, 6.0).at([0.0, 0.0, pipe + 2.5])));
    model
}

fn valve([length, bore, stem, wheel, spokes]: Values) -> Model {
    let mut model = Model::default();
    let (end, bore, wheel) = (length / 2.0, bore / 2.0, wheel / 2.0);
    let (pipe, belly) = (bore + 4.0, bore + 12.0);
    let swell = [[pipe, -end], [pipe, -22.0], [belly, -9.0], [belly, 9.0], [pipe, 22.0], [pipe, end]];
    model.add(BRASS, lathe_loop(&[fillet(&swell, 9.0), vec![[bore, end], [bore, -end]]].concat()).about_y(90.0));
    model.add(BRASS, nut(pipe + 6.5, pipe - 1.0, 13.0).at([0.0, 0.0, -end + 1.0]).about_y(90.0));
    model.add(BRASS, bolted_plate(pipe, 14.0, 6.0, 4.0).at([0.0, 0.0, end - 7.0]).about_y(90.0));
    model.add(GRAPHITE, nut(5.5, 2.0, 7.0).at([0.0, 0.0, belly - 3.0]).about_x(90.0));

    let (bonnet, hub) = (belly + 6.0, belly + 26.0 + stem);
    model.add(BRASS, cylinder(12.0, bore + 1.0..bonnet + 0.5));
    model.add(BRASS, nut(16.0, 6.0, 7.0).at([0.0, 0.0, bonnet]));
    model.add(BRASS, lathe(&fillet(&[[11.5, bonnet + 6.0], [7.0, bonnet + 11.0], [7.0, bonnet + 17.0]], 3.0), 24));
    model.add(BRASS, nut(9.5, 3.0, 6.0).at([0.0, 0.0, bonnet + 15.0]));
    model.add(STEEL, cylinder(3.2, bonnet..hub + 8.0));
    model.add(STEEL, nut(5.5, 3.0, 3.5).at([0.0, 0.0, hub + 3.0]));

    model.add(RED_ENAMEL, cylinder(7.5, hub - 4.0..hub + 3.5));
    model.add(RED_ENAMEL, lathe_loop(&shifted(circle(3.8, 12), [wheel, hub + 5.0])));
    let spoke = sweep(&fillet(&[[4.0, hub], [0.55 * wheel, hub], [wheel, hub + 5.0]], 6.0), 2.4);
    around(spokes).for_each(|angle| model.add(RED_ENAMEL, spoke.clone().about_z(angle)));
    model
}
