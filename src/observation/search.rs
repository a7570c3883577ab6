//! Eq. 2: the nearest library view within each state.
//!
//! A vector kernel first bounds every distance from below, using byte arithmetic alone. Only views whose bound beats
//! the best so far are then measured, so the result is exactly that of a full search.

use super::Likelihood;
use super::canberra::{ONE, TERMS};
use fearless_simd::{Level, dispatch, i8x64, prelude::*, u8x64, u16x32, u32x16};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

/// Views that the kernel takes side by side.
const LANES: usize = 64;
/// For codes Δ apart, min(Δ, 11) + min(Δ, 31) follows two chords under the term's tanh curve.
const KNEES: [u8; 2] = [11, 31];
/// That many such bounds add up within a byte.
const GROUP: usize = (u8::MAX / (KNEES[0] + KNEES[1])) as usize;

/// One value of 64 views.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u8; LANES]);

/// A query's code four times over. Processors spread 32 bits across a vector as they load them, but not 8.
type Repeated = [u8; 4];

/// A state's nearest view.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Nearest {
    /// The Canberra distance; infinite if the state has no view to offer.
    pub distance: f32,
    /// The object that it shows, by its place in the list given to [`Index::new`]. Ties go to the first.
    pub object: u32,
}

/// Encoded views, laid out for search.
pub struct Index {
    /// The objects of each class.
    members: Vec<Vec<u32>>,
    viewpoints: usize,
    /// Values a view, padded with zeros to whole groups.
    length: usize,
    /// For each state, blocks of `length` columns.
    states: Vec<Vec<Column>>,
    /// The largest factor that keeps the kernel's bound under every term.
    bound_scale: u32,
}

impl Index {
    /// Takes each object's class and its codes: `viewpoints` descriptors of `length` bytes, one after another.
    pub fn new<'a>(
        classes: usize,
        viewpoints: usize,
        length: usize,
        objects: impl IntoIterator<Item = (usize, &'a [u8])>,
    ) -> Self {
        let objects: Vec<_> = objects.into_iter().collect();
        let mut members = vec![Vec::new(); classes];
        for (object, &(class, _)) in (0..).zip(&objects) {
            members[class].push(object);
        }
        let padded_length = length.next_multiple_of(GROUP);
        let lay_out = |members: &[u32], viewpoint: usize| {
            let mut columns = vec![Column([0; LANES]); members.len().div_ceil(LANES) * padded_length];
            for (members, block) in members.chunks(LANES).zip(columns.chunks_mut(padded_length)) {
                for (lane, &object) in members.iter().enumerate() {
                    let codes = &objects[object as usize].1[viewpoint * length..][..length];
                    block.iter_mut().zip(codes).for_each(|(column, &code)| column.0[lane] = code);
                }
            }
            columns
        };
        let states = (0..classes * viewpoints).map(|state| lay_out(&members[state / viewpoints], state % viewpoints));
        let scales = (1..127).map(|apart: u8| {
            u32::from(TERMS[1][usize::from(1 + apart)] - 1) / u32::from(apart.min(KNEES[0]) + apart.min(KNEES[1]))
        });
        let bound_scale = scales.min().expect("the range is not empty");
        Self { states: states.collect(), members, viewpoints, length: padded_length, bound_scale }
    }

    /// For each query, the nearest view of each state, class by class. No view of an object in `left_out` is ever
    /// matched. Queries given together share each pass through memory.
    pub fn search(&self, queries: &[&[u8]], left_out: &[u32]) -> Vec<Vec<Nearest>> {
        let pad = |codes: &&[u8]| {
            codes.iter().copied().chain(std::iter::repeat(0)).take(self.length).map(|code| [code; 4]).collect()
        };
        let queries: Vec<Vec<Repeated>> = queries.iter().map(pad).collect();
        let mut results = vec![Vec::with_capacity(self.states.len()); queries.len()];
        let mut bounds = Vec::new();
        let level = Level::new();
        for (members, states) in self.members.iter().zip(self.states.chunks(self.viewpoints)) {
            let barred: Vec<usize> = left_out.iter().filter_map(|object| members.binary_search(object).ok()).collect();
            bounds.resize(members.len().next_multiple_of(LANES), 0);
            for columns in states {
                for (query, result) in queries.iter().zip(&mut results) {
                    let state = Candidates { members, barred: &barred, columns };
                    result.push(dispatch!(level, simd => nearest(simd, state, query, self.bound_scale, &mut bounds)));
                }
            }
        }
        results
    }

