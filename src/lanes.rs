//! The larger and the smaller of floats in vector kernels.
//!
//! WebAssembly's own `max` and `min` take eight instructions on x86, because of their rules for NaN. Floats that are
//! not negative lie in the order of their bits, and whole numbers are compared in one.

use fearless_simd::prelude::*;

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
