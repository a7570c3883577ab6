//! What surrounds every page: navigation, errors, and the state that outlives a page.

use crate::about::{About, Tour, TourCard};
use crate::download;
use crate::explore::{Explore, ExplorePage, Teaching};
use crate::learn::LearnPage;
use crate::navigation::Navigation;
use crate::recognise::{Recognise, RecognisePage};
use crate::sharing::{EmbedBar, Embedding, Notices, Session, ShareButton, Vault};
use crate::storage::StorageNotice;
use crate::studies::{FusionStudy, OliveStudy, StudiesPage};
use crate::subject::{DropTarget, OpenButton, Subject};
use crate::theme::ThemeButton;
use crate::waits::{WaitBar, Waits};
use crate::widgets::{Icon, Later};
use crate::worker::Worker;
use leptos::prelude::*;
use strum::VariantArray;
use vantage::project::{Address, Page};

/// The one error on show, and whether [`Session::retry`] can mend it.
#[derive(Clone, Copy)]
pub struct Alert(RwSignal<Option<(String, bool)>>);

impl Alert {
    pub fn show(self, message: String) {
        self.0.set(Some((message, false)));
    }

    /// For work that follows from the project. If a download is to blame, the person can try again.
    pub fn show_with_retry(self, message: String) {
        self.0.set(Some((message.clone(), download::is_failure(&message))));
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

    provide_context(Alert(RwSignal::new(None)));
    provide_context(Waits::default());
    provide_context(navigation);
    provide_context(route);
    provide_context(Tour::new());
    provide_context(Worker::start());
    provide_context(Vault::new());
    provide_context(Embedding::new(&untrack(|| navigation.address())));
    provide_context(Subject::new());
    provide_context(Recognise::new());
    provide_context(Explore::new());
    provide_context(Teaching::new());
    provide_context(FusionStudy::new());
    provide_context(OliveStudy::new());
    provide_context(Session::start());
    view! { <Later><Frame /></Later> }
}

/// Takes the poster's place.
#[component]
fn Frame() -> impl IntoView {
    let (session, route, alert, embedding): (Session, Memo<Route>, Alert, Embedding) =
        (expect_context(), expect_context(), expect_context(), expect_context());
    if let Some(poster) = document().get_element_by_id("poster") {
        poster.remove();
    }
    // A page is built anew for another try, so that it asks again for what it lacks.
    let shown = move || {
        session.retried.track();
        route.get()
    };
    view! {
        {(!embedding.is_frame()).then(|| view! { <Masthead /> })}
        {move || alert.0.get().map(|(message, can_retry)| view! {
            <div class="alert">
                <p role="alert">{message}</p>
                {can_retry.then(|| view! { <button on:click=move |_| session.retry()>"Try again"</button> })}
                <button class="quiet square" aria-label="Dismiss" on:click=move |_| alert.clear()>{Icon::Close.view()}</button>
            </div>
        })}
        <main>
            <StorageNotice />
            <Notices />
            {move || match shown() {
                Route::Recognise => view! { <RecognisePage /> }.into_any(),
                Route::Explore => view! { <ExplorePage /> }.into_any(),
                Route::Studies => view! { <StudiesPage /> }.into_any(),
                Route::Learn => view! { <LearnPage /> }.into_any(),
            }}
        </main>
        {if embedding.is_frame() { view! { <EmbedBar /> }.into_any() } else { view! { <Footer /> }.into_any() }}
        <WaitBar />
        <TourCard />
        <DropTarget />
    }
}

#[component]
fn Masthead() -> impl IntoView {
    let (route, navigation, embedding): (Memo<Route>, Navigation, Embedding) =
        (expect_context(), expect_context(), expect_context());
    let link = |address: Address, label: String, is_current: Signal<bool>| {
        view! { <a href=address.to_string() aria-current=move || is_current.get().then_some("page")>{label}</a> }
    };
    let to_route = |&to: &Route| link(to.address(), to.to_string(), Signal::derive(move || route.get() == to));
    let to_page = |to: Page| {
        link(to.address(), to.label().to_owned(), Signal::derive(move || Page::of(&navigation.address()) == Some(to)))
    };
    let (home, links) = match embedding.pages() {
        Some(pages) => (pages[0].address(), pages.into_iter().map(to_page).collect_view()),
        None => (Route::Recognise.address(), Route::VARIANTS.iter().map(to_route).collect_view()),
    };
    view! {
        <header class="masthead">
            <a class="brand" href=home.to_string()>"Vantage"</a>
            <nav aria-label="Pages">{links}</nav>
            <div class="row"><ThemeButton />{embedding.selection().is_none().then(|| view! { <ShareButton /> })}<OpenButton /></div>
        </header>
    }
}

#[component]
fn Footer() -> impl IntoView {
    view! {
        <footer>
            <About />
            <p>"Everything runs in this tab. Your files never leave your machine."</p>
            <p>
                "Recognition follows Papadakis, " <cite>"A Use-Case Study on Multi-View Hypothesis Fusion for 3D Object Classification"</cite>
                " (ICCV Workshops 2017). Exploration follows OLIVE, on-line viewpoint exploration. "
                "The models are computed from ModelNet10 (Wu et al., CVPR 2015), for academic research only."
            </p>
        </footer>
    }
}
