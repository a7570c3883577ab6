//! The models that can be asked: the learned one, the paper's once its library is loaded, and the person's own.

use super::shelf::OwnClasses;
use crate::download::{fetch, size};
use crate::lane::Lane;
use crate::sharing::{Vault, change};
use crate::shell::Alert;
use crate::storage;
use crate::widgets::{Progress, megabytes};
use crate::worker::Worker;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;
use vantage::project::FileMark;
use vantage::protocol::{Failure, Introduce, Judge, LoadLibrary, ModelSummary};
use wasm_bindgen::JsCast;
use web_sys::{Blob, File};

const SHIPPED: &str = "static/modelnet10-train.vlib";
const LOADING: &str = "Loading a model";
/// Where the library file that the person last opened is kept.
pub const OPENED: &str = "library/opened";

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
    pub opened: RwSignal<Option<FileMark>>,
    /// The file that a link gives as someone's classes, until it is known whose they are.
    in_question: RwSignal<Option<FileMark>>,
    /// The file that a link gives in place of the shipped library, until it is loaded.
    coming: RwSignal<Option<FileMark>>,
    learned: RwSignal<Option<Model>>,
    paper: RwSignal<Option<Model>>,
    received: RwSignal<usize>,
    lane: Lane,
    introducing: Lane,
    vault: Vault,
    worker: Worker,
    alert: Alert,
}

impl Models {
    pub fn new() -> Self {
        let models = Self {
            judge: RwSignal::default(),
            own: OwnClasses::new(),
            opened: RwSignal::default(),
            in_question: RwSignal::default(),
            coming: RwSignal::default(),
            learned: RwSignal::default(),
            paper: RwSignal::default(),
            received: RwSignal::default(),
            lane: Lane::new(),
            introducing: Lane::new(),
            vault: expect_context(),
            worker: expect_context(),
            alert: expect_context(),
        };
        let is_taught = Memo::new(move |_| models.judge.get() == Judge::Taught);
        models.own.serve(is_taught.into());
        models.own.keep_marked(is_taught.into());
        models.introduce();
        Effect::new(move |_| {
            let wanted = models.judge.get() == Judge::Paper;
            untrack(|| {
                (wanted && models.paper.read().is_none() && !models.lane.is_busy()).then(|| models.load_paper())
            });
        });
        models
    }

    fn introduce(self) {
        if untrack(|| self.learned.read().is_none() && !self.introducing.is_busy()) {
            self.introducing.run(async move {
                self.learned.set(Some(Arc::new(self.worker.call(Introduce).await?)));
                Ok(())
            });
        }
    }

    /// The chosen model and its file, as a link states them. Reactive.
    pub fn state(self) -> (Judge, Option<FileMark>) {
        let file = match self.judge.get() {
            Judge::Learned => None,
            Judge::Paper => self.coming.get().or(self.opened.get()),
            Judge::Taught => self.in_question.get().or(self.own.mark.get()),
        };
        (self.judge.get(), file)
    }

    /// The person's choice, which overrules whatever file a link still waits for.
    pub fn choose(self, judge: Judge) {
        self.judge.set(judge);
        change(self.in_question, None);
        change(self.coming, None);
    }

    /// Chooses a link's model. Nothing that the person has stored changes: someone else's classes open as a file does.
    pub fn restore(self, judge: Judge, file: Option<FileMark>) {
        self.introduce();
        let is_there = self.state() == (judge, file.clone()) && self.chosen().is_some();
        change(self.judge, judge);
        change(self.in_question, None);
        change(self.coming, None);
        match (judge, file) {
            _ if is_there => {}
            (Judge::Paper, file) => self.load_linked(file),
            (Judge::Taught, Some(file)) => {
                self.in_question.set(Some(file.clone()));
                self.lane.run(async move {
                    let are_own = self.own.are(&file).await;
                    let is_wanted = untrack(|| self.state()) == (judge, Some(file.clone()));
                    if is_wanted && are_own == Ok(false) {
                        // The session asks for a file that is missing, and comes here again.
                        self.vault.recall(&file).await.ok_or(Failure::Superseded)?;
                        self.judge.set(Judge::Paper);
                        self.load_linked(Some(file));
                    }
                    self.in_question.set(None);
                    are_own.map(drop)
                });
            }
            _ => {}
        }
    }

