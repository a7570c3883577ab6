//! Keeps the address in step with the project, with one entry in the history for each thing that the person does.

use super::Session;
use super::embedding::selection_in;
use js_sys::Date;
use leptos::prelude::*;
use std::time::Duration;
use vantage::project::{Address, Page, Project};
use vantage::recognition::Judge;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

/// Safari refuses more than 100 changes of address in 30 seconds. After a burst, they come one in so many milliseconds.
const PACE: f64 = 450.0;
const BURST: f64 = 30.0;

#[derive(Default)]
struct Log {
    /// What the address bar shows, as far as this has seen.
    address: Address,
    /// Whether the person has done something that has no entry yet.
    acted: bool,
    /// The slider in use. All its ticks are one action.
    slider: Option<Element>,
    /// The time up to which changes have used their pace.
    spent: f64,
    /// Whether a change waits for its turn.
    waiting: bool,
}

#[derive(Clone, Copy)]
struct History {
    log: StoredValue<Log, LocalStorage>,
    session: Session,
}

pub(super) fn keep_in_step(session: Session) {
    let address = untrack(|| session.navigation.address());
    let history = History { log: StoredValue::new_local(Log { address, ..Log::default() }), session };
    Effect::new(move || {
        let address = session.navigation.address();
        if history.log.try_with_value(|log| log.address != address) == Some(true) {
            history.arrive(address);
        }
        session.project().track();
        history.write_in_turn();
    });
    // While capturing, so that an action is known before its effects.
    let listener = Closure::<dyn Fn(Event)>::new(move |event| history.watch(&event)).into_js_value();
    for kind in ["pointerdown", "click", "keydown", "input", "change", "drop"] {
        drop(window().add_event_listener_with_callback_and_bool(kind, listener.unchecked_ref(), true));
    }
}

impl History {
    fn arrive(self, address: Address) {
        let embedding = self.session.embedding;
        let is_link = Page::of(&address).is_some() && !address.query.is_empty();
        if is_link && embedding.carried.read_value().is_none() && selection_in(&address) != embedding.selection() {
            drop(location().reload());
            // Until the page has gone, nothing may write over the new address.
            return self.log.dispose();
        }
        untrack(|| self.session.follow(&address));
        self.log.update_value(|log| (log.address, log.acted) = (address, false));
    }

    fn watch(self, event: &Event) {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let slider = target.filter(|target| target.get_attribute("type").is_some_and(|kind| kind == "range"));
        let Some((goes_on, waiting)) =
            self.log.try_with_value(|log| (slider.is_some() && slider == log.slider, log.waiting))
        else {
            return;
        };
        if event.type_() == "pointerdown" {
            self.log.write_value().slider = None;
        } else if !goes_on {
            if waiting {
                self.write();
            }
            self.log.update_value(|log| (log.slider, log.acted) = (slider, true));
        }
    }

    /// The address that the project has, if the bar shows another.
    fn news(self) -> Option<Address> {
        let (shown, embedding) = (self.log.try_with_value(|log| log.address.clone())?, self.session.embedding);
        let selection = embedding.selection().filter(|_| embedding.is_frame());
        let link = Project { selection, ..self.session.project().get_untracked() }.link(Page::of(&shown)?);
        (link != shown).then_some(link)
    }

    fn write_in_turn(self) {
        if self.news().is_none() || self.log.read_value().waiting {
            return;
        }
        let spent = self.log.read_value().spent.max(Date::now() - BURST * PACE) + PACE;
        let delay = spent - Date::now();
        self.log.update_value(|log| (log.spent, log.waiting) = (spent, delay > 0.0));
        if delay > 0.0 {
            set_timeout(move || self.write(), Duration::from_millis(delay as u64));
        } else {
            self.write();
        }
    }

    fn write(self) {
        self.log.try_update_value(|log| log.waiting = false);
        let Some(link) = self.news() else { return };
        let mut log = self.log.write_value();
        // Turning the stage is looking, not doing, and Back does not unteach a class.
        let rest = |address: &Address| {
            let address = address.clone().with("camera", "");
            if address.get("model") == Some(Judge::Taught.into()) { address.with("library", "") } else { address }
        };
        // An iframe's entries would get in the way of its host's Back.
        let is_step = log.acted && rest(&link) != rest(&log.address) && !self.session.embedding.is_frame();
        log.address = link.clone();
        if is_step {
            log.acted = false;
            self.session.navigation.push(link);
        } else {
            self.session.navigation.replace(link);
        }
    }
}
