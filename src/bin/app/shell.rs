//! What surrounds every page: navigation, errors, and the state that outlives a page.

use crate::about::{About, Tour, TourCard};
use crate::explore::{Explore, ExplorePage, Teaching};
use crate::learn::LearnPage;
use crate::navigation::Navigation;
use crate::recognise::{Recognise, RecognisePage};
use crate::storage::StorageNotice;
use crate::studies::{FusionStudy, OliveStudy, StudiesPage};
use crate::subject::{DropTarget, OpenButton, SizeWarning, Subject};
use crate::theme::ThemeButton;
use crate::widgets::Icon;
use crate::worker::Worker;
use leptos::prelude::*;
use strum::VariantArray;
use vantage::project::Address;

/// The one error on show.
#[derive(Clone, Copy)]
pub struct Alert(RwSignal<Option<String>>);

impl Alert {
    pub fn show(self, message: String) {
        self.0.set(Some(message));
    }

    pub fn clear(self) {
        self.0.set(None);
    }
}

/// A page. Routes live in the address's fragment, so that any static host serves them.
#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Route {
    #[default]
    Recognise,
    Explore,
    Studies,
    Learn,
}

impl Route {
    fn of(address: &Address) -> Self {
        address.segment(0).and_then(|name| name.parse().ok()).unwrap_or_default()
    }

    /// The page's own address. Add to its path and parameters to reach something on it.
    pub fn address(self) -> Address {
        Address::new([self.to_string().to_lowercase()])
    }
}

#[component]
pub fn Shell() -> impl IntoView {
    let navigation = Navigation::new();
    let route = Memo::new(move |_| Route::of(&navigation.address()));
    Effect::new(move || {
        document().set_title(&format!("{} · Vantage", route.get()));
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });

    let alert = Alert(RwSignal::new(None));
    provide_context(alert);
    provide_context(navigation);
    provide_context(route);
    provide_context(Tour::new());
    provide_context(Worker::start());
    provide_context(Subject::new());
    provide_context(Recognise::new());
    provide_context(Explore::new());
    provide_context(Teaching::new());
    provide_context(FusionStudy::new());
    provide_context(OliveStudy::new());

    let link = move |&page: &Route| {
        view! { <a href=page.address().to_string() aria-current=move || (route.get() == page).then_some("page")>{page.to_string()}</a> }
    };
    view! {
        <header class="masthead">
            <a class="brand" href=Route::Recognise.address().to_string()>"Vantage"</a>
            <nav aria-label="Pages">{Route::VARIANTS.iter().map(link).collect_view()}</nav>
            <div class="row"><ThemeButton /><OpenButton /></div>
        </header>
        {move || alert.0.get().map(|message| view! {
            <div class="alert">
                <p role="alert">{message}</p>
                <button class="quiet square" aria-label="Dismiss" on:click=move |_| alert.clear()>{Icon::Close.view()}</button>
            </div>
        })}
        <main>
            <StorageNotice />
            <SizeWarning />
            {move || match route.get() {
                Route::Recognise => view! { <RecognisePage /> }.into_any(),
                Route::Explore => view! { <ExplorePage /> }.into_any(),
                Route::Studies => view! { <StudiesPage /> }.into_any(),
                Route::Learn => view! { <LearnPage /> }.into_any(),
            }}
        </main>
        <footer>
            <About />
            <p>"Everything runs in this tab. Your files never leave your machine."</p>
            <p>
                "Recognition follows Papadakis, " <cite>"A Use-Case Study on Multi-View Hypothesis Fusion for 3D Object Classification"</cite>
                " (ICCV Workshops 2017). Exploration follows OLIVE, on-line viewpoint exploration. "
                "The view library is computed from ModelNet10 (Wu et al., CVPR 2015), for academic research only."
            </p>
        </footer>
        <TourCard />
        <DropTarget />
    }
}
