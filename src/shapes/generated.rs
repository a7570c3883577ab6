//! An endless supply of industrial-looking parts, in families whose members look alike. The detector is pre-trained
//! on them, and they are the distractors in its scenes.

use super::kit::{Model, Outline, Solid, arc, circle, extrude, fillet_loop, lathe, lathe_loop, polar};
use super::kit::{rounded_rectangle, shifted};
use crate::geometry::{Mesh, Rgb};
use crate::random::{Generator, generator};
use rand::{RngExt, SeedableRng};
use std::ops::Range;

/// How often a member departs from one of its family's choices.
const DEPARTURE: f64 = 0.16;

/// A member of a family of parts, between about 50 and 160 mm across. One family in five has several colours.
pub fn generated_part(family: u64, member: u64) -> Mesh {
    let mut dice = Dice {
        family: generator(family, "family"),
        member: generator(family.wrapping_mul(1009).wrapping_add(member), "member"),
    };
    let kind = dice.family.random_range(0..20_u32);
    // Sprawling parts need more pixels, and are more often painted.
    let (painted, smallest) = if kind < 15 { (0.1, 0.05) } else { (0.5, 0.085) };
    let paints: Option<[Rgb; 3]> = dice.family.random_bool(painted).then(|| [(); 3].map(|()| paint(&mut dice.family)));
    let diameter = smallest * libm::pow(0.15 / smallest, dice.family.random()) * dice.member.random_range(0.92..1.08);
    let solids = match kind {
        0..5 => turned(&mut dice),
        5..13 => housing(&mut dice),
        13..15 => terminal_row(&mut dice),
        15..17 => stand(&mut dice),
        _ => assembly(&mut dice),
    };
    let mut model = Model::default();
    if let Some(paints) = paints {
        solids.into_iter().for_each(|solid| model.add(paints[dice.family.random_range(0..3_u32) as usize], solid));
    } else {
        model = Model::colourless(solids);
    }
    let mesh = model.into_mesh(1.0, 0.0);
    mesh.scaled(diameter / 2.0 / mesh.radius())
}

fn paint(random: &mut Generator) -> Rgb {
    let grey = random.random_range(70..220);
    [(); 3].map(|()| (grey + random.random_range(-60..60_i32)).clamp(20, 245) as u8)
}

/// Draws what the family draws, except now and then.
struct Dice {
    family: Generator,
    member: Generator,
}

impl Dice {
    fn between(&mut self, range: Range<f64>) -> f64 {
        let (usual, own): (f64, f64) = (self.family.random(), self.member.random());
        let share = if self.member.random_bool(DEPARTURE) { own } else { usual };
        range.start + share * (range.end - range.start)
    }

    fn count(&mut self, range: Range<u32>) -> u32 {
        self.between(range.start.into()..range.end.into()) as u32
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.between(0.0..1.0) < probability
    }

    /// Dice for one feature, so that a departure within it leaves the features after it as the family has them.
    fn fork(&mut self) -> Self {
        Self { family: Generator::from_rng(&mut self.family), member: Generator::from_rng(&mut self.member) }
    }
}

/// A body of revolution with steps, cones and grooves, bored from both ends, like a bush or a lamp holder.
fn turned(dice: &mut Dice) -> Vec<Solid> {
    let (height, sections) = (dice.between(0.7..4.2), dice.count(1..5));
    let (mut profile, mut least) = (Vec::new(), 1.0_f64);
    let mut outside = dice.fork();
    let mut z = 0.0;
    for section in 1..=sections {
        let even = f64::from(section) + if section < sections { outside.between(-0.45..0.45) } else { 0.0 };
        let (end, radius) = (height * even / f64::from(sections), outside.between(0.55..1.15).min(1.0));
        let end_radius = radius * outside.between(0.6..1.8).min(1.0);
        let grooves = outside.count(0..16).saturating_sub(11);
        profile.push([radius, z]);
        for groove in 0..2 * grooves {
            let share = f64::from(groove + 1) / f64::from(2 * grooves + 1);
            let depth = if groove % 2 == 0 { 0.07 } else { 0.0 };
            profile.push([radius + share * (end_radius - radius) - depth, z + share * (end - z)]);
        }
        profile.push([end_radius, end - 0.02]);
        (z, least) = (end, least.min(end_radius - 0.07));
    }
    let (foot, head) = (profile[0][0], profile[profile.len() - 1][0]);
    let bore = least * dice.between(-0.3..0.7).max(0.001);
    let [top, bottom] = [head, foot].map(|rim| (rim * dice.between(0.3..0.92)).min(least).max(bore));
    let [sunk, raised] = [0.7, 0.28].map(|most| height * dice.between(-0.3 * most..most).max(0.0));
    profile.extend([[top, height], [top, height - sunk], [bore, height - sunk]]);
    profile.extend([[bore, raised], [bottom, raised], [bottom, 0.0]]);
    let mut solids = vec![lathe_loop(&profile)];
    let mut extras = dice.fork();
    for _ in 0..dice.count(0..3) {
        solids.extend(fittings(&mut extras.fork(), [0.75 * head; 2], height));
    }
    solids
}

