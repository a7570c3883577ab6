//! The models that can be asked: the learned one, the paper's once its library is loaded, and the person's own.

use super::shelf::OwnClasses;
use crate::download::{fetch, size};
use crate::lane::Lane;
use crate::shell::Alert;
use crate::storage;
use crate::widgets::{Progress, megabytes};
use crate::worker::Worker;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;
use vantage::protocol::{Failure, Introduce, Judge, LoadLibrary, ModelSummary};
use wasm_bindgen::JsCast;
use web_sys::{Blob, File};

const SHIPPED: &str = "static/modelnet10-train.vlib";
/// Where the library file that the person last opened is kept.
const OPENED: &str = "library/opened";

pub type Model = Arc<ModelSummary>;

/// Downloads the shipped library, and reports the bytes so far.
pub async fn fetch_shipped_library(progress: impl Fn(usize)) -> Result<Blob, Failure> {
    fetch(SHIPPED, progress).await
}

#[derive(Clone, Copy)]
pub struct Models {
    /// The one whose verdict is shown.
    pub judge: RwSignal<Judge>,
    pub own: OwnClasses,
    /// The person's file, if it stands in for the shipped library.
    pub opened_name: RwSignal<Option<String>>,
    learned: RwSignal<Option<Model>>,
    paper: RwSignal<Option<Model>>,
    received: RwSignal<usize>,
    lane: Lane,
    worker: Worker,
    alert: Alert,
}

impl Models {
    pub fn new() -> Self {
        let models = Self {
            judge: RwSignal::default(),
            own: OwnClasses::new(),
            opened_name: RwSignal::default(),
            learned: RwSignal::default(),
            paper: RwSignal::default(),
            received: RwSignal::default(),
            lane: Lane::new(),
            worker: expect_context(),
            alert: expect_context(),
        };
        models.own.serve(Signal::derive(move || models.judge.get() == Judge::Taught));
        Lane::new().run(async move {
            models.learned.set(Some(Arc::new(models.worker.call(Introduce).await?)));
            Ok(())
        });
        Effect::new(move |_| {
            let wanted = models.judge.get() == Judge::Paper;
            untrack(|| {
                (wanted && models.paper.read().is_none() && !models.lane.is_busy()).then(|| models.load_paper())
            });
        });
        models
    }

    /// Reactive. `None` until it is loaded or taught.
    pub fn get(self, judge: Judge) -> Option<Model> {
        match judge {
            Judge::Learned => self.learned.get(),
            Judge::Paper => self.paper.get(),
            Judge::Taught => self.own.model.get(),
        }
    }

    /// Reactive.
    pub fn chosen(self) -> Option<Model> {
        self.get(self.judge.get())
    }

    /// The paper's model beside ours or ours beside the paper's, once both are loaded. Reactive.
    pub fn alongside(self) -> Option<Model> {
        match self.judge.get() {
            Judge::Learned => self.paper.get(),
            Judge::Paper => self.learned.get(),
            Judge::Taught => None,
        }
    }

    /// What a model is called. Reactive.
    pub fn name(self, judge: Judge) -> String {
        match judge {
            Judge::Learned => "Learned model".to_owned(),
            Judge::Paper => self.opened_name.get().unwrap_or_else(|| "Paper's model".to_owned()),
            Judge::Taught => "Your classes".to_owned(),
        }
    }

    /// What choosing a model would download. Reactive.
    pub fn cost(self, judge: Judge) -> Option<String> {
        (judge == Judge::Paper && self.paper.read().is_none()).then(|| megabytes(size(SHIPPED)))
    }

    /// Loads the library that the person last opened, or else the shipped one.
    fn load_paper(self) {
        self.alert.clear();
        self.lane.run(async move {
            match storage::load_blob(OPENED).await.and_then(|blob| blob.dyn_into::<File>().ok()) {
                Some(file) if self.load(&file, Some(file.name())).await.is_ok() => Ok(()),
                _ => self.load_shipped().await,
            }
        });
    }

    pub fn return_to_shipped(self) {
        spawn_local(storage::remove(OPENED));
        self.lane.run(self.load_shipped());
    }

    async fn load_shipped(self) -> Result<(), Failure> {
        self.load(&fetch_shipped_library(|bytes| self.received.set(bytes)).await?, None).await
    }

    /// A taught library joins the person's classes. Any other model's file takes the shipped library's place.
    pub fn open(self, file: File) {
        self.alert.clear();
        self.lane.run(async move {
            if self.own.import(&file).await? {
                self.judge.set(Judge::Taught);
            } else {
                self.load(&file, Some(file.name())).await?;
                self.judge.set(Judge::Paper);
                storage::store_blob(OPENED, &file).await;
            }
            Ok(())
        });
    }

    async fn load(self, file: &Blob, name: Option<String>) -> Result<(), Failure> {
        let summary = self.worker.call_with(LoadLibrary, std::slice::from_ref(file)).await?;
        self.opened_name.set(name);
        self.paper.set(Some(Arc::new(summary)));
        Ok(())
    }

    /// Why the chosen model cannot be asked yet.
    pub fn status(self) -> impl IntoView {
        let label = Signal::derive(move || {
            format!("Loading the view library: {} of {}", megabytes(self.received.get()), megabytes(size(SHIPPED)))
        });
        let fraction = Signal::derive(move || self.received.get() as f32 / size(SHIPPED) as f32);
        move || match self.judge.get() {
            Judge::Learned => "Getting ready".into_any(),
            Judge::Paper if self.lane.is_busy() => view! { <Progress label fraction /> }.into_any(),
            Judge::Paper => {
                view! { <button on:click=move |_| self.load_paper()>"Load the view library"</button> }.into_any()
            }
            Judge::Taught => view! { <p class="note">"Add a few meshes to each of your classes below."</p> }.into_any(),
        }
    }
}
