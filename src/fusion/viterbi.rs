//! The Viterbi algorithm (Eq. 4 to 7). A path never changes class, so each class has its own small trellis.

use super::transition::{BLOCK, Transition};
use crate::observation::Likelihood;
use crate::{first_largest, log_sum_exp};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

/// D of Eq. 6: the log score of the best path that ends in each state after each view.
#[derive(Debug, Clone, PartialEq)]
pub struct Trellis {
    viewpoints: usize,
    states: usize,
    /// For each view, every state class by class.
    scores: Vec<f32>,
    transitions: Vec<Transition>,
}

impl Trellis {
    /// The trellis after the first view. All states start out equally likely.
    pub fn new(first: &Likelihood) -> Self {
        let scores = first.logs().to_vec();
        Self { viewpoints: first.viewpoints(), states: scores.len(), scores, transitions: Vec::new() }
    }

    /// Eq. 7: adds a move and the view taken after it.
    pub fn extend(&mut self, transition: Transition, likelihood: &Likelihood) {
        let (before, scores) = self.add_view(likelihood);
        dispatch!(Level::new(), simd => advance(simd, before, &transition, scores));
        self.transitions.push(transition);
    }

    /// The forward algorithm's step: as [`Self::extend`], but adding up the paths into a state instead of keeping the best.
    pub fn extend_summing(&mut self, transition: Transition, likelihood: &Likelihood) {
        let moves: Vec<f32> = transition.logs().iter().map(|&log| bounded_exp(log)).collect();
        let viewpoints = self.viewpoints;
        let (before, scores) = self.add_view(likelihood);
        let (mut twice, mut sums) = (Vec::new(), vec![0.0; viewpoints]);
        for (before, scores) in before.chunks(viewpoints).zip(scores.chunks_mut(viewpoints)) {
            let best = first_largest(before.iter().copied()).1.max(f32::MIN);
            twice.clear();
            twice.extend(before.iter().map(|score| bounded_exp(score - best)));
            twice.extend_from_within(..);
            sums.fill(0.0);
            for (ahead, chance) in moves.iter().enumerate() {
                sums.iter_mut().zip(&twice[viewpoints - ahead..]).for_each(|(sum, from)| *sum += from * chance);
            }
            scores.iter_mut().zip(&sums).for_each(|(score, &sum)| *score += best + libm::logf(sum));
        }
        self.transitions.push(transition);
    }

    /// Appends a view's own values. Returns the scores before it, and those values to add to.
    fn add_view(&mut self, likelihood: &Likelihood) -> (&[f32], &mut [f32]) {
        self.scores.extend_from_slice(likelihood.logs());
        let (before, scores) = self.scores[self.transitions.len() * self.states..].split_at_mut(self.states);
        (before, scores)
    }

    /// The scores after the last view.
    fn last(&self) -> &[f32] {
        &self.scores[self.transitions.len() * self.states..]
    }

    /// Each class's log of the sum of its scores after the last view.
    pub fn class_sums(&self) -> Vec<f32> {
        self.last().chunks(self.viewpoints).map(log_sum_exp).collect()
    }

    /// Every state's score after the last view, as shares that sum to 1.
    pub fn belief(&self) -> Vec<f32> {
        let last = self.last();
        let total = log_sum_exp(last);
        last.iter().map(|score| bounded_exp(score - total)).collect()
    }

    /// How many views it holds.
    pub fn views(&self) -> usize {
        self.transitions.len() + 1
    }

    /// One class's scores around the ring after view `view`, counted from 0.
    pub fn scores(&self, view: usize, class: usize) -> &[f32] {
        &self.scores[view * self.states + class * self.viewpoints..][..self.viewpoints]
    }

    /// Each class's best score after the last view.
    pub fn class_scores(&self) -> Vec<f32> {
        self.last().chunks(self.viewpoints).map(|scores| first_largest(scores.iter().copied()).1).collect()
    }

    /// The viewpoint before `viewpoint` on the best path that reaches it at view `view`, which is 1 or more.
    pub fn predecessor(&self, view: usize, class: usize, viewpoint: usize) -> usize {
        let arrivals = self.scores(view - 1, class).iter().zip(self.transitions[view - 1].arrivals(viewpoint));
        first_largest(arrivals.map(|(score, moves)| score + moves[0])).0
    }

    /// The viewpoints of a class's best path, one a view.
    pub fn path(&self, class: usize) -> Vec<usize> {
        let last = self.transitions.len();
        let mut path = vec![first_largest(self.scores(last, class).iter().copied()).0; last + 1];
        for view in (1..=last).rev() {
            path[view - 1] = self.predecessor(view, class, path[view]);
        }
        path
    }
}

/// Products of two of these are never denormal, which would be slow, nor zero, which would rule a state out for good.
fn bounded_exp(log: f32) -> f32 {
    libm::expf(if log > -40.0 { log } else { -40.0 })
}

/// One max-plus step for all classes: adds to each score that of the best way to arrive.
#[simd]
fn advance<S: Simd>(_: S, before: &[f32], transition: &Transition, scores: &mut [f32]) {
    let viewpoints = transition.logs().len();
    for (before, scores) in before.chunks(viewpoints).zip(scores.chunks_mut(viewpoints)) {
        for (block, scores) in scores.chunks_mut(BLOCK).enumerate() {
            let mut best = [f32::NEG_INFINITY; BLOCK];
            for (from, moves) in before.iter().zip(transition.arrivals(block * BLOCK)) {
                for (best, log) in best.iter_mut().zip(moves) {
                    *best = if *best < from + log { from + log } else { *best };
                }
            }
            scores.iter_mut().zip(best).for_each(|(score, best)| *score += best);
        }
    }
}
