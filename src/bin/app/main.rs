//! The page. Components show state and send calls; algorithms stay in the library, and heavy ones run in the worker.

mod about;
mod capture;
mod device;
mod download;
mod explore;
mod lane;
mod learn;
mod navigation;
mod recognise;
mod sharing;
mod shell;
mod stage;
mod storage;
mod studies;
mod subject;
mod theme;
mod waits;
mod widgets;
mod worker;

use leptos::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
    mount_to_body(shell::Shell);
}
