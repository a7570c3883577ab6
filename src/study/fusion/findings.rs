//! What a report says, in plain words. A scheme is ahead only where the paired 95% interval leaves out zero.

use super::{Experiment, MAX_VIEWS, RIVALS, Report, SHOWN_VIEWS, Summary};
use crate::fusion::Scheme;
use crate::study::statistics::Interval;
use crate::study::table::{Value, views_label};
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// "a", "a and b", "a, b and c".
fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "2 to 5 views", or "2, 4 and 5 views".
fn spanned(views: &[usize]) -> String {
    match *views {
        [only] => views_label(only),
        [first, _, .., last] if last - first + 1 == views.len() => format!("{first} to {last} views"),
        _ => format!("{} views", listed(views.iter().map(usize::to_string))),
    }
}

/// How one side compares with the other from each number of `views`, given the first one's `lead`.
fn contest(
    [one, other]: [&str; 2],
    views: std::ops::RangeInclusive<usize>,
    lead: impl Fn(usize) -> Interval,
) -> String {
    let sentence = |sign: Ordering| {
        let views: Vec<_> = views.clone().filter(|&views| lead(views).sign() == sign).collect();
        let Interval { value, low, high } =
            views.iter().map(|&views| lead(views)).max_by(|a, b| a.value.abs().total_cmp(&b.value.abs()))?;
        let (winner, loser, margin) = match sign {
            Greater => (one, other, Interval { value, low, high }),
            Less => (other, one, Interval { value: -value, low: -high, high: -low }),
            Equal => return Some(format!("With {}, {one} and {other} cannot be told apart.", spanned(&views))),
        };
        let (points, range) = Value::Interval(margin).parts(if margin.low < 0.1 { 2 } else { 1 });
        let (by, range) = (if views.len() > 1 { "by up to" } else { "by" }, range.unwrap_or_default());
        let sentence = format!("With {}, {winner} beats {loser} {by} {points} points {range}", spanned(&views));
        Some(format!("{}.", sentence.trim_end()))
    };
    [Greater, Less, Equal].into_iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
}

