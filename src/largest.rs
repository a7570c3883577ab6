//! The argmax that every decision in Vantage uses, so that ties fall the same way everywhere.

/// The place and value of the largest number; the first, if several share it. No numbers give (0, -∞).
pub fn first_largest(values: impl IntoIterator<Item = f32>) -> (usize, f32) {
    values.into_iter().enumerate().fold((0, f32::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}
