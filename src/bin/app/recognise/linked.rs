//! The page's share of a link or a project.

use super::Recognise;
use crate::sharing::change;
use leptos::prelude::*;
use vantage::project::RecogniseState;

impl Recognise {
    /// As a link states it. Reactive.
    pub fn state(self) -> RecogniseState {
        let (judge, library) = self.models.state();
        let views = self.has_its_views().then(|| self.viewpoints.get());
        RecogniseState { judge, library, settings: self.settings.get(), views, camera: self.orbit.get().eye() }
    }

    /// Takes up a state for the object on show.
    pub fn restore(self, state: &RecogniseState) {
        change(self.orbit, self.orbit.get().seen_from(state.camera));
        if !std::mem::take(&mut *self.chose_early.write_value()) {
            self.is_switching.set_value(false);
            change(self.settings, state.settings);
            self.models.restore(state.judge, state.library.clone());
        }
        self.pause();
        change(self.viewpoints, state.views.clone().unwrap_or_default());
        self.linked.set(self.subject.pick.get().filter(|_| state.views.is_some()));
        self.started.set(None);
    }
}
