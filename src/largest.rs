//! The argmax that every decision in Vantage uses, so that ties fall the same way everywhere, and the soft maximum.

/// The place and value of the largest number; the first, if several share it. No numbers give (0, -∞).
pub fn first_largest(values: impl IntoIterator<Item = f32>) -> (usize, f32) {
    values.into_iter().enumerate().fold((0, f32::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

/// ln Σ exp, without overflow.
pub fn log_sum_exp(logs: &[f32]) -> f32 {
    let (_, largest) = first_largest(logs.iter().copied());
    let below = || logs.iter().map(|log| libm::expf(log - largest)).sum();
    if largest.is_finite() { largest + libm::logf(below()) } else { largest }
}
