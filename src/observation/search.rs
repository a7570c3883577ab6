//! Eq. 2: the nearest library view within each state.
//!
//! A vector kernel estimates every distance from [coarse](super::coarse) views. Only those whose estimate comes near
//! their state's least are then measured. A distance is therefore always a view's own, and nearly always the
//! state's least; `docs/speed.md` says how often.

use super::Likelihood;
use super::canberra::{ONE, distance, padded};
use super::coarse::{Coarse, LANES, Tables, estimate};
use crate::lanes::{Line, true_lanes};
use fearless_simd::{Level, dispatch, prelude::*, u16x32};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};
use std::array::{from_mut, from_ref};

/// Queries that the kernel takes at once.
const TOGETHER: usize = 4;
/// Candidates whose codes fit in the nearest cache.
const MEASURED_TOGETHER: usize = 48;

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
    length: usize,
    coarse: Coarse,
    states: Vec<Views>,
}

/// The views of one state, in the order of its class's members.
struct Views {
    codes: Vec<Line>,
    columns: Vec<Line>,
}

/// A view that is worth measuring.
struct Candidate {
    query: usize,
    state: usize,
    member: usize,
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
        let view = |object: usize, viewpoint: usize| &objects[object].1[viewpoint * length..][..length];
        let coarse = Coarse::fit(length, objects.len() * viewpoints, |at| view(at / viewpoints, at % viewpoints));
        let lay_out = |state: usize| {
            let members = members[state / viewpoints].iter();
            let views = Vec::from_iter(members.map(|&object| view(object as usize, state % viewpoints)));
            let mut codes = Vec::with_capacity(views.len() * length.div_ceil(size_of::<Line>()));
            views.iter().for_each(|view| codes.extend(padded(view)));
            Views { codes, columns: coarse.columns(&views) }
        };
        Self { states: (0..classes * viewpoints).map(lay_out).collect(), members, viewpoints, length, coarse }
    }

    /// For each query, the nearest view of each state, class by class. No view of an object in `left_out` is ever
    /// matched. Queries given together share each pass through memory.
    ///
    /// # Panics
    /// If a query is not as long as the views.
    pub fn search(&self, queries: &[&[u8]], left_out: &[u32]) -> Vec<Vec<Nearest>> {
        assert!(queries.iter().all(|query| query.len() == self.length), "a query is described as the views are");
        let tables: Vec<Tables> = queries.iter().map(|query| self.coarse.tables(query)).collect();
        let queries: Vec<Vec<_>> = queries.iter().map(|query| padded(query).collect()).collect();
        let mut best = vec![vec![(u32::MAX, u32::MAX); self.states.len()]; queries.len()];
        let mut estimates: [Vec<u16>; TOGETHER] = Default::default();
        let (level, mut candidates) = (Level::new(), Vec::new());
        for (class, members) in self.members.iter().enumerate() {
            let barred: Vec<usize> = left_out.iter().filter_map(|object| members.binary_search(object).ok()).collect();
            estimates.iter_mut().for_each(|estimates| estimates.resize(members.len().next_multiple_of(LANES), 0));
            for state in class * self.viewpoints..(class + 1) * self.viewpoints {
                let columns = &self.states[state].columns;
                for (first, tables) in (0..).step_by(TOGETHER).zip(tables.chunks(TOGETHER)) {
                    if let Some(tables) = tables.first_chunk() {
                        dispatch!(level, simd => estimate(simd, columns, tables, &mut estimates));
                    } else {
                        for (tables, estimates) in tables.iter().zip(&mut estimates) {
                            dispatch!(level, simd => estimate(simd, columns, from_ref(tables), from_mut(estimates)));
                        }
                    }
                    for ((query, tables), estimates) in (first..).zip(tables).zip(&mut estimates) {
                        estimates[members.len()..].fill(u16::MAX);
                        barred.iter().for_each(|&member| estimates[member] = u16::MAX);
                        let mut keep = |member| candidates.push(Candidate { query, state, member });
                        dispatch!(level, simd => shortlist(simd, estimates, tables.margin, &mut keep));
                    }
                }
                if candidates.len() >= MEASURED_TOGETHER || state + 1 == self.states.len() {
                    self.measure(&queries, &candidates, &mut best);
                    candidates.clear();
                }
            }
        }
        let nearest = |(distance, object): (u32, u32)| Nearest {
            distance: if object == u32::MAX { f32::INFINITY } else { distance as f32 / ONE },
            object,
        };
        best.into_iter().map(|states| states.into_iter().map(nearest).collect()).collect()
    }

    /// Lowers each query's and state's best distance and object to those of its candidates.
    fn measure(&self, queries: &[Vec<Line>], candidates: &[Candidate], best: &mut [Vec<(u32, u32)>]) {
        let (level, lines) = (Level::new(), self.length.div_ceil(size_of::<Line>()));
        let codes = |view: &Candidate| &self.states[view.state].codes[view.member * lines..][..lines];
        // A byte of each cache line makes the processor fetch all candidates at once, and not each in its turn.
        std::hint::black_box(candidates.iter().flat_map(codes).fold(0, |all, line| all ^ line.0[0]));
        for view in candidates {
            let distance = dispatch!(level, simd => distance(simd, &queries[view.query], codes(view)));
            let best = &mut best[view.query][view.state];
            *best = (distance, self.members[view.state / self.viewpoints][view.member]).min(*best);
        }
    }

    /// Eq. 1 from a query's result of [`Self::search`]. A view that sees nothing prefers no state.
    pub fn likelihood(&self, query: &[u8], nearest: &[Nearest]) -> Likelihood {
        let blank = query.iter().all(|&code| code == 0);
        Likelihood::from_distances(self.viewpoints, nearest.iter().map(|view| if blank { 1.0 } else { view.distance }))
    }
}

/// Keeps the places whose estimate is within `margin` of the least. `u16::MAX` stands for no view.
#[simd]
fn shortlist<S: Simd>(simd: S, estimates: &[u16], margin: u16, keep: &mut impl FnMut(usize)) {
    let least = estimates.iter().fold(u16::MAX, |least, &estimate| estimate.min(least));
    let limit = least.saturating_add(margin).min(u16::MAX - 1);
    for (block, estimates) in estimates.as_chunks::<LANES>().0.iter().enumerate() {
        let near = |estimates| u16x32::from_slice(simd, estimates).simd_le(limit).to_bitmask();
        true_lanes(near(&estimates[..32]) | near(&estimates[32..]) << 32).for_each(|lane| keep(block * LANES + lane));
    }
}