    /// Without a file it is the shipped library, whichever the person last opened.
    fn load_linked(self, mark: Option<FileMark>) {
        if self.paper.read_untracked().is_some()
            && self.opened.get_untracked() == mark
            && !untrack(|| self.lane.is_busy())
        {
            return;
        }
        self.paper.set(None);
        self.opened.set(None);
        self.coming.set(mark.clone());
        self.lane.run_as(LOADING, async move {
            let loaded = match &mark {
                Some(mark) => {
                    let file = self.vault.recall(mark).await.ok_or(Failure::Superseded)?;
                    self.load(&file, Some(file.name())).await
                }
                None => self.load_shipped().await,
            };
            if self.lane.is_superseded() {
                self.paper.set(None);
            }
            self.coming.update(|coming| drop(coming.take_if(|coming| Some(&*coming) == mark.as_ref())));
            loaded
        });
    }

    /// Reactive. `None` until it is loaded or taught.
    pub fn get(self, judge: Judge) -> Option<Model> {
        match judge {
            Judge::Learned => self.learned.get(),
            Judge::Paper => self.paper.get(),
            Judge::Taught => self.own.model.get().filter(|_| self.in_question.read().is_none()),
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
            Judge::Paper => self.opened.get().map_or_else(|| "Paper's model".to_owned(), |file| file.name),
            Judge::Taught => "Your classes".to_owned(),
        }
    }

    /// A supplement may leave the shipped library out.
    pub fn is_on_offer(self, judge: Judge) -> bool {
        judge != Judge::Paper || size(SHIPPED) > 0 || self.judge.get_untracked() == judge
    }

    /// What choosing a model would download. Reactive.
    pub fn cost(self, judge: Judge) -> Option<String> {
        (judge == Judge::Paper && self.paper.read().is_none()).then(|| megabytes(size(SHIPPED)))
    }

    /// Loads the library that the person last opened, or else the shipped one.
    fn load_paper(self) {
        self.alert.clear();
        change(self.coming, None);
        self.lane.run_as(LOADING, async move {
            match storage::load_blob(OPENED).await.and_then(|blob| blob.dyn_into::<File>().ok()) {
                Some(file) if self.load(&file, Some(file.name())).await.is_ok() => Ok(()),
                _ => self.load_shipped().await,
            }
        });
    }

    pub fn return_to_shipped(self) {
        spawn_local(storage::remove(OPENED));
        self.lane.run_as(LOADING, self.load_shipped());
    }

    async fn load_shipped(self) -> Result<(), Failure> {
        self.load(&fetch_shipped_library(|bytes| self.received.set(bytes)).await?, None).await
    }

    /// A taught library joins the person's classes. Any other model's file takes the shipped library's place.
    pub fn open(self, file: File) {
        self.alert.clear();
        self.lane.run_as(LOADING, async move {
            if self.own.import(&file).await? {
                self.choose(Judge::Taught);
            } else {
                self.load(&file, Some(file.name())).await?;
                self.choose(Judge::Paper);
                storage::store_blob(OPENED, &file).await;
            }
            Ok(())
        });
    }

    async fn load(self, file: &Blob, name: Option<String>) -> Result<(), Failure> {
        let mark = match name {
            Some(name) => Some(self.vault.add(name, file).await?),
            None => None,
        };
        // Nothing may be awaited after this call, or the new model would answer for the old one's classes.
        let summary = self.worker.call_with(LoadLibrary, std::slice::from_ref(file)).await?;
        self.opened.set(mark);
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
