//! The Canberra distance, and the byte that a descriptor's value is stored in.
//!
//! A byte holds a sign bit and a 7-bit logarithm of the magnitude. For equal signs a Canberra term is
//! tanh(|ln a - ln b| / 2), so the code is equally fine wherever the distance looks.

use crate::lanes::Line;
use fearless_simd::{prelude::*, u8x64, u32x16};
use fearless_simd_macros::simd;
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
#[inline]
pub fn decode(code: u8) -> f32 {
    VALUES[usize::from(code)]
}

static VALUES: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|code| match code as u8 & !SIGN {
        0 => 0.0,
        level => libm::expf((f32::from(level) - LARGEST) * STEP) * if code as u8 & SIGN == 0 { 1.0 } else { -1.0 },
    })
});

/// What a term of 1 is in [`PAIRS`] and [`distance`]. Whole numbers add up the same in any order.
pub(super) const ONE: f32 = u16::MAX as f32;
/// Codes that [`distance`] takes at a time.
const CHUNK: usize = 64;
/// Beyond 48 steps a term is nearly flat, so four numbers of steps share a place in the table, and are within 0.004.
const SHARED_FROM: u8 = 48;
const LAST: u8 = CHUNK as u8 - 1;

/// The terms' lower and upper bytes, by how many steps apart two codes are. The last is 1.
static TERMS: LazyLock<[[u8; CHUNK]; 2]> = LazyLock::new(|| {
    let term = |place: usize| {
        let steps = place as f32 + (3.0 * (place as f32 - f32::from(SHARED_FROM) + 0.5)).max(0.0);
        if place == usize::from(LAST) { u16::MAX } else { (libm::tanhf(steps * STEP / 2.0) * ONE + 0.5) as u16 }
    };
    [0, 1].map(|byte| std::array::from_fn(|place| term(place).to_le_bytes()[byte]))
});

/// The Canberra term of each pair of codes.
pub(super) static PAIRS: LazyLock<Vec<[u16; 256]>> =
    LazyLock::new(|| VALUES.iter().map(|&a| VALUES.map(|b| (canberra(&[a], &[b]) * ONE + 0.5) as u16)).collect());

/// Codes, and zeros after them.
pub(super) fn padded(codes: &[u8]) -> impl ExactSizeIterator<Item = Line> {
    codes.chunks(CHUNK).map(|codes| {
        let mut line = Line([0; CHUNK]);
        line.0[..codes.len()].copy_from_slice(codes);
        line
    })
}

/// The Canberra distance between two views whose codes are [`padded`].
#[simd]
pub(super) fn distance<S: Simd>(simd: S, a: &[Line], b: &[Line]) -> u32 {
    let [lower, upper] = &*TERMS;
    let (lower, upper) = (u8x64::load_array_ref(simd, lower), u8x64::load_array_ref(simd, upper));
    let mut sums = u32x16::splat(simd, 0);
    for (a, b) in a.iter().zip(b) {
        let (a, b) = (u8x64::load_array_ref(simd, &a.0), u8x64::load_array_ref(simd, &b.0));
        let (least, most) = (a.min(b), a.max(b));
        let steps = most - least;
        let is_unlike = (a ^ b).simd_ge(SIGN) | (least.simd_eq(0) & most.simd_gt(0));
        let quarters: u8x64<S> = (steps.bitcast::<u32x16<S>>() >> 2).bitcast();
        let places = steps.min((quarters & 0x3f) + SHARED_FROM / 4 * 3).min(LAST);
        let places = is_unlike.select(u8x64::splat(simd, LAST), places);
        let (first, second) = lower.swizzle_dyn(places).interleave(upper.swizzle_dyn(places));
        for pairs in [first.bitcast::<u32x16<S>>(), second.bitcast()] {
            sums += (pairs & 0xffff) + (pairs >> 16);
        }
    }
    sums.reduce_sum()
}
