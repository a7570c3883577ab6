//! The one source of randomness. A seed gives the same numbers in a browser and natively.

use rand::SeedableRng;

/// The generator behind every random choice.
pub type Generator = rand_pcg::Pcg32;

/// A generator for one purpose, such as `"views"`. Purposes are independent, so that turning one random choice on
/// does not disturb another.
pub fn generator(seed: u64, purpose: &str) -> Generator {
    Generator::seed_from_u64(seed.rotate_left(32) ^ u64::from(crc32fast::hash(purpose.as_bytes())))
}
