//! The Share dialog. Each way to share is a [`Way`] with a component of its own.

use super::Session;
use super::notices::names;
use super::supplement::AsSupplement;
use crate::download::{is_single_file, save_blob};
use crate::widgets::{Choice, CopyField, Dialog, Icon, Slider};
use leptos::prelude::*;
use std::collections::BTreeSet;
use strum::VariantArray;
use vantage::project::{Address, Control, EXTENSION, Origin, Page, Project, Selection};

#[derive(Clone, Copy, PartialEq, strum::Display, strum::VariantArray)]
enum Way {
    Link,
    #[strum(to_string = "Project file")]
    File,
    Embed,
    Supplement,
}

#[component]
pub fn ShareButton() -> impl IntoView {
    let (open, way) = (RwSignal::new(false), RwSignal::new(Way::Link));
    let ways = || Way::VARIANTS.iter().map(|&way| (way, way.to_string())).collect();
    view! {
        <button class="share-button" on:click=move |_| open.set(true)>{Icon::Share.view()} <span>"Share"</span></button>
        <Dialog title="Share" open>
            <div class="ways"><Choice label="As" options=ways() value=way set=move |chosen| way.set(chosen) /></div>
            {move || match way.get() {
                Way::Link => view! { <AsLink /> }.into_any(),
                Way::File => view! { <AsFile /> }.into_any(),
                Way::Embed => view! { <AsEmbed /> }.into_any(),
                Way::Supplement => view! { <AsSupplement /> }.into_any(),
            }}
        </Dialog>
    }
}

fn absolute(address: &Address) -> String {
    format!("{}{address}", location().href().unwrap_or_default().split('#').next().unwrap_or_default())
}

/// The project as far as one page's link holds it.
fn share_of(project: &Project) -> Project {
    project.narrowed(Selection::new(project.page.panels()))
}

/// Says what a link to the page on show cannot bring along.
fn caveats(session: Session, instead: &'static str) -> impl IntoView {
    let files = move || {
        Page::of(&session.navigation.address())?;
        let files = share_of(&session.project().read()).files();
        (!files.is_empty()).then(|| view! { <p class="caveat">"It does not hold " <b>{names(&files)}</b> ", and will say so to whoever opens it. " {instead}</p> })
    };
    let local = || view! { <p class="caveat">"This copy of Vantage is a file on your computer, so its address works only there."</p> };
    view! { {files} {(is_single_file() && location().protocol().is_ok_and(|scheme| scheme == "file:")).then(local)} }
}

#[component]
fn AsLink() -> impl IntoView {
    let session: Session = expect_context();
    let link = Signal::derive(move || {
        let address = session.navigation.address();
        absolute(&Page::of(&address).map_or(address, |page| session.project().read().link(page)))
    });
    view! {
        <p>"The link holds this page's object, views, settings and seed. Whoever opens it sees the same numbers."</p>
        <CopyField label="Link" text=link />
        {caveats(session, "A project file holds everything.")}
    }
}

#[component]
fn AsFile() -> impl IntoView {
    let session: Session = expect_context();
    let name = move || {
        let stem = match &session.project().read().object.origin {
            Origin::BuiltIn(shape, _) => shape.to_string(),
            Origin::Files(files) => files[0].name.split('.').next().unwrap_or_default().to_owned(),
        };
        format!("{}.{EXTENSION}", if stem.is_empty() { "project" } else { &stem })
    };
    let file = move || session.file_of(&session.project().read());
    let size = move || match file().size() {
        bytes if bytes < 1e6 => format!("{:.0} kB", (bytes / 1e3).ceil()),
        bytes => format!("{:.1} MB", bytes / 1e6),
    };
    view! {
        <p>"One file with your object, the views and settings of every page, and your study results. To open it, drop it on Vantage."</p>
        <div class="row">
            <button class="primary" on:click=move |_| save_blob(&name(), &file())>"Save project"</button>
            <span class="note">{name} ", " {size}</span>
        </div>
    }
}

/// Tick boxes for one of a selection's sets.
fn ticks<T: Ord + Copy + Send + Sync + 'static>(
    legend: &'static str,
    options: impl Iterator<Item = (T, &'static str)>,
    selection: RwSignal<Selection>,
    field: fn(&mut Selection) -> &mut BTreeSet<T>,
) -> AnyView {
    let tick = move |(option, label): (T, &'static str)| {
        let toggled = move || {
            let mut toggled = selection.get();
            _ = field(&mut toggled).remove(&option) || field(&mut toggled).insert(option);
            toggled
        };
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=move || field(&mut selection.get()).contains(&option)
                    disabled=move || toggled().panels.is_empty() on:change=move |_| selection.set(toggled()) />
                {label}
            </label>
        }
    };
    view! { <fieldset class="ticks"><legend>{legend}</legend>{options.map(tick).collect_view()}</fieldset> }.into_any()
}

/// Chooses panels from some pages, and the controls that a visitor gets. The last panel cannot be taken away.
#[component]
pub fn SelectionPicker(selection: RwSignal<Selection>, pages: Vec<Page>) -> impl IntoView {
    let panels = |&page: &Page| {
        let legend = if pages.len() == 1 { "Panels" } else { page.label() };
        ticks(legend, page.panels().map(|panel| (panel, panel.label())), selection, |selection| &mut selection.panels)
    };
    let controls = Control::VARIANTS.iter().filter(|control| pages.iter().any(|&page| control.is_on(page)));
    let controls = controls.map(|&control| (control, control.label()));
    (
        pages.iter().map(panels).collect_view(),
        ticks("Controls", controls, selection, |selection| &mut selection.controls),
    )
}

#[component]
fn AsEmbed() -> impl IntoView {
    let session: Session = expect_context();
    let Some(page) = untrack(|| Page::of(&session.navigation.address())) else {
        return view! { <p>"Panels of Recognise, Explore and Studies can be embedded. Go to one, and share from there."</p> }.into_any();
    };
    let selection = RwSignal::new(Selection::new(page.panels().take(if page.has_object() { 2 } else { 1 })));
    let height = RwSignal::new(760.0);
    let link = move || absolute(&session.project().read().narrowed(selection.get()).link(page));
    let markup = Signal::derive(move || {
        // A browser's address and a link's parameters come with quotes and angle brackets escaped.
        let (source, title, height) = (link().replace('&', "&amp;"), page.label(), height.get());
        format!(
            r#"<iframe src="{source}" title="Vantage: {title}" width="100%" height="{height}" style="border: 0" loading="lazy"></iframe>"#
        )
    });
    view! {
        <p>"Live panels for your own page, with the camera where you have left it."</p>
        <SelectionPicker selection pages=vec![page] />
        <div class="row apart">
            <Slider label="Height" unit="px" range=200.0..=1600.0 step=20.0 value=height set=move |pixels| height.set(pixels) />
            <a href=link target="_blank" rel="noopener">"Preview in a new tab"</a>
        </div>
        <CopyField label="HTML" text=markup />
        {caveats(session, "To embed files of your own, export a supplement and put that in the iframe.")}
    }
    .into_any()
}