impl Report {
    /// Whether it helps to know how the camera moved, in a few words.
    pub fn answer(&self) -> &'static str {
        /// A lead of fewer points than this is called little.
        const LITTLE: f64 = 2.0;
        let leads: Vec<_> = (2..=MAX_VIEWS).map(|views| self.subject().lead(RIVALS[0], views)).collect();
        match [Greater, Less].map(|sign| leads.iter().any(|lead| lead.sign() == sign)) {
            [true, false] if leads.iter().all(|lead| lead.value < LITTLE) => "Yes, a little.",
            [true, false] => "Yes.",
            [true, true] => "It depends on the number of views.",
            [false, true] => "No, here it hurts.",
            [false, false] => "Not measurably.",
        }
    }

    /// Two short paragraphs on what the experiment found.
    pub fn findings(&self) -> [String; 2] {
        let summary = self.subject();
        let schemes = || contest(["HMM-dep", "HMM-indep"], 2..=MAX_VIEWS, |views| summary.lead(RIVALS[0], views));
        match self.request.experiment {
            Experiment::Schemes => [schemes(), self.hybrid()],
            Experiment::Own => {
                let change = |views| summary.cell(Scheme::HmmDep, views).change;
                let models = contest(["your model", "ours"], 1..=MAX_VIEWS, change);
                [format!("{models} Both are fused by HMM-dep."), format!("Now take your model alone. {}", schemes())]
            }
            Experiment::Odometry => self.odometry(),
            _ => [self.extremes(), self.leaders()],
        }
    }

    /// The hybrid is HMM-dep for two views and HMM-indep beyond, so it earns its place only if the lead changes sides.
    fn hybrid(&self) -> String {
        let signs: Vec<_> = (3..=MAX_VIEWS).map(|views| self.subject().lead(RIVALS[1], views).sign()).collect();
        let verdict = match (self.subject().lead(RIVALS[2], 2).sign(), signs.contains(&Greater), signs.contains(&Less))
        {
            (Greater, true, _) => "is worth having: it beats HMM-indep with two views, and HMM-dep with more",
            (_, true, _) => "is not worth having: it beats HMM-dep, but nowhere does it beat plain HMM-indep",
            (_, false, true) => "is not worth having: it never beats plain HMM-dep, and it gives up HMM-dep's lead",
            (_, false, false) => "gains nothing that can be measured over plain HMM-dep",
        };
        format!("The hybrid, which switches from HMM-dep to HMM-indep after two views, {verdict}.")
    }

    /// For the odometry experiment: how much error HMM-dep bears at about the σ of the settings, and at the best σ.
    fn odometry(&self) -> [String; 2] {
        let sigma = |summary: &Summary| summary.condition.settings.sigma;
        let miss = |summary: &Summary| (sigma(summary) - self.request.settings.sigma).abs();
        // For each σ, the least error at which HMM-indep is ahead.
        let rows = self.summaries.chunk_by(|a, b| sigma(a) == sigma(b)).map(|row| {
            let behind = row.iter().find(|summary| summary.lead(RIVALS[0], MAX_VIEWS).sign() == Less);
            (&row[0], behind.map_or(f32::INFINITY, |summary| summary.condition.settings.odometry_noise))
        });
        let rows: Vec<_> = rows.collect();
        let nearest = rows.iter().min_by(|a, b| miss(a.0).total_cmp(&miss(b.0))).expect("several σ are tried");
        let sturdiest = rows.iter().fold(nearest, |best, row| if row.1 > best.1 { row } else { best });
        let fate = |&(first, error): &(&Summary, f32)| {
            let sigma = sigma(first);
            if error.is_finite() {
                format!("σ = {sigma}°, HMM-dep falls behind HMM-indep once each move is measured {error}° off")
            } else {
                format!("σ = {sigma}°, HMM-dep falls behind HMM-indep at none of the errors tried")
            }
        };
        let sturdier = if sturdiest.1 > nearest.1 {
            format!("Another σ holds out longer. With {}.", fate(sturdiest))
        } else {
            "No other σ holds out longer.".to_owned()
        };
        [format!("With {MAX_VIEWS} views and {}.", fate(nearest)), sturdier]
    }

    /// The best and the worst condition.
    fn extremes(&self) -> String {
        let sentence = |views: usize| {
            let recall = |summary: &Summary| summary.cell(Scheme::HmmDep, views).recall.value;
            let mut ranked = Vec::from_iter(&self.summaries);
            ranked.sort_by(|a, b| recall(a).total_cmp(&recall(b)));
            let [worst, best] = [ranked[0], ranked[ranked.len() - 1]];
            let at = |summary: &Summary| format!("{:.1}% ({})", recall(summary), summary.condition.label);
            format!("from {} to {} with {}", at(worst), at(best), views_label(views))
        };
        let varies = |views| self.summaries.iter().any(|it| it.cell(Scheme::HmmDep, views).change.value != 0.0);
        let ranges: Vec<_> = [1, MAX_VIEWS].into_iter().filter(|&views| varies(views)).map(sentence).collect();
        if ranges.is_empty() {
            "Recall does not change.".to_owned()
        } else {
            format!("HMM-dep's recall runs {}.", ranges.join(", and "))
        }
    }

    /// Under which conditions either HMM is ahead.
    fn leaders(&self) -> String {
        let summaries = &self.summaries;
        let sentence = |views: usize| {
            let clause = |(sign, scheme): (Ordering, Scheme)| {
                let ahead: Vec<_> = summaries.iter().filter(|it| it.lead(RIVALS[0], views).sign() == sign).collect();
                let place = if ahead.len() == summaries.len() {
                    "throughout".to_owned()
                } else {
                    format!("at {}", listed(ahead.iter().map(|it| it.condition.label.clone())))
                };
                (!ahead.is_empty()).then(|| format!("{} is ahead {place}", scheme.label()))
            };
            let clauses: Vec<_> =
                [(Greater, Scheme::HmmDep), (Less, Scheme::HmmIndep)].into_iter().filter_map(clause).collect();
            let found = if clauses.is_empty() { "neither HMM is clearly ahead".to_owned() } else { clauses.join("; ") };
            format!("With {views} views, {found}.")
        };
        SHOWN_VIEWS.map(sentence).join(" ")
    }
}
