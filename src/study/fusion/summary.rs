//! The third unit of work: from mistakes to recall, precision and paired differences, each with its interval.

use super::{Condition, MAX_VIEWS, cells};
use crate::fusion::Scheme;
use crate::study::statistics::{Interval, bootstrap};
use serde::{Deserialize, Serialize};

/// The pairs of schemes that the paper's conclusions rest on.
pub const RIVALS: [(Scheme, Scheme); 3] =
    [(Scheme::HmmDep, Scheme::HmmIndep), (Scheme::Hybrid, Scheme::HmmDep), (Scheme::Hybrid, Scheme::HmmIndep)];

/// An object that was taken for the wrong class in some runs. It is stored as a list of its three fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(u32, Option<u32>, u32)", into = "(u32, Option<u32>, u32)")]
pub struct Mistake {
    /// The object's place among the queries.
    pub object: u32,
    /// The class that it was taken for; `None` if no view saw anything.
    pub taken_for: Option<u32>,
    /// In how many runs.
    pub runs: u32,
}

impl From<(u32, Option<u32>, u32)> for Mistake {
    fn from((object, taken_for, runs): (u32, Option<u32>, u32)) -> Self {
        Self { object, taken_for, runs }
    }
}

impl From<Mistake> for (u32, Option<u32>, u32) {
    fn from(Mistake { object, taken_for, runs }: Mistake) -> Self {
        (object, taken_for, runs)
    }
}

/// One scheme with one number of views. Figures are in percent, with the runs pooled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// The scheme.
    pub scheme: Scheme,
    /// The number of views.
    pub views: usize,
    /// The mean over classes of the share of a class's objects that were recognised.
    pub recall: Interval,
    /// The mean over classes of the share of verdicts for a class that were right; 0 for a class with none.
    pub precision: Interval,
    /// The share of all verdicts that were right.
    pub accuracy: Interval,
    /// Recall less the recall under the experiment's unchanged settings, paired by object.
    pub change: Interval,
    /// Every wrong verdict, if the experiment keeps them.
    pub mistakes: Vec<Mistake>,
}

/// How many points of recall one scheme is ahead of another, on the same objects and views.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    /// The one and the other, from [`RIVALS`].
    pub rivals: (Scheme, Scheme),
    /// The number of views.
    pub views: usize,
    /// The difference.
    pub recall: Interval,
}

/// The results under one condition.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The condition.
    pub condition: Condition,
    /// Every scheme with 1 to 6 views.
    pub cells: Vec<Cell>,
    /// Every pair of rivals with 1 to 6 views.
    pub leads: Vec<Lead>,
}

impl Summary {
    /// The schemes that it has results for. A report need not have Bayes.
    pub fn schemes(&self) -> impl Iterator<Item = Scheme> {
        self.cells.iter().step_by(MAX_VIEWS).map(|cell| cell.scheme)
    }

    /// One scheme's results with 1 to 6 `views`.
    pub fn cell(&self, scheme: Scheme, views: usize) -> &Cell {
        &self.cells[place(scheme, views)]
    }

    /// The lead between a pair of [`RIVALS`] with 1 to 6 `views`.
    pub fn lead(&self, rivals: (Scheme, Scheme), views: usize) -> Interval {
        let lead = self.leads.iter().find(|lead| (lead.rivals, lead.views) == (rivals, views));
        lead.expect("the pair is one of the rivals").recall
    }
}

fn place(scheme: Scheme, views: usize) -> usize {
    cells().position(|cell| cell == (scheme, views)).expect("a study fuses 1 to 6 views")
}

/// Each class's right verdicts, and all the verdicts on it and for it.
pub struct Counts {
    right: Vec<u32>,
    asked: Vec<u32>,
    named: Vec<u32>,
}

