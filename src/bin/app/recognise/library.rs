//! The view library that the worker matches against.

use crate::download::{fetch, size};
use crate::lane::Lane;
use crate::shell::Alert;
use crate::widgets::{Progress, class_name};
use crate::worker::Worker;
use leptos::prelude::*;
use std::sync::Arc;
use vantage::protocol::{Failure, LibrarySummary, LoadLibrary};
use web_sys::{Blob, File};

const SHIPPED: &str = "static/modelnet10-train.vlib";

/// Downloads the shipped library, and reports the bytes so far.
pub async fn fetch_shipped_library(progress: impl Fn(usize)) -> Result<Blob, Failure> {
    fetch(SHIPPED, progress).await
}

#[derive(Clone, Copy)]
pub struct LoadedLibrary {
    pub summary: RwSignal<Option<Arc<LibrarySummary>>>,
    /// The person's file, if it is not the shipped one.
    pub own_name: RwSignal<Option<String>>,
    received: RwSignal<usize>,
    lane: Lane,
    worker: Worker,
    alert: Alert,
}

impl LoadedLibrary {
    pub fn new() -> Self {
        Self {
            summary: RwSignal::default(),
            own_name: RwSignal::default(),
            received: RwSignal::default(),
            lane: Lane::new(),
            worker: expect_context(),
            alert: expect_context(),
        }
    }

    pub fn load_shipped(self) {
        self.alert.clear();
        self.lane
            .run(async move { self.load(fetch_shipped_library(|bytes| self.received.set(bytes)).await?, None).await });
    }

    pub fn load_file(self, file: File) {
        self.alert.clear();
        self.lane.run(async move { self.load(file.clone().into(), Some(file.name())).await });
    }

    async fn load(self, file: Blob, own_name: Option<String>) -> Result<(), Failure> {
        let summary = self.worker.call_with(LoadLibrary, &[file]).await?;
        self.own_name.set(own_name);
        self.summary.set(Some(Arc::new(summary)));
        Ok(())
    }

    /// Reactive. Empty while a replaced library's results are still on show.
    pub fn class_name(self, class: usize) -> String {
        self.summary
            .get()
            .and_then(|summary| summary.classes.get(class).map(|name| class_name(name)))
            .unwrap_or_default()
    }

    /// The download's progress, or a way to try it again.
    pub fn status(self) -> impl IntoView {
        let label = Signal::derive(move || {
            format!(
                "Loading the view library: {:.1} of {:.1} MB",
                self.received.get() as f32 / 1e6,
                size(SHIPPED) as f32 / 1e6
            )
        });
        let fraction = Signal::derive(move || self.received.get() as f32 / size(SHIPPED) as f32);
        let retry = move || view! { <button on:click=move |_| self.load_shipped()>"Load the view library"</button> };
        view! { <Show when=move || self.lane.is_busy() fallback=retry><Progress label fraction /></Show> }
    }
}
