//! Sixteen typical pairs of codes, which stand for all that two values of a descriptor take in a library.

use super::canberra::PAIRS;

/// What four bits tell apart.
pub const ENTRIES: usize = 16;

/// The codebook of two neighbouring values.
pub struct Codebook {
    entries: [[u8; 2]; ENTRIES],
    /// Each value is first rounded to one of its own 16 levels, so that a pair fits in a byte.
    levels: [[u8; 256]; 2],
    /// The entry for each such byte.
    nearest: [u8; 256],
}

impl Codebook {
    /// Learns from a sample of pairs.
    pub fn fit(sample: &[[u8; 2]]) -> Self {
        let [first, second] = [0, 1].map(|half| Clusters::of(sample.iter().map(|pair| pair[half]), term));
        let pair = |byte: u8| [first.centres[usize::from(byte & 15)], second.centres[usize::from(byte >> 4)]];
        let levels = [first.nearest, second.nearest.map(|level| level << 4)];
        let bytes = sample.iter().map(|&codes| rounded(&levels, codes));
        let pairs: [[u8; 2]; 256] = std::array::from_fn(|byte| pair(byte as u8));
        let both = Clusters::of(bytes, |a, b| terms(pairs[a as usize], pairs[b as usize]));
        Self { entries: both.centres.map(pair), levels, nearest: both.nearest }
    }

    /// The place of the entry that stands for a pair.
    #[inline]
    pub fn place(&self, pair: [u8; 2]) -> u8 {
        self.nearest[rounded(&self.levels, pair) as usize]
    }

    /// A pair's Canberra distance to each entry.
    pub fn distances(&self, pair: [u8; 2]) -> [u32; ENTRIES] {
        self.entries.map(|entry| terms(pair, entry))
    }
}

#[inline]
fn rounded(levels: &[[u8; 256]; 2], [first, second]: [u8; 2]) -> u8 {
    levels[0][first as usize] | levels[1][second as usize]
}

#[inline]
fn term(a: u8, b: u8) -> u32 {
    PAIRS[a as usize][b as usize].into()
}

#[inline]
fn terms(a: [u8; 2], b: [u8; 2]) -> u32 {
    term(a[0], b[0]) + term(a[1], b[1])
}

/// Bytes in clusters.
struct Clusters {
    centres: [u8; ENTRIES],
    /// For each byte, its centre's place.
    nearest: [u8; 256],
}

impl Clusters {
    /// k-medoids, in whole numbers. Each centre starts at the byte that those before it serve worst.
    fn of(sample: impl Iterator<Item = u8>, distance: impl Fn(u8, u8) -> u32) -> Self {
        let mut counts = [0; 256];
        sample.for_each(|byte| counts[byte as usize] += 1);
        let seen = Vec::from_iter((0..=u8::MAX).filter(|&byte| counts[byte as usize] > 0));
        let cost = |byte: u8, miss: u32| counts[byte as usize] * u64::from(miss);

        let (mut centres, mut misses) = ([0; ENTRIES], [u32::MAX; 256]);
        for centre in &mut centres {
            *centre = seen.iter().copied().max_by_key(|&byte| cost(byte, misses[byte as usize])).unwrap_or(0);
            seen.iter().for_each(|&byte| misses[byte as usize] = misses[byte as usize].min(distance(*centre, byte)));
        }
        let nearest = |centres: &[u8; ENTRIES], byte: u8| {
            (0..).zip(centres).fold(u32::MAX, |least, (place, &centre)| least.min(distance(centre, byte) << 4 | place))
                as u8
                & 15
        };
        for _ in 0..2 {
            let mut members = Vec::from_iter(seen.iter().map(|&byte| (nearest(&centres, byte), byte)));
            members.sort_unstable();
            for cluster in members.chunk_by(|a, b| a.0 == b.0) {
                let total = |centre| cluster.iter().map(|&(_, byte)| cost(byte, distance(centre, byte))).sum::<u64>();
                let (place, medoid) = *cluster.iter().min_by_key(|member| total(member.1)).expect("it has a member");
                centres[place as usize] = medoid;
            }
        }
        Self { nearest: std::array::from_fn(|byte| nearest(&centres, byte as u8)), centres }
    }
}