/// Up to three tiers, each solid, hollow or drilled, with fittings: a socket, a junction box, a cover.
fn housing(dice: &mut Dice) -> Vec<Solid> {
    let half = [dice.between(0.8..2.4).max(1.0), 1.0];
    let (height, tiers) = (dice.between(0.5..2.2), dice.count(1..4));
    let (mut solids, mut z) = (Vec::new(), 0.0);
    let mut stack = dice.fork();
    for tier in 0..tiers {
        let mut dice = stack.fork();
        let shrink = [(); 2].map(|()| dice.between(0.45..1.5).min(1.0));
        let own = if tier == 0 { half } else { [half[0] * shrink[0], half[1] * shrink[1]] };
        let thickness = height / f64::from(tiers) * dice.between(0.4..1.6);
        let shift = dice.between(-2.0..1.0).max(0.0) * (half[0] - own[0]);
        solids.extend(block(&mut dice, own, thickness).into_iter().map(|solid| solid.at([shift, 0.0, z])));
        z += thickness;
    }
    let mut extras = dice.fork();
    for _ in 0..dice.count(0..4) {
        solids.extend(fittings(&mut extras.fork(), half, z));
    }
    solids
}

/// One unit repeated along a rail, like a terminal block.
fn terminal_row(dice: &mut Dice) -> Vec<Solid> {
    let (half, height) = ([dice.between(0.35..1.0), 1.0], dice.between(0.7..2.4));
    let mut unit = block(&mut dice.fork(), half, height);
    unit.extend(fittings(&mut dice.fork(), half, height));
    let (count, pitch) = (dice.count(2..5), 2.0 * half[0] * dice.between(0.9..1.3));
    let length = pitch * f64::from(count - 1) / 2.0;
    let rail = rounded_rectangle(2.0 * (length + half[0] * dice.between(0.5..2.0)), dice.between(0.8..2.2), 0.1);
    let mut solids = vec![extrude(&rail, &[], height * dice.between(0.15..0.8), 0.02).at([0.0, 0.0, -0.03])];
    for place in 0..count {
        solids.extend(unit.iter().map(|solid| solid.clone().at([pitch * f64::from(place) - length, 0.0, 0.0])));
    }
    solids
}

/// A plate on legs or with an upright, like a bracket.
fn stand(dice: &mut Dice) -> Vec<Solid> {
    let (half, thickness) = ([dice.between(0.6..2.0).max(1.0), 1.0], dice.between(0.08..0.4));
    let mut solids = block(&mut dice.fork(), half, thickness);
    let (rise, drop, leg) = (dice.between(-0.6..1.4), dice.between(-0.6..2.6), dice.between(0.05..0.2));
    let upright = block(&mut dice.fork(), [half[0], rise.max(0.3)], thickness);
    if rise > 0.2 {
        solids.extend(upright.into_iter().map(|solid| solid.about_x(90.0).at([0.0, 1.0, rise.max(0.3)])));
    }
    if drop > 0.2 {
        let places = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
        solids
            .extend(places.map(|[x, y]| lathe(&[[leg, -drop], [leg, 0.0]], 10).at([0.8 * x * half[0], 0.8 * y, 0.0])));
    }
    solids.extend(fittings(&mut dice.fork(), half, thickness));
    solids
}

/// A core with arms that end in wheels, flanges, knobs or blocks, like a valve, a lever or a pipe fitting.
fn assembly(dice: &mut Dice) -> Vec<Solid> {
    let (half, height) = ([dice.between(0.4..1.0); 2], dice.between(0.4..1.8));
    let core = block(&mut dice.fork(), half, height);
    let mut solids: Vec<Solid> = core.into_iter().map(|solid| solid.at([0.0, 0.0, -height / 2.0])).collect();
    let mut arms = dice.fork();
    for _ in 0..dice.count(1..5) {
        let mut dice = arms.fork();
        let (length, thickness, width) = (dice.between(0.8..2.0), dice.between(0.08..0.5), dice.between(0.4..1.2));
        let (tilt, turn) = ([0.0, 0.0, 45.0, 90.0, 90.0, 90.0, 180.0][dice.count(0..7) as usize], dice.count(0..4));
        let depth = dice.between(0.1..0.7);
        let end = match dice.count(0..6) {
            0 => {
                let spoke = extrude(&rounded_rectangle(2.0 * width, 0.14, 0.02), &[], 0.1, 0.0);
                vec![lathe_loop(&shifted(circle(0.1, 6), [width, 0.05])), spoke.clone().about_z(90.0), spoke]
            }
            1 => vec![lathe(&arc(0.7 * width, -85.0, 85.0, 8).collect::<Vec<_>>(), 16)],
            _ => block(&mut dice, [width; 2], depth),
        };
        let neck = lathe(&[[thickness, 0.0], [thickness, length]], 12);
        let arm = end.into_iter().map(|solid| solid.at([0.0, 0.0, length])).chain([neck]);
        solids.extend(arm.map(|solid| solid.about_y(tilt).about_z(90.0 * f64::from(turn))));
    }
    solids
}

