//! Whether a confidence can be taken at its word, and whether it tells right verdicts from wrong.

/// Equally wide bins of confidence.
const BINS: usize = 10;

/// A verdict's confidence, and whether it was right.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Guess {
    /// From 0 to 1.
    pub confidence: f32,
    /// Whether its likeliest class was the true one.
    pub right: bool,
}

/// The guesses in one bin of confidence.
#[derive(Clone, Copy, Default)]
pub(super) struct Bin {
    pub count: f64,
    pub confidence: f64,
    pub right: f64,
}

/// Sums over guesses, each counted so many times.
pub(super) fn bins(guesses: impl Iterator<Item = (Guess, u32)>) -> [Bin; BINS] {
    let mut bins = [Bin::default(); BINS];
    for (Guess { confidence, right }, times) in guesses {
        let (bin, times) = (&mut bins[((confidence * BINS as f32) as usize).min(BINS - 1)], f64::from(times));
        bin.count += times;
        bin.confidence += times * f64::from(confidence);
        bin.right += times * f64::from(right);
    }
    bins
}

/// The expected calibration error: the mean gap between confidence and accuracy in ten bins.
pub fn calibration_error(guesses: impl Iterator<Item = (Guess, u32)>) -> f64 {
    let bins = bins(guesses);
    bins.iter().map(|bin| (bin.confidence - bin.right).abs()).sum::<f64>()
        / bins.iter().map(|bin| bin.count).sum::<f64>()
}

/// The chance that a right verdict is more confident than a wrong one, with ties as a half. The guesses come sorted by
/// confidence, each counted so many times. It is a half if none is wrong or none is right.
pub fn auroc(sorted: &[(Guess, u32)]) -> f64 {
    let (mut right_so_far, mut wrong_so_far, mut wins) = (0.0, 0.0, 0.0);
    for tied in sorted.chunk_by(|a, b| a.0.confidence == b.0.confidence) {
        let count = |right| tied.iter().filter(|it| it.0.right == right).map(|it| f64::from(it.1)).sum::<f64>();
        let (right, wrong) = (count(true), count(false));
        wins += right * (wrong_so_far + wrong / 2.0);
        (right_so_far, wrong_so_far) = (right_so_far + right, wrong_so_far + wrong);
    }
    if right_so_far * wrong_so_far > 0.0 { wins / (right_so_far * wrong_so_far) } else { 0.5 }
}
