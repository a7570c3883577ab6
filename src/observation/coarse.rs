//! Views at two bits a value, from which a search estimates distances.
//!
//! Each pair of values becomes a place in a [`Codebook`]. A query's distances to a codebook's entries fill one vector
//! register, so a single shuffle looks them up for many views (André et al., VLDB 2015).

use super::canberra::ONE;
use super::codebook::{Codebook, ENTRIES};
use crate::lanes::Line;
use fearless_simd::{prelude::*, u8x32};
use fearless_simd_macros::simd;
use std::array::from_fn;

/// Views in a block.
pub const LANES: usize = 64;
/// Columns whose distances add up within a byte.
const GROUP: usize = 3;
/// The most views from which the codebooks are learned.
const SAMPLE: usize = 2_000;
/// How far an estimate may lie above the least, in standard deviations of its error. It was chosen on training objects.
const MARGIN: f32 = 1.75;
/// That of rounding a distance to a whole number.
const ROUNDING_VARIANCE: f32 = 1.0 / 12.0;

/// Two pairs of values of a block's views, the first in the lower four bits.
type Column = Line;

/// A pair's distance to each entry, twice over. Processors spread 32 bytes across a vector as they load them, but not 16.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Table([u8; 2 * ENTRIES]);

impl Table {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> S::u8s {
        let half = u8x32::load_array_ref(simd, &self.0);
        S::u8s::from_slice(simd, &half.combine(half).as_slice()[..S::u8s::LEN])
    }
}

/// A query, prepared for [`estimate`].
pub struct Tables {
    distances: Vec<Table>,
    /// How far above the least estimate that of the nearest view may lie.
    pub margin: u16,
}

/// The codebooks of a library.
pub struct Coarse {
    codebooks: Vec<Codebook>,
    /// What a distance of 1 adds to an estimate. A group's sum fits in 8 bits, and a view's in 16.
    scale: u32,
}

/// One of a view's pairs of codes. A last value that is left over has a zero beside it.
#[inline]
fn pair(codes: &[u8], place: usize) -> [u8; 2] {
    [codes[2 * place], codes.get(2 * place + 1).copied().unwrap_or(0)]
}

impl Coarse {
    /// Learns from `count` views of `length` codes.
    pub fn fit<'a>(length: usize, count: usize, view: impl Fn(usize) -> &'a [u8]) -> Self {
        // A prime step does not keep to a few viewpoints, but it has to be long enough to reach every class.
        let step = (1_000_003 % count.max(1)).max(count.div_ceil(SAMPLE) | 1) as u64;
        let places = (0..count.min(SAMPLE) as u64).map(|place| place * step % count as u64);
        let sample = Vec::from_iter(places.map(|place| view(place as usize)));
        let fit = |place| Codebook::fit(&Vec::from_iter(sample.iter().map(|codes| pair(codes, place))));
        let scale = (0xff / (4 * GROUP)).min(0xfffe / (length + 1)).max(1) as u32;
        Self { codebooks: (0..length.div_ceil(2)).map(fit).collect(), scale }
    }

    /// The pairs, padded to whole groups.
    fn pairs(&self) -> usize {
        self.codebooks.len().next_multiple_of(2 * GROUP)
    }

    /// Lays views out for [`estimate`], block by block.
    pub fn columns(&self, views: &[&[u8]]) -> Vec<Column> {
        let width = self.pairs() / 2;
        let mut columns = vec![Line([0; LANES]); views.len().div_ceil(LANES) * width];
        for (block, views) in views.chunks(LANES).enumerate() {
            for (place, codebook) in self.codebooks.iter().enumerate() {
                for (byte, codes) in columns[block * width + place / 2].0.iter_mut().zip(views) {
                    *byte |= codebook.place(pair(codes, place)) << (place % 2 * 4);
                }
            }
        }
        columns
    }

    /// Prepares a query. The views near it lie about as far from their entries as it does, which tells how wrong
    /// their estimates may be.
    pub fn tables(&self, query: &[u8]) -> Tables {
        let (mut distances, mut variance) = (vec![Table([0; 2 * ENTRIES]); self.pairs()], 0.0);
        for (place, (table, codebook)) in distances.iter_mut().zip(&self.codebooks).enumerate() {
            let scaled = codebook.distances(pair(query, place)).map(|distance| distance * self.scale);
            table.0 = bytemuck::cast([scaled.map(|distance| ((distance + 0x8000) >> 16) as u8); 2]);
            let miss = scaled.into_iter().fold(u32::MAX, u32::min) as f32 / ONE;
            variance += miss * miss + ROUNDING_VARIANCE;
        }
        Tables { distances, margin: (MARGIN * variance.sqrt()).ceil() as u16 }
    }
}

/// Writes some queries' estimated distances to each view of `columns`. They share the work of unpacking it.
#[simd]
pub fn estimate<S: Simd, const QUERIES: usize>(
    simd: S,
    columns: &[Column],
    queries: &[Tables; QUERIES],
    estimates: &mut [Vec<u16>; QUERIES],
) {
    let (lanes, groups) = (S::u8s::LEN, queries[0].distances.len() / (2 * GROUP));
    let tables: [_; QUERIES] = from_fn(|query| &queries[query].distances.as_chunks::<{ 2 * GROUP }>().0[..groups]);
    for (number, block) in columns.as_chunks::<GROUP>().0.chunks_exact(groups.max(1)).enumerate() {
        for first in (0..LANES).step_by(lanes) {
            // Neighbouring bytes are added up as one number, and told apart at the end.
            let [mut both, mut odd] = [[S::u16s::splat(simd, 0); QUERIES]; 2];
            for (group, columns) in block[..groups].iter().enumerate() {
                let mut sums = [S::u8s::splat(simd, 0); QUERIES];
                for (place, column) in columns.iter().enumerate() {
                    let pairs = S::u8s::from_slice(simd, &column.0[first..][..lanes]);
                    let shifted: S::u8s = (pairs.bitcast::<S::u16s>() >> 4).bitcast();
                    for (half, entries) in [pairs & 15, shifted & 15].into_iter().enumerate() {
                        for query in 0..QUERIES {
                            let table = tables[query][group][2 * place + half].load(simd);
                            sums[query] += table.swizzle_dyn_within_blocks(entries);
                        }
                    }
                }
                for query in 0..QUERIES {
                    let sums: S::u16s = sums[query].bitcast();
                    (both[query], odd[query]) = (both[query] + sums, odd[query] + (sums >> 8));
                }
            }
            for query in 0..QUERIES {
                let (low, high) = (both[query] - (odd[query] << 8)).interleave(odd[query]);
                let slots = estimates[query][number * LANES + first..][..lanes].split_at_mut(lanes / 2);
                low.store_slice(slots.0);
                high.store_slice(slots.1);
            }
        }
    }
}