/// A prism that is plain, hollow or drilled. Its openings may end on a floor.
fn block(dice: &mut Dice, [x, y]: [f64; 2], height: f64) -> Vec<Solid> {
    let least = x.min(y);
    let (style, corner) = (dice.count(0..17), least * dice.between(0.06..0.6));
    let outline: Outline = match style {
        0 => {
            let tooth = |index: u32| polar(if index % 4 < 2 { 1.0 } else { 0.87 }, 7.5 * f64::from(index));
            (0..48).map(tooth).map(|[across, along]| [across * x, along * y]).collect()
        }
        1..5 => rounded_rectangle(2.0 * x, 2.0 * y, 0.98 * least),
        5..7 => {
            let [u, v] = [x - corner, y - corner];
            fillet_loop(&[[x, v], [u, y], [-u, y], [-x, v], [-x, -v], [-u, -y], [u, -y], [x, -v]], 0.2 * corner)
        }
        7..11 => rounded_rectangle(2.0 * x, 2.0 * y, corner),
        _ => rounded_rectangle(2.0 * x, 2.0 * y, 0.08 * least),
    };
    let (opening, wall, floor) = (dice.count(0..8), dice.between(0.7..0.92), dice.between(-0.3..0.85));
    let (columns, rows, fill, round) = (dice.count(1..5), dice.count(1..3), dice.between(0.3..0.85), dice.chance(0.6));
    let holes: Vec<Outline> = match opening {
        0 | 1 => Vec::new(),
        2 | 3 => vec![outline.iter().map(|point| point.map(|value| value * wall)).collect()],
        _ => {
            // A rounded outline leaves less room in its corners.
            let room = match style {
                0 => 0.6,
                1..11 => 0.7,
                _ => 0.9,
            };
            let cell = [room * x / f64::from(columns), room * y / f64::from(rows)];
            let small = fill * cell[0].min(cell[1]);
            let slot = rounded_rectangle(2.0 * fill * cell[0], 2.0 * fill * cell[1], 0.2 * small);
            let hole = if round { circle(small, 16) } else { slot };
            let centre = |index: u32, count: u32, cell: f64| cell * (f64::from(2 * index + 1) - f64::from(count));
            let place = |index| [centre(index % columns, columns, cell[0]), centre(index / columns, rows, cell[1])];
            (0..columns * rows).map(|index| shifted(hole.clone(), place(index))).collect()
        }
    };
    let mut solids = vec![extrude(&outline, &holes, height, 0.004 * least)];
    let (upside_down, taper) = (dice.chance(0.35), dice.between(-0.6..0.25).max(0.0));
    if floor > 0.05 && !holes.is_empty() {
        let plug = extrude(&outline, &[], floor * height, 0.0).scaled([0.96, 0.96, 1.0]);
        solids.push(plug.at([0.0, 0.0, if upside_down { (1.0 - floor) * height } else { 0.0 }]));
    }
    let narrowed = |[x, y, z]: [f64; 3]| [x * (1.0 - taper * z / height), y * (1.0 - taper * z / height), z];
    solids.into_iter().map(|solid| solid.warped(narrowed)).collect()
}

/// One kind of boss, pin, lug or gland, once or repeated, on the top, bottom or sides of a body.
fn fittings(dice: &mut Dice, [x, y]: [f64; 2], height: f64) -> Vec<Solid> {
    let (radius, length) = (x.min(y) * dice.between(0.1..0.55), dice.between(0.1..0.8));
    let (style, stretch) = (dice.count(0..5), dice.between(0.3..2.0));
    let reach = length + 0.3;
    let fitting = match style {
        0 => lathe(&[[radius, 0.0], [radius, reach - 0.04], [0.8 * radius, reach]], 16),
        1 | 2 => extrude(&circle(radius, 16), &[circle(0.65 * radius, 16)], reach, 0.0),
        _ => extrude(&rounded_rectangle(2.0 * radius, 2.0 * radius * stretch, 0.05 * radius), &[], reach, 0.0),
    }
    .at([0.0, 0.0, -0.3]);
    let (face, count, out, level) =
        (dice.count(0..6), dice.count(1..5), dice.between(0.3..0.9), dice.between(0.2..0.8));
    let turn = [0.0, 0.0, 45.0, 90.0][dice.count(0..4) as usize];
    let placed = |index: u32| {
        let angle = 360.0 * f64::from(index) / f64::from(count);
        let [across, along] = polar(1.0, angle + turn);
        let spot = |z: f64| [across * out * x, along * out * y, z];
        match face {
            0 | 1 => fitting.clone().scaled([1.0, 1.0, 1.2]).at(spot(height)),
            2 => fitting.clone().about_x(180.0).at(spot(0.0)),
            3 => fitting.clone().at([across * x, along * y, (level * height).max(0.3) - 0.05]),
            _ => fitting.clone().about_y(90.0).about_z(angle + turn).at([across * x, along * y, level * height]),
        }
    };
    (0..count).map(placed).collect()
}
