//! libFuzzer around the target that `VANTAGE_FUZZ_TARGET` names, so that one build serves all. `./run fuzz` drives it.

#![no_main]

mod targets;

use std::path::Path;
use std::sync::LazyLock;
use targets::{TARGETS, Target};

/// Without a name, it writes each target's seeds into a folder of that name under `corpus/`, and ends.
static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    if let Ok(name) = std::env::var("VANTAGE_FUZZ_TARGET") {
        return TARGETS.iter().find(|target| target.name == name).expect("a target has that name");
    }
    for target in TARGETS {
        let folder = Path::new("corpus").join(target.name);
        std::fs::create_dir_all(&folder).expect("the folder can be made");
        for (number, seed) in (target.seeds)().iter().enumerate() {
            std::fs::write(folder.join(format!("seed-{number}")), seed).expect("the folder can be written");
        }
    }
    std::process::exit(0)
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TARGET), |bytes: &[u8]| {
    (TARGET.accepts)(bytes);
});
