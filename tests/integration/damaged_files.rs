//! The fuzz targets, on their seeds and on seeded damage to them.

use crate::fuzz_targets::TARGETS;
use crate::fuzz_targets::captures::npy;
use crate::support::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use vantage::formats::{ArchiveWriter, NpzReader};

#[test]
fn every_reader_accepts_its_seeds_and_refuses_noise() {
    for target in TARGETS {
        assert!((target.seeds)().iter().all(|seed| (target.accepts)(seed)), "{}", target.name);
        // Any text is a material library without materials.
        assert!(!(target.accepts)(b"\x7f\x01 noise") || target.name == "mtl", "{}", target.name);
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

#[test]
fn an_arrays_header_cannot_ask_for_memory_or_time() {
    let nested = format!("{}2{}", "(".repeat(100), ")".repeat(100));
    let long_header = b"\x93NUMPY\x03\x00\xff\xff\xff\xff{".to_vec();
    let claims = [
        ("<f4", nested.as_str()),
        ("<f4", "(4294967296, 4294967296, 2)"),
        ("<U4000000000", "(1,)"),
        ("<U0", "(4000000000,)"),
    ];
    for bytes in claims.map(|(kind, shape)| npy(kind, "True", shape, [0; 8])).into_iter().chain([long_header]) {
        let mut archive = ArchiveWriter::default();
        archive.add("a.npy", &bytes);
        let archive = archive.finish();
        let mut reader = NpzReader::new(&archive).unwrap();
        assert!(reader.numbers("a").is_err() && reader.strings("a").is_err());
    }
}
