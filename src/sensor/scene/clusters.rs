//! Sorts the pixels above a plane into groups.
//!
//! Pixels that touch, with no step in depth between them, make a piece. One view often shows an object in several
//! pieces, because it hides its own joints: a table's top hides where its legs meet it. So a piece joins a larger one
//! that stands over or under it.

use super::ground::Ground;
use super::median;
use crate::geometry::Intrinsics;
use crate::sensor::Exposure;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Neighbouring pixels of a Kinect are of one piece if their depths differ by less than this share. That is just over
/// the steps in which it measures at 5 m. A coarser sensor's pixels lie further apart, and are allowed more.
const STEP: f32 = 0.015;
/// The side of a square of ground, as a share of the frame's median depth.
const SQUARE: f32 = 0.008;

type Square = [i32; 2];

/// Groups the `solid` pixels, and gives each `loose` one to the group that stands over or under it. Pieces are joined
/// only if they stand `on_plane`.
pub(super) fn cluster(ground: &Ground, solid: &[usize], loose: &[usize], on_plane: bool) -> Vec<Vec<usize>> {
    let mut depths: Vec<f32> = ground.exposure.depth.pixels().iter().step_by(7).copied().filter(|&z| z > 0.0).collect();
    let side = SQUARE * median(&mut depths);
    // A stray depth of light years must not overflow the squares' arithmetic.
    let square = |&pixel: &usize| -> Square {
        ground.point(pixel).xy().map(|coordinate| (coordinate / side).floor().clamp(-1e6, 1e6) as i32).into()
    };

    let (mut groups, mut footprints) = (Vec::<Vec<usize>>::new(), BTreeMap::new());
    for piece in pieces(ground.exposure, solid) {
        let mut covered: Vec<Square> = piece.iter().map(square).collect();
        covered.sort_unstable();
        covered.dedup();
        let group = sharing_ground(&covered, &footprints).filter(|_| on_plane).unwrap_or(groups.len());
        for square in covered {
            footprints.entry(square).or_insert(group);
        }
        match groups.get_mut(group) {
            Some(pixels) => pixels.extend(piece),
            None => groups.push(piece),
        }
    }
    for pixel in loose {
        if let Some(&group) = footprints.get(&square(pixel)) {
            groups[group].push(*pixel);
        }
    }
    groups
}

/// Largest first.
fn pieces(exposure: &Exposure, pixels: &[usize]) -> Vec<Vec<usize>> {
    let (depths, width) = (exposure.depth.pixels(), exposure.depth.width());
    let step = STEP * (Intrinsics::KINECT.focal / exposure.lens.focal[0]).max(1.0).sqrt();
    let mut waiting = vec![false; depths.len()];
    pixels.iter().for_each(|&pixel| waiting[pixel] = true);
    let mut pieces = Vec::new();
    for &first in pixels {
        let (mut piece, mut visited) = (Vec::from_iter(std::mem::take(&mut waiting[first]).then_some(first)), 0);
        while let Some(&pixel) = piece.get(visited) {
            let sides = [(pixel % width > 0).then(|| pixel - 1), ((pixel + 1) % width > 0).then_some(pixel + 1)];
            let ends = [pixel.checked_sub(width), Some(pixel + width).filter(|&below| below < depths.len())];
            let near = sides.into_iter().chain(ends).flatten();
            let touching = near.filter(|&other| (depths[other] - depths[pixel]).abs() < step * depths[pixel]);
            piece.extend(touching.filter(|&other| std::mem::take(&mut waiting[other])));
            visited += 1;
        }
        pieces.extend((visited > 0).then_some(piece));
    }
    pieces.sort_by_key(|piece| Reverse(piece.len()));
    pieces
}

/// The group that covers, or borders on, a third or more of some ground.
fn sharing_ground(covered: &[Square], footprints: &BTreeMap<Square, usize>) -> Option<usize> {
    let covering = |&[x, y]: &Square| {
        (0..9).filter_map(|index| footprints.get(&[x + index / 3 - 1, y + index % 3 - 1]).copied()).min()
    };
    let mut votes: Vec<usize> = covered.iter().filter_map(covering).collect();
    votes.sort_unstable();
    let most = votes.chunk_by(usize::eq).max_by_key(|run| run.len())?;
    (3 * most.len() >= covered.len()).then_some(most[0])
}
