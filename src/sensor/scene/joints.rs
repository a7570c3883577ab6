//! Joins the groups that are one object although a view shows them apart: a mattress that rises from behind its
//! headboard, or a leg whose top is hidden by the seat.

use super::ground::{Ground, NEAR};
use crate::sensor::Image;
use nalgebra::Vector3;
use std::collections::BTreeMap;

/// A group hangs on another if that one hides this share of its lower edge,
const HIDDEN: f32 = 0.45;
/// and if the gap between them is under this share of the other's size.
const HIDDEN_GAP: f32 = 0.5;
/// A limb has under this share of its body's pixels,
const LIMB: f32 = 0.15;
/// and stands within this share of its body's size.
const LIMB_GAP: f32 = 0.1;

struct Group {
    pixels: usize,
    min: Vector3<f32>,
    max: Vector3<f32>,
    is_cut: bool,
}

impl Group {
    fn size(&self) -> f32 {
        (self.max - self.min).max()
    }

    /// The distance between the two boxes, seen from above.
    fn gap(&self, other: &Self) -> f32 {
        (self.min - other.max).sup(&(other.min - self.max)).sup(&Vector3::zeros()).xy().norm()
    }
}

/// Takes and returns lists of pixels.
pub(super) fn join(mut members: Vec<Vec<usize>>, ground: &Ground, up: Vector3<f32>) -> Vec<Vec<usize>> {
    let depth = &ground.exposure.depth;
    let (width, height) = (depth.width(), depth.height());
    let mut labels: Image<Option<usize>> = Image::blank(width, height);
    for (group, pixels) in members.iter().enumerate() {
        pixels.iter().for_each(|&pixel| labels.pixels_mut()[pixel] = Some(group));
    }
    let groups: Vec<Group> = members.iter().map(|pixels| describe(pixels, ground)).collect();
    let down = (-up.xy()).try_normalize(1e-3).unwrap_or_default().map(|share| (share * NEAR as f32).round() as isize);

    let mut hosts: Vec<usize> = (0..groups.len()).collect();
    for (group, own) in groups.iter().enumerate() {
        // For each group that it touches, how much of its lower edge that one hides.
        let (mut touched, mut lower_edge) = (BTreeMap::<usize, f32>::new(), 0.0);
        for &pixel in &members[group] {
            for other in ground.near(pixel).filter_map(|near| labels.pixels()[near]).filter(|&other| other != group) {
                touched.entry(other).or_default();
            }
            if let Some(below) = ground.step(pixel, down.into()).filter(|&below| labels.pixels()[below] != Some(group))
            {
                lower_edge += 1.0;
                if let Some(other) = labels.pixels()[below].filter(|_| depth.pixels()[below] < depth.pixels()[pixel]) {
                    *touched.entry(other).or_default() += 1.0;
                }
            }
        }
        let belongs_to = |&(other, hidden): &(usize, f32)| {
            let (body, gap) = (&groups[other], own.gap(&groups[other]) / groups[other].size());
            let hangs = hidden > HIDDEN * lower_edge && gap < HIDDEN_GAP && own.size() < 2.0 * body.size();
            let is_limb = (own.pixels as f32) < LIMB * body.pixels as f32 && gap < LIMB_GAP && !body.is_cut;
            hangs || is_limb
        };
        if let Some((body, _)) = touched.into_iter().filter(belongs_to).max_by_key(|&(other, _)| groups[other].pixels) {
            let (own, body) = (last_host(&hosts, group), last_host(&hosts, body));
            hosts[own] = body;
        }
    }
    for group in 0..members.len() {
        let pixels = std::mem::take(&mut members[group]);
        members[last_host(&hosts, group)].extend(pixels);
    }
    members
}

fn describe(pixels: &[usize], ground: &Ground) -> Group {
    let points = || pixels.iter().map(|&pixel| ground.point(pixel));
    Group {
        pixels: pixels.len(),
        min: points().fold(Vector3::repeat(f32::INFINITY), |min, point| min.inf(&point)),
        max: points().fold(Vector3::repeat(f32::NEG_INFINITY), |max, point| max.sup(&point)),
        is_cut: ground.is_cut(pixels),
    }
}

fn last_host(hosts: &[usize], mut group: usize) -> usize {
    while hosts[group] != group {
        group = hosts[group];
    }
    group
}
