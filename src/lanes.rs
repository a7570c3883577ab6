//! Small steps that the vector kernels share.
//!
//! WebAssembly's own `max` and `min` take eight instructions on x86, because of their rules for NaN. Floats that are
//! not negative lie in the order of their bits, and whole numbers are compared in one.

use fearless_simd::prelude::*;

/// The widest vector of bytes, which fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line(pub [u8; 64]);

/// The larger in each lane. At least one of the two may not be negative.
#[inline(always)]
pub fn larger<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    a.bitcast::<S::i32s>().max(b.bitcast::<S::i32s>()).bitcast()
}

/// The smaller in each lane. At least one of the two may not be negative.
#[inline(always)]
pub fn smaller<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    a.bitcast::<S::i32s>().min(b.bitcast::<S::i32s>()).bitcast()
}

/// Each lane held between two limits, which may not be negative.
#[inline(always)]
pub fn between<S: Simd>(simd: S, values: S::f32s, least: f32, most: f32) -> S::f32s {
    smaller::<S>(larger::<S>(values, S::f32s::splat(simd, least)), S::f32s::splat(simd, most))
}

/// The positions of a mask's true lanes.
#[inline(always)]
pub fn true_lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
