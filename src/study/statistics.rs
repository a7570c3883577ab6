//! Intervals and tests. SciPy is the oracle.

use crate::random::generator;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::f64::consts::FRAC_2_PI;

/// How often a bootstrap draws the objects again.
pub const RESAMPLES: usize = 1000;

/// A measured value and its 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    /// The value on the whole sample.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Which side of zero the whole interval lies on; `Equal` if it holds zero.
    pub fn sign(self) -> Ordering {
        (self.low > 0.0).cmp(&(self.high < 0.0))
    }
}

/// A value whose uncertainty is not known.
impl From<f64> for Interval {
    fn from(value: f64) -> Self {
        Self { value, low: value, high: value }
    }
}

/// Percentile intervals for several statistics at once. All see the same resamples, so a difference is paired.
///
/// `strata` holds each object's group, and a resample keeps the size of every group. `statistics` is told how often
/// each object was drawn. With no `resamples` the intervals have no width.
///
/// ```
/// use vantage::study::statistics::{RESAMPLES, bootstrap};
/// let scores = [0.2, 0.4, 0.9, 0.5];
/// let mean = |drawn: &[u32]| vec![scores.iter().zip(drawn).map(|(s, &n)| s * f64::from(n)).sum::<f64>() / 4.0];
/// let interval = bootstrap(&[0; 4], RESAMPLES, 1, mean)[0];
/// assert!(interval.low < 0.5 && 0.5 < interval.high);
/// ```
pub fn bootstrap(
    strata: &[usize],
    resamples: usize,
    seed: u64,
    mut statistics: impl FnMut(&[u32]) -> Vec<f64>,
) -> Vec<Interval> {
    let mut groups = vec![Vec::new(); strata.iter().max().map_or(0, |last| last + 1)];
    strata.iter().enumerate().for_each(|(object, &stratum)| groups[stratum].push(object));
    let mut drawn = vec![1; strata.len()];
    let values = statistics(&drawn);

    let mut generator = generator(seed, "bootstrap");
    let mut samples = vec![Vec::with_capacity(resamples); values.len()];
    for _ in 0..resamples {
        drawn.fill(0);
        for group in &groups {
            group.iter().for_each(|_| drawn[group[generator.random_range(0..group.len() as u32) as usize]] += 1);
        }
        samples.iter_mut().zip(statistics(&drawn)).for_each(|(sample, value)| sample.push(value));
    }
    let interval = |(value, mut sample): (f64, Vec<f64>)| {
        sample.sort_unstable_by(f64::total_cmp);
        let tail = resamples / 40;
        let (low, high) = (sample.get(tail), sample.iter().nth_back(tail));
        Interval { value, low: *low.unwrap_or(&value), high: *high.unwrap_or(&value) }
    };
    values.into_iter().zip(samples).map(interval).collect()
}

/// The mean of some values, with an interval from resampling them.
pub fn mean_interval(values: &[f64]) -> Interval {
    let total = |drawn: &[u32]| values.iter().zip(drawn).map(|(value, &times)| value * f64::from(times)).sum::<f64>();
    bootstrap(&vec![0; values.len()], RESAMPLES, 0, |drawn| vec![total(drawn) / values.len() as f64])[0]
}

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample standard deviation, with n − 1 in the denominator.
pub fn standard_deviation(values: &[f64]) -> f64 {
    covariance(values, values).sqrt()
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let (mean_a, mean_b) = (mean(a), mean(b));
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>() / (a.len() as f64 - 1.0)
}

/// A test's result.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Test {
    /// t or r.
    pub statistic: f64,
    /// The two-sided p-value.
    pub p: f64,
}

/// Student's t-test on `a − b`, as SciPy's `ttest_rel`. `None` unless the differences vary.
pub fn paired_t_test(a: &[f64], b: &[f64]) -> Option<Test> {
    let differences: Vec<f64> = a.iter().zip(b).map(|(a, b)| a - b).collect();
    let t = mean(&differences) / standard_deviation(&differences) * (differences.len() as f64).sqrt();
    t.is_finite().then(|| Test { statistic: t, p: student_tails(t, differences.len() - 1) })
}

/// Pearson's correlation, as SciPy's `pearsonr`. `None` for under three pairs, or unless both sides vary.
pub fn pearson(a: &[f64], b: &[f64]) -> Option<Test> {
    let r = (covariance(a, b) / (standard_deviation(a) * standard_deviation(b))).clamp(-1.0, 1.0);
    let freedom = a.len().checked_sub(2).filter(|&freedom| freedom > 0 && r.is_finite())?;
    Some(Test { statistic: r, p: student_tails(r * (freedom as f64 / (1.0 - r * r)).sqrt(), freedom) })
}

/// P(|T| > |t|), from the finite series in cos θ that whole degrees of freedom give. It is good to about 1e-15.
fn student_tails(t: f64, freedom: usize) -> f64 {
    let angle = libm::atan(t.abs() / (freedom as f64).sqrt());
    let (sin, cos) = libm::sincos(angle);
    let odd = freedom % 2 == 1;
    let (mut term, mut sum) = (if odd { cos } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom - 1).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    (1.0 - if odd { FRAC_2_PI * (angle + sin * sum) } else { sin * sum }).max(0.0)
}
