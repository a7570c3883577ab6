//! The page's share of a link or a project.

use super::Recognise;
use super::state::Opening;
use crate::sharing::change;
use leptos::prelude::*;
use vantage::project::RecogniseState;

impl Recognise {
    /// As a link states it. Reactive.
    pub fn state(self) -> RecogniseState {
        let (judge, library) = self.models.state();
        RecogniseState {
            judge,
            library,
            settings: self.settings.get(),
            views: self.has_its_views().then(|| self.viewpoints.get()),
            opened: self.opened.get().filter(|opened| self.viewpoints.read().contains(opened)),
            followed: self.followed.get(),
            camera: self.orbit.get().eye(),
        }
    }

    /// Takes up a link's model, settings and camera.
    pub fn restore(self, state: &RecogniseState) {
        self.is_switching.set_value(false);
        change(self.orbit, self.orbit.get().seen_from(state.camera));
        change(self.settings, state.settings);
        self.models.restore(state.judge, state.library.clone());
    }

    /// Takes up its views, for the object on show.
    pub fn resume(self, state: &RecogniseState) {
        self.pause();
        change(self.viewpoints, state.views.clone().unwrap_or_default());
        change(self.opened, state.opened);
        change(self.followed, state.followed);
        let opening = if state.views.is_some() { Opening::ListedViews } else { Opening::DefaultViews };
        self.opening.set(self.subject.pick.get().map(|pick| (pick, opening)));
        self.started.set(None);
    }
}
