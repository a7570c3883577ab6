//! Reads the project from the pages, and gives one back to them.

use super::{Embedding, Vault, history};
use crate::explore::{Explore, Teaching};
use crate::lane::Lane;
use crate::navigation::Navigation;
use crate::recognise::Recognise;
use crate::shell::Alert;
use crate::storage;
use crate::studies::{FusionStudy, OliveStudy};
use crate::subject::Subject;
use js_sys::Array;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use vantage::project::{Address, Contents, FileMark, Page, Project, RecogniseState};
use web_sys::{Blob, File};

/// In `sessionStorage`, which belongs to one tab: its project, since the address holds only one page's share.
const PARKED: &str = "vantage-project";
/// There too, from the moment that the page is left until it is back. A tab that dies leaves none.
const FAREWELL: &str = "vantage-left";
/// In the store: the latest project of any tab with an object of the person's own.
const LATEST: &str = "project/latest";

/// What the session waits for the person to answer.
#[derive(Clone, PartialEq)]
pub(super) enum Question {
    /// The project needs these files.
    Missing(Vec<FileMark>),
    /// Its object is stored, but may be what ended the tab.
    Reopen,
    /// The address asks for nothing, and an earlier visit left this.
    Continue(Box<Project>),
}

#[derive(Clone, Copy)]
pub struct Session {
    project: Memo<Project>,
    /// A project whose object is not open yet, and the last pick before it. A later pick takes its place.
    wanted: RwSignal<Option<(Project, u32)>>,
    pub(super) question: RwSignal<Option<Question>>,
    /// Why the page may not show what a link's author saw.
    pub(super) warning: RwSignal<Option<String>>,
    /// Files that may be too large for this device.
    pub(super) oversized: RwSignal<Vec<File>, LocalStorage>,
    /// Fires when the person asks to try a download again.
    pub retried: Trigger,
    pub(super) lane: Lane,
    pub(super) embedding: Embedding,
    pub(super) navigation: Navigation,
    pub(super) vault: Vault,
    pub(super) alert: Alert,
    pub(super) subject: Subject,
    pages: Pages,
}

#[derive(Clone, Copy)]
struct Pages {
    recognise: Recognise,
    explore: Explore,
    teaching: Teaching,
    fusion: FusionStudy,
    olive: OliveStudy,
}

impl Pages {
    /// Gives them a project's settings. That happens at once, so it never undoes what the person does next.
    fn restore(self, project: &Project) {
        self.recognise.restore(&project.recognise);
        self.explore.restore(&project.explore);
        self.teaching.restore(&project.explore);
        self.fusion.restore(project.fusion.clone());
        self.olive.restore(project.olive.clone());
    }

    /// Gives them what had been done with its object, which is now on show.
    fn resume(self, project: &Project) {
        self.recognise.resume(&project.recognise);
        self.explore.resume(project.explore.step);
        self.teaching.resume(project.explore.goal);
    }
}

fn read_header(text: &[u8]) -> Option<Project> {
    Some(Contents::read(text, text.len() as u64).ok()?.project)
}

fn tab_storage() -> Option<web_sys::Storage> {
    window().session_storage().ok()?
}

fn parked() -> Option<Project> {
    read_header(tab_storage()?.get_item(PARKED).ok()??.as_bytes())
}

fn take_farewell() -> Option<()> {
    tab_storage()?.get_item(FAREWELL).ok()??;
    tab_storage()?.remove_item(FAREWELL).ok()
}

impl Session {
    /// Needs every page's state in context.
    pub fn start() -> Self {
        let (subject, navigation): (Subject, Navigation) = (expect_context(), expect_context());
        let pages = Pages {
            recognise: expect_context(),
            explore: expect_context(),
            teaching: expect_context(),
            fusion: expect_context(),
            olive: expect_context(),
        };
        let wanted = RwSignal::new(None);
        let page = Memo::new(move |last| Page::of(&navigation.address()).or(last.copied()).unwrap_or_default());
        let project = Memo::new(move |_| {
            let mut project = Project {
                page: page.get(),
                object: subject.state().unwrap_or_default(),
                recognise: pages.recognise.state(),
                explore: pages.teaching.state(pages.explore.state()),
                fusion: pages.fusion.state(),
                olive: pages.olive.state(),
                selection: None,
            };
            // What `Pages::resume` has yet to give them.
            if let Some(Project { object, recognise, explore, .. }) = pending(wanted, subject) {
                let RecogniseState { views, opened, followed, .. } = recognise;
                project.object = object;
                project.recognise = RecogniseState { views, opened, followed, ..project.recognise };
                (project.explore.step, project.explore.goal) = (explore.step, explore.goal);
            }
            project
        });
        let session = Self {
            project,
            wanted,
            question: RwSignal::default(),
            warning: RwSignal::default(),
            oversized: RwSignal::new_local(Vec::new()),
            retried: Trigger::new(),
            lane: Lane::new(),
            embedding: expect_context(),
            navigation,
            vault: expect_context(),
            alert: expect_context(),
            subject,
            pages,
        };
        untrack(|| session.arrive());
        history::keep_in_step(session);
        if !session.embedding.is_guest() {
            session.keep_saved();
        }
        session
    }

    /// Everything that the person has chosen.
    pub fn project(self) -> Memo<Project> {
        self.project
    }

