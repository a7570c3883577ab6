//! How much this device can take.

use crate::theme::matches;
use js_sys::Reflect;
use leptos::prelude::window;

/// Each worker holds its own copy of what it searches, so memory sets a limit.
const MOST_WORKERS: usize = 8;
const MOST_WORKERS_ON_A_PHONE: usize = 2;
/// A mesh takes several times its file's size in memory, and a phone ends a tab at a few hundred megabytes.
const LARGE_ON_A_PHONE: f64 = 50e6;

/// Only Chromium tells.
fn gigabytes() -> Option<f64> {
    Reflect::get(&window().navigator(), &"deviceMemory".into()).ok()?.as_f64()
}

/// A phone or a tablet, or a computer with as little memory.
fn is_small() -> bool {
    matches("(pointer: coarse)") || gigabytes().is_some_and(|memory| memory <= 2.0)
}

/// How many workers a pool has: one for each core, as long as each has a gigabyte.
pub fn workers() -> usize {
    let most = if is_small() { MOST_WORKERS_ON_A_PHONE } else { MOST_WORKERS };
    let cores = window().navigator().hardware_concurrency();
    (gigabytes().map_or(cores, |memory| memory.min(cores)) as usize).clamp(1, most)
}

/// Whether opening so many bytes could end the tab.
pub fn is_too_large(bytes: f64) -> bool {
    bytes > LARGE_ON_A_PHONE && is_small()
}
