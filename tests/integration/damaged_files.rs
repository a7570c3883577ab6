//! The fuzz targets, on their seeds and on seeded damage to them.

use crate::fuzz_targets::TARGETS;
use crate::support::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

#[test]
fn every_reader_accepts_its_seeds_and_refuses_noise() {
    for target in TARGETS {
        assert!((target.seeds)().iter().all(|seed| (target.accepts)(seed)), "{}", target.name);
        // Any text is a lesson, and a material library without materials.
        assert!(!(target.accepts)(b"\x7f\x01 noise") || ["mtl", "lesson"].contains(&target.name), "{}", target.name);
    }
}

#[test]
fn no_reader_panics_on_a_damaged_seed() {
    let byte = prop_oneof![any::<u8>(), select(&b"0123456789-e., \n\0\xff"[..])];
    let splice = (any::<Index>(), 0..3_usize, vec(byte, 0..3));
    for target in TARGETS {
        let seeds = (target.seeds)();
        let damage = (any::<Index>(), vec(splice.clone(), 1..4));
        let outcome = TestRunner::new(seeded(200)).run(&damage, |(seed, splices)| {
            let mut bytes = seed.get(&seeds).clone();
            for (place, removed, inserted) in splices {
                let start = place.index(bytes.len());
                bytes.splice(start..bytes.len().min(start + removed), inserted);
            }
            (target.accepts)(&bytes);
            Ok(())
        });
        assert!(outcome.is_ok(), "{}: {outcome:?}", target.name);
    }
}