    /// Eq. 1 from a query's result of [`Self::search`]. A view that sees nothing prefers no state.
    pub fn likelihood(&self, query: &[u8], nearest: &[Nearest]) -> Likelihood {
        let blank = query.iter().all(|&code| code == 0);
        Likelihood::from_distances(self.viewpoints, nearest.iter().map(|view| if blank { 1.0 } else { view.distance }))
    }
}

/// The views of one state.
#[derive(Clone, Copy)]
struct Candidates<'a> {
    members: &'a [u32],
    /// Places in `members` that may not be matched.
    barred: &'a [usize],
    columns: &'a [Column],
}

impl Candidates<'_> {
    #[inline(never)]
    fn distance(self, place: usize, query: &[Repeated]) -> Option<u32> {
        let terms: &[[u16; 256]; 256] = TERMS.first_chunk().expect("a row for every code");
        let block = &self.columns[place / LANES * query.len()..][..query.len()];
        let term = |(column, &[code, ..]): (&Column, &Repeated)| {
            u32::from(terms[code as usize][column.0[place % LANES] as usize])
        };
        (place < self.members.len() && !self.barred.contains(&place)).then(|| block.iter().zip(query).map(term).sum())
    }
}

#[simd]
fn nearest<S: Simd>(simd: S, state: Candidates, query: &[Repeated], bound_scale: u32, bounds: &mut [u16]) -> Nearest {
    for (block, bounds) in state.columns.chunks_exact(query.len()).zip(bounds.as_chunks_mut::<LANES>().0) {
        lower_bounds(simd, block, query, bounds);
    }
    bounds[state.members.len()..].fill(u16::MAX);
    state.barred.iter().for_each(|&place| bounds[place] = u16::MAX);

    // The view with the least bound is usually the nearest, and measuring it first rules out most others.
    let least = bounds.iter().fold(u16::MAX, |least, &bound| bound.min(least));
    let first = bounds.as_chunks::<32>().0.iter().enumerate().find_map(|(chunk, bounds)| {
        let found = u16x32::load_array_ref(simd, bounds).simd_eq(least).to_bitmask();
        (found != 0).then(|| chunk * 32 + found.trailing_zeros() as usize)
    });
    let mut best = first.and_then(|place| Some((state.distance(place, query)?, place)));
    let limit =
        |best: Option<(u32, usize)>| best.map_or(u32::MAX, |(distance, _)| distance / bound_scale).min(0xffff) as u16;
    for (chunk, bounds) in bounds.as_chunks::<32>().0.iter().enumerate() {
        let mut hopeful = u16x32::load_array_ref(simd, bounds).simd_le(limit(best)).to_bitmask();
        while hopeful != 0 {
            let place = chunk * 32 + hopeful.trailing_zeros() as usize;
            hopeful &= hopeful - 1;
            if Some(place) != first
                && let Some(distance) = state.distance(place, query)
            {
                best = Some(best.map_or((distance, place), |best| best.min((distance, place))));
            }
        }
    }
    best.map_or(Nearest { distance: f32::INFINITY, object: u32::MAX }, |(distance, place)| Nearest {
        distance: distance as f32 / ONE,
        object: state.members[place],
    })
}

/// Codes of opposite sign may wrap round and look close. Their true term is 1, so the bound still holds.
#[inline(always)]
fn lower_bounds<S: Simd>(simd: S, block: &[Column], query: &[Repeated], bounds: &mut [u16; LANES]) {
    let (mut even, mut odd) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
    for (columns, codes) in block.as_chunks::<GROUP>().0.iter().zip(query.as_chunks::<GROUP>().0) {
        let mut sum = u8x64::splat(simd, 0);
        for (column, &code) in columns.iter().zip(codes) {
            let code: u8x64<S> = u32x16::splat(simd, u32::from_ne_bytes(code)).bitcast();
            let apart: u8x64<S> = (u8x64::load_array_ref(simd, &column.0) - code).bitcast::<i8x64<S>>().abs().bitcast();
            sum += apart.min(KNEES[0]) + apart.min(KNEES[1]);
        }
        let pairs: u16x32<S> = sum.bitcast();
        (even, odd) = (even.saturating_add(pairs & 0xff), odd.saturating_add(pairs >> 8));
    }
    let (low, high) = even.interleave(odd);
    low.store_slice(&mut bounds[..32]);
    high.store_slice(&mut bounds[32..]);
}
