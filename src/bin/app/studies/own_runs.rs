//! The person's own runs in a link or a project. Reports come back where this browser has them. Where it has not, the
//! run is offered, since it takes too long to start unasked.

use crate::download::bytes_of;
use crate::lane::Lane;
use crate::sharing::Vault;
use crate::widgets::Notice;
use leptos::prelude::*;
use vantage::project::{FileMark, Runs};
use vantage::protocol::Failure;

#[derive(Clone, Copy)]
pub struct OwnRuns {
    /// What a link names and the study lacks.
    pub absent: RwSignal<Runs>,
    pub vault: Vault,
    lane: Lane,
}

impl OwnRuns {
    pub fn new() -> Self {
        Self { absent: RwSignal::default(), vault: expect_context(), lane: Lane::new() }
    }

    /// What the study has, and in its absence what the link named. Reactive.
    pub fn state(self, own: Runs) -> Runs {
        let Runs { collection, reports, .. } = self.absent.get();
        let reports = if own.reports.is_empty() { reports } else { own.reports };
        Runs { collection: own.collection.or(collection), up: own.up, reports }
    }

    /// Hands each report that can be found to `show`.
    pub fn restore(self, runs: Runs, show: impl Fn(&[u8]) -> Result<(), Failure> + 'static) {
        self.absent.set(runs.clone());
        self.lane.run(async move {
            let mut found = Vec::new();
            for mark in &runs.reports {
                let Some(file) = self.vault.recall(mark).await else { return Ok(()) };
                found.push(bytes_of(&file).await?);
            }
            if !self.lane.is_superseded() {
                found.iter().try_for_each(|json| show(json))?;
                self.absent.write().reports.clear();
            }
            Ok(())
        });
    }

    /// Says what is absent. `has_collection` is reactive, and `run` computes the reports.
    pub fn notice(
        self,
        has_collection: impl Fn() -> bool + Send + Sync + 'static,
        run: impl Fn(Vec<FileMark>) + Copy + Send + Sync + 'static,
    ) -> impl IntoView {
        move || {
            let Runs { collection, reports, .. } = Some(self.absent.get()).filter(|_| !self.lane.is_busy())?;
            let collection = collection.filter(|_| !has_collection());
            let stand_in = "This link is to someone's own run, with the settings below. The shipped results stand in until you repeat it";
            let message = match (&collection, reports.is_empty()) {
                (None, true) => return None,
                (None, false) => format!("{stand_in}."),
                (Some(name), false) => format!("{stand_in}: open {name} on this page."),
                (Some(name), true) => format!("To run on {name} again, open it on this page."),
            };
            let start = move |_| run(std::mem::take(&mut self.absent.write().reports));
            Some(view! {
                <Notice dismiss=move || self.absent.set(Runs::default())>
                    <p role="status">{message}</p>
                    {collection.is_none().then(|| view! { <button class="primary" on:click=start>"Run it here"</button> })}
                </Notice>
            })
        }
    }
}
