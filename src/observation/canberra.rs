//! The Canberra distance, and the byte that a descriptor's value is stored in.
//!
//! A byte holds a sign bit and a 7-bit logarithm of the magnitude. For equal signs a Canberra term is
//! tanh(|ln a - ln b| / 2), so the code is equally fine wherever the distance looks.

use std::sync::LazyLock;

const SIGN: u8 = 0x80;
const LARGEST: f32 = 127.0;
/// ln of the ratio between neighbouring magnitudes. The codes then reach from 1 down to 0.000012.
const STEP: f32 = 0.09;

/// Σ |a - b| / (|a| + |b|), with 0/0 = 0. Matches SciPy's `canberra`.
///
/// ```
/// assert_eq!(vantage::observation::canberra(&[1.0, 0.0, 2.0], &[3.0, 0.0, -2.0]), 1.5);
/// ```
pub fn canberra(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).filter(|(a, b)| a != b).map(|(a, b)| (a - b).abs() / (a.abs() + b.abs())).sum()
}

/// The nearest code to a value between -1 and 1, which is within 5% of it. Values too small for the code, which are
/// mostly rounding errors, become zero.
pub fn encode(value: f32) -> u8 {
    let magnitude = (LARGEST + 0.5 + libm::logf(value.abs()) / STEP).min(LARGEST) as u8;
    if value < 0.0 && magnitude > 0 { magnitude | SIGN } else { magnitude }
}

/// The value that a code stands for.
pub fn decode(code: u8) -> f32 {
    let magnitude = match code & !SIGN {
        0 => return 0.0,
        level => libm::expf((f32::from(level) - LARGEST) * STEP),
    };
    if code & SIGN == 0 { magnitude } else { -magnitude }
}

/// What a Canberra term of 1 is in [`TERMS`].
pub(super) const ONE: f32 = u16::MAX as f32;

/// The Canberra term of each pair of codes. Whole numbers add up the same in any order.
pub(super) static TERMS: LazyLock<Vec<[u16; 256]>> = LazyLock::new(|| {
    let values: [f32; 256] = std::array::from_fn(|code| decode(code as u8));
    values.iter().map(|&a| values.map(|b| (canberra(&[a], &[b]) * ONE + 0.5) as u16)).collect()
});