    /// A project's file. It leaves out the bytes of files that this tab does not hold, and then asks for them as a link does.
    pub fn file_of(self, project: &Project) -> Blob {
        let held = project.files().into_iter().filter_map(|mark| Some((self.vault.get(&mark)?, mark)));
        let (files, marks): (Vec<File>, Vec<FileMark>) = held.unzip();
        let parts: Array = files.iter().collect();
        parts.unshift(&project.header(&marks).into());
        Blob::new_with_blob_sequence(&parts).expect("text and files make a blob")
    }

    /// Starts from the document's project or the one from before a reload, and then from what the address says.
    fn arrive(self) {
        let (own, is_trusted) = match self.embedding.is_guest() {
            true => (self.embedding.carried.get_value(), true),
            false => (parked(), take_farewell().is_some()),
        };
        let (is_new_tab, mut project) = (own.is_none(), own.unwrap_or_default());
        let mut address = self.navigation.address();
        if self.embedding.carried.read_value().is_some() && address.path.is_empty() {
            address = project.page.address();
            self.navigation.replace(address.clone());
        }
        self.warning.set(project.follow(&address).err().map(|damage| damage.to_string()));
        self.restore(project, is_trusted);
        if is_new_tab && address.query.is_empty() {
            spawn_local(async move {
                if let Some(latest) = storage::load(LATEST).await.and_then(|text| read_header(&text)) {
                    self.question.set(Some(Question::Continue(Box::new(latest))));
                }
            });
        }
    }

    /// Takes up an address that Back or a link has led to.
    pub(super) fn follow(self, address: &Address) {
        if Page::of(address).is_some() && !address.query.is_empty() {
            let mut project = self.project.get_untracked();
            self.warning.set(project.follow(address).err().map(|damage| damage.to_string()));
            self.restore(project, true);
        }
    }

    /// Shows a project on its own page, as a step in the history.
    pub(super) fn open(self, project: Project) {
        if self.embedding.pages().is_none_or(|pages| pages.contains(&project.page)) {
            self.navigation.push(project.page.address());
        }
        self.restore(project, true);
    }

    /// Starts again whatever a failed download has left undone.
    pub fn retry(self) {
        self.alert.clear();
        self.retried.notify();
        self.subject.render_thumbnails();
        self.pages.explore.criterion.notify();
        self.restore(self.project.get_untracked(), true);
    }

    /// Unless it is trusted, an object of the person's own waits for their word.
    pub(super) fn restore(self, project: Project, is_trusted: bool) {
        untrack(|| self.pages.restore(&project));
        self.question.set(None);
        let last_pick = self.subject.last_pick();
        let this_request = Some((project.clone(), last_pick));
        self.wanted.set(this_request.clone());
        self.lane.run(async move {
            let mut missing = Vec::new();
            for mark in project.inputs().filter(|mark| !self.pages.recognise.models.own.were(mark)) {
                if self.vault.recall(mark).await.is_none() {
                    missing.push(mark.clone());
                }
            }
            if self.lane.is_superseded() || self.subject.last_pick() != last_pick {
                return Ok(());
            }
            if !missing.is_empty() {
                self.question.set(Some(Question::Missing(missing)));
            } else if !is_trusted && !project.object.files().is_empty() {
                self.question.set(Some(Question::Reopen));
            } else {
                self.subject.restore(project.object.clone(), move |stands| {
                    if *self.wanted.read() == this_request {
                        if stands {
                            self.pages.resume(&project);
                        }
                        self.wanted.set(None);
                    }
                });
            }
            Ok(())
        });
    }

    /// The project that waits for its files. Reactive.
    pub(super) fn pending(self) -> Option<Project> {
        pending(self.wanted, self.subject)
    }

    /// Keeps what a reload and a later visit need.
    fn keep_saved(self) {
        window_event_listener(ev::pagehide, move |_| {
            // A reload is no answer to that question.
            if self.question.get_untracked() != Some(Question::Reopen) {
                drop(tab_storage().map(|storage| storage.set_item(FAREWELL, "")));
            }
        });
        window_event_listener(ev::pageshow, move |event| _ = event.persisted().then(take_farewell));

        let is_open = Memo::new(move |_| self.wanted.read().is_none() || self.pending().is_none());
        let files = Memo::new(move |_| (self.project.read().files(), is_open.get()));
        let (storing, noting) = (Lane::new(), Lane::new());
        Effect::new(move || {
            let (files, _) = files.get();
            storing.run(async move {
                self.vault.keep(&files).await;
                Ok(())
            });
        });
        Effect::new(move || {
            let project = self.project.get();
            let header = project.header(&[]);
            drop(tab_storage().map(|storage| storage.set_item(PARKED, &header)));
            if is_open.get() && !project.object.files().is_empty() {
                noting.run(async move {
                    storage::store(LATEST, header.as_bytes()).await;
                    Ok(())
                });
            }
        });
    }

    /// Removes what earlier visits have left, as on a shared computer.
    pub(super) fn forget(self) {
        self.question.set(None);
        spawn_local(async move {
            storage::remove(LATEST).await;
            storage::remove(crate::recognise::OPENED_LIBRARY).await;
            self.vault.forget_unused().await;
        });
    }
}

fn pending(wanted: RwSignal<Option<(Project, u32)>>, subject: Subject) -> Option<Project> {
    let (project, last_pick) = wanted.get()?;
    subject.pick.get().is_none_or(|pick| pick <= last_pick).then_some(project)
}
