//! Sorts the pixels above a plane into groups.
//!
//! Pixels that touch, with no step in depth between them, make a piece. One view often shows an object in several
//! pieces, because it hides its own joints: a table's top hides where its legs meet it. So a piece joins a larger one
//! that it touches in the picture, and that stands over or under it.

use super::ground::Ground;
use super::median;
use crate::geometry::Intrinsics;
use crate::sensor::Exposure;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Neighbouring pixels of a Kinect are of one piece if their depths differ by less than this share. That is just over
/// the steps in which it measures at 5 m. A coarser sensor's pixels lie further apart, and are allowed more.
const STEP: f32 = 0.015;
/// The side of a square of ground, as a share of the frame's median depth.
const SQUARE: f32 = 0.008;
/// A piece of fewer pixels is shared out like the loose ones.
const CRUMB: usize = 12;

type Square = [i32; 2];
/// Each square that a group covers, with that group.
type Footprints = BTreeSet<(Square, usize)>;

/// Groups the `solid` pixels, and gives each `loose` one to the group that stands over or under it. Pieces are joined
/// only if they stand `on_plane`.
pub(super) fn cluster(ground: &Ground, solid: &[usize], loose: &[usize], on_plane: bool) -> Vec<Vec<usize>> {
    let mut depths: Vec<f32> = ground.exposure.depth.pixels().iter().step_by(7).copied().filter(|&z| z > 0.0).collect();
    let side = SQUARE * median(&mut depths);
    // A stray depth of light years must not overflow the squares' arithmetic.
    let square = |&pixel: &usize| -> Square {
        ground.point(pixel).xy().map(|coordinate| (coordinate / side).floor().clamp(-1e6, 1e6) as i32).into()
    };

    let (depth, mut loose) = (&ground.exposure.depth, loose.to_vec());
    let (mut groups, mut footprints) = (Vec::<Vec<usize>>::new(), Footprints::new());
    let mut owners = vec![None; depth.pixels().len()];
    for piece in pieces(ground.exposure, solid) {
        if piece.len() < CRUMB {
            loose.extend(piece);
            continue;
        }
        let covered: BTreeSet<Square> = piece.iter().map(square).collect();
        let touched: BTreeSet<usize> =
            piece.iter().flat_map(|&pixel| ground.near(pixel)).filter_map(|at| owners[at]).collect();
        let host = touched.into_iter().find(|&group| on_plane && shares_ground(&covered, group, &footprints));
        let group = host.unwrap_or(groups.len());
        footprints.extend(covered.into_iter().map(|square| (square, group)));
        piece.iter().for_each(|&pixel| owners[pixel] = Some(group));
        match groups.get_mut(group) {
            Some(pixels) => pixels.extend(piece),
            None => groups.push(piece),
        }
    }
    for pixel in loose {
        if let Some(&(_, group)) = footprints.range((square(&pixel), 0)..=(square(&pixel), usize::MAX)).next() {
            groups[group].push(pixel);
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

/// Whether a group covers, or borders on, a third or more of some ground.
fn shares_ground(covered: &BTreeSet<Square>, group: usize, footprints: &Footprints) -> bool {
    let is_shared =
        |&&[x, y]: &&Square| (0..9).any(|index| footprints.contains(&([x + index / 3 - 1, y + index % 3 - 1], group)));
    3 * covered.iter().filter(is_shared).count() >= covered.len()
}
