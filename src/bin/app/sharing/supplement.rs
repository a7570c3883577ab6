//! "Export as supplement": the chosen panels, the person's files and the code that they need, as one HTML file.

use super::Session;
use super::dialog::SelectionPicker;
use super::notices::names;
use crate::download::{bytes_of, failure, save_blob, size};
use crate::waits::{WaitBar, Waits};
use crate::widgets::megabytes;
use leptos::prelude::*;
use leptos::task::spawn_local;
use strum::VariantArray;
use vantage::project::{CARRIER_ID, FileMark, Page, Selection, Supplement};
use vantage::protocol::Failure;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// Of the person's own files. They go into the page as one string, whose length browsers limit.
const MOST_BYTES: usize = 200_000_000;
/// The page itself, beside the files in it.
const PAGE_BYTES: usize = 150_000;

#[wasm_bindgen(js_namespace = site)]
extern "C" {
    fn paths() -> Vec<String>;
    #[wasm_bindgen(js_name = supplement, catch)]
    async fn write(
        paths: Vec<String>,
        id: &str,
        project: &Blob,
        title: &str,
        authors: &str,
    ) -> Result<JsValue, JsValue>;
}

fn site_files(supplement: &Supplement) -> Vec<String> {
    paths().into_iter().filter(|path| supplement.needs(path)).collect()
}

fn own_bytes(supplement: &Supplement) -> usize {
    supplement.project().files().iter().fold(0, |sum, file| sum.saturating_add(file.size as usize))
}

/// Returns the files that go in as they are.
async fn disguise(session: Session, supplement: &mut Supplement) -> Result<Vec<FileMark>, Failure> {
    let (original, mut untouched) = (supplement.clone(), Vec::new());
    for mark in original.project().files() {
        let Some(file) = session.vault.get(&mark) else { continue };
        let disguise = original.disguise(&mark, &bytes_of(&file).await?);
        let new = match disguise.bytes {
            Some(bytes) => session.vault.add_bytes(&disguise.name, &bytes),
            None => {
                untouched.push(mark.clone());
                FileMark { name: disguise.name, ..mark.clone() }
            }
        };
        supplement.replace(&mark, &new);
    }
    Ok(untouched)
}

/// Saves the file, and says so. Without `authors` it is anonymous.
async fn export(
    session: Session,
    mut supplement: Supplement,
    title: &str,
    authors: Option<&str>,
) -> Result<String, Failure> {
    let absent =
        Vec::from_iter(supplement.project().files().into_iter().filter(|file| session.vault.get(file).is_none()));
    if !absent.is_empty() {
        return Err(Failure::Message(format!(
            "This tab does not have {}. Open it, or leave its page out.",
            names(&absent)
        )));
    }
    if own_bytes(&supplement) > MOST_BYTES {
        return Err(Failure::Message(format!(
            "A supplement holds at most {} of your files. Use smaller ones.",
            megabytes(MOST_BYTES)
        )));
    }
    let untouched = if authors.is_none() { disguise(session, &mut supplement).await? } else { Vec::new() };
    let project = session.file_of(supplement.project());
    let page = write(site_files(&supplement), CARRIER_ID, &project, title, authors.unwrap_or_default()).await;
    let page: Blob = page.map_err(failure)?.unchecked_into();
    save_blob("supplement.html", &page);
    let saved = format!("Saved supplement.html, {}.", megabytes(page.size() as usize));
    Ok(match untouched[..] {
        [] => saved,
        _ => format!("{saved} Vantage cannot take names out of {}, so check that yourself.", names(&untouched)),
    })
}

#[component]
pub fn AsSupplement() -> impl IntoView {
    let (session, waits): (Session, Waits) = (expect_context(), expect_context());
    let page = session.project().read_untracked().page;
    let selection = RwSignal::new(Selection::new(page.panels().take(if page.has_object() { 2 } else { 1 })));
    let (title, authors, anonymous) =
        (RwSignal::new(String::new()), RwSignal::new(String::new()), RwSignal::new(false));
    let (busy, outcome) = (RwSignal::new(false), RwSignal::new(Ok(String::new())));
    let supplement = Memo::new(move |_| Supplement::new(&session.project().read(), selection.get()));
    let estimate = move || {
        let held = site_files(&supplement.read()).iter().map(|path| size(path)).sum::<usize>();
        // Base64 takes four bytes for three.
        megabytes((held.saturating_add(own_bytes(&supplement.read())) / 3).saturating_mul(4).saturating_add(PAGE_BYTES))
    };
    let start = move |_| {
        let (supplement, title, authors) = (supplement.get(), title.get(), (!anonymous.get()).then(|| authors.get()));
        busy.set(true);
        outcome.set(Ok("Writing…".to_owned()));
        spawn_local(async move {
            outcome.try_set(
                waits.watch("Writing the supplement", export(session, supplement, &title, authors.as_deref())).await,
            );
            busy.try_set(false);
        });
    };
    let fault = move || match outcome.get() {
        Err(Failure::Message(message)) => Some(view! { <p class="fault" role="alert">{message}</p> }),
        _ => None,
    };
    let promise = move || {
        anonymous.get().then(|| view! {
        <p class="caveat">"Your files are renamed, and meshes lose their comments. The names of classes and meshes in a study's results stay."</p>
    })
    };
    view! {
        <p>"One HTML file to submit with a paper. It opens with a double-click, needs no network, and shows only what you choose."</p>
        <div class="byline-fields">
            <label class="field"><span>"Title"</span><input type="text" bind:value=title /></label>
            <label class="field"><span>"Authors"</span><input type="text" disabled=anonymous bind:value=authors /></label>
            <label class="check"><input type="checkbox" bind:checked=anonymous />"Anonymous, for review"</label>
        </div>
        {promise}
        <SelectionPicker selection pages=Page::VARIANTS.to_vec() />
        <div class="closing">
            {fault}
            <div class="row">
                <button class="primary" aria-disabled=move || busy.get().to_string() on:click=move |event| if !busy.get() { start(event) }>"Export as supplement"</button>
                <span class="note" data-testid="supplement-size">"About " {estimate}</span>
            </div>
            <p role="status">{move || outcome.get().unwrap_or_default()}</p>
        </div>
        // The page's own lies behind the dialog.
        <WaitBar />
    }
}
