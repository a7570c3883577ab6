//! Vantage's side of `./run bench peers`: the same jobs as a native program and as a WebAssembly module.

mod coding;
mod jobs;

use jobs::{File, Job, Work};
use std::hint::black_box;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::*;

/// As on the command line.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A job's files, and then the job itself, ready to be timed.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
#[derive(Default)]
pub struct Workload {
    files: Vec<File>,
    work: Option<Work>,
    output: Vec<f32>,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Workload {
    /// One without files.
    pub fn empty() -> Self {
        Self::default()
    }

    /// Adds an input.
    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.files.push(File { path, bytes });
    }

    /// Does whatever is not timed of a [`Job`], given as JSON.
    pub fn prepare(&mut self, job: &str) {
        let job: Job = serde_json::from_str(job).expect("the driver names a job");
        self.work = Some(job.prepare(std::mem::take(&mut self.files)));
    }

    /// Does the job once and keeps its output. Returns the output's CRC-32.
    pub fn record(&mut self) -> u32 {
        self.work.as_ref().expect("it is prepared")(&mut |values| self.output.extend(values));
        crc32fast::hash(bytemuck::cast_slice(&self.output))
    }

    /// Does the job again and again.
    pub fn repeat(&self, times: u32) {
        for _ in 0..times {
            self.work.as_ref().expect("it is prepared")(&mut |values| _ = black_box(values));
        }
    }
}

/// Answers each line of `sides.py` with a line.
#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::io::Result<()> {
    #[derive(serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Order {
        Prepare { job: String, files: Vec<String> },
        Record(()),
        Repeat(u32),
        Save(String),
    }

    let mut workload = Workload::empty();
    for line in std::io::stdin().lines() {
        let mut reply = std::process::id();
        match serde_json::from_str(&line?)? {
            Order::Prepare { job, files } => {
                workload = Workload::empty();
                for path in files {
                    workload.add(path.clone(), std::fs::read(path)?);
                }
                workload.prepare(&job);
            }
            Order::Record(()) => reply = workload.record(),
            Order::Repeat(times) => workload.repeat(times),
            Order::Save(path) => std::fs::write(path, bytemuck::cast_slice(&workload.output))?,
        }
        println!("{reply}");
    }
    Ok(())
}

#[cfg(target_arch = "wasm32")]
fn main() {
    console_error_panic_hook::set_once();
}