impl Counts {
    /// `asked` holds the verdicts on each class, `classes` each query's class, and `drawn` how often a query counts.
    pub fn new(asked: &[u32], classes: &[usize], mistakes: &[Mistake], drawn: impl Fn(usize) -> u32) -> Self {
        let mut counts = Self { right: asked.to_vec(), asked: asked.to_vec(), named: asked.to_vec() };
        for mistake in mistakes {
            let (class, weight) = (classes[mistake.object as usize], mistake.runs * drawn(mistake.object as usize));
            counts.right[class] -= weight;
            counts.named[class] -= weight;
            if let Some(taken_for) = mistake.taken_for {
                counts.named[taken_for as usize] += weight;
            }
        }
        counts
    }

    /// A class's recall and precision in percent, if it has queries.
    pub fn of_class(&self, class: usize) -> Option<[f64; 2]> {
        let percent = |of: u32| 100.0 * f64::from(self.right[class]) / f64::from(of.max(1));
        (self.asked[class] > 0).then(|| [percent(self.asked[class]), percent(self.named[class])])
    }

    /// Macro recall, macro precision and accuracy.
    fn overall(&self) -> [f64; 3] {
        let classes = (0..self.asked.len()).filter_map(|class| self.of_class(class));
        let [recall, precision, count] = classes.fold([0.0; 3], |sum, [r, p]| [sum[0] + r, sum[1] + p, sum[2] + 1.0]);
        let total = |counts: &[u32]| counts.iter().copied().map(f64::from).sum::<f64>();
        [recall / count, precision / count, 100.0 * total(&self.right) / total(&self.asked)]
    }
}

/// The verdicts on each of `count` classes, when every query is asked about `runs` times.
pub fn verdicts_by_class(count: usize, classes: impl IntoIterator<Item = usize>, runs: u32) -> Vec<u32> {
    let mut asked = vec![0; count];
    classes.into_iter().for_each(|class| asked[class] += runs);
    asked
}

/// Everything that a summary is made from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub condition: Condition,
    pub class_count: usize,
    /// Each query's class.
    pub classes: Vec<usize>,
    /// Each cell's mistakes.
    pub mistakes: Vec<Vec<Mistake>>,
    /// The same under the experiment's unchanged settings, if those differ.
    pub reference: Option<Vec<Vec<Mistake>>>,
    pub keep_mistakes: bool,
}

impl Tally {
    /// Resamples the objects within each class. An object's runs stay together, since they are not independent.
    pub fn summarise(self, resamples: usize) -> Summary {
        let settings = self.condition.settings;
        let asked = verdicts_by_class(self.class_count, self.classes.iter().copied(), settings.runs);
        let pairs = || RIVALS.into_iter().flat_map(|rivals| (1..=MAX_VIEWS).map(move |views| (rivals, views)));
        let intervals = bootstrap(&self.classes, resamples, settings.seed, |drawn| {
            let overall = |mistakes: &[Mistake]| Counts::new(&asked, &self.classes, mistakes, |at| drawn[at]).overall();
            let figures = self.mistakes.iter().enumerate().map(|(cell, mistakes)| {
                let [recall, precision, accuracy] = overall(mistakes);
                let change = self.reference.as_ref().map_or(0.0, |reference| recall - overall(&reference[cell])[0]);
                [recall, precision, accuracy, change]
            });
            let figures: Vec<_> = figures.collect();
            let leads = pairs().map(|((a, b), views)| figures[place(a, views)][0] - figures[place(b, views)][0]);
            // Four decimals are ample, and keep files short and rounding errors out of the sign of a difference.
            figures.iter().flatten().copied().chain(leads).map(|figure| (figure * 1e4).round() / 1e4 + 0.0).collect()
        });

        let (figures, leads) = intervals.split_at(4 * self.mistakes.len());
        let cells = cells().zip(figures.as_chunks().0).zip(self.mistakes).map(|(((scheme, views), figures), all)| {
            let [recall, precision, accuracy, change] = *figures;
            let mistakes = if self.keep_mistakes { all } else { Vec::new() };
            Cell { scheme, views, recall, precision, accuracy, change, mistakes }
        });
        let leads = pairs().zip(leads).map(|((rivals, views), &recall)| Lead { rivals, views, recall });
        Summary { condition: self.condition, cells: cells.collect(), leads: leads.collect() }
    }
}
