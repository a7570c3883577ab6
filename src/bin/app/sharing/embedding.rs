//! A page that shows only chosen panels: in someone's iframe, or from a project that the document carries.

use super::{Session, Vault};
use crate::download::blob_of;
use crate::storage;
use crate::subject::OpenButton;
use crate::widgets::Later;
use base64::prelude::{BASE64_STANDARD, Engine};
use leptos::prelude::*;
use strum::VariantArray;
use vantage::project::{Address, CARRIER_ID, Contents, Control, Page, Panel, Project, Selection};

/// How this page was asked for, which holds until it is loaded again.
#[derive(Clone, Copy)]
pub struct Embedding {
    selection: StoredValue<Option<Selection>>,
    /// The document's own project.
    pub(super) carried: StoredValue<Option<Project>>,
}

/// The project in the document, whose files go into the vault.
fn unpack(vault: Vault) -> Option<Project> {
    let text = document().get_element_by_id(CARRIER_ID)?.text_content()?;
    let bytes = BASE64_STANDARD.decode(text.trim()).ok()?;
    let Contents { project, files, .. } = Contents::read(&bytes, bytes.len() as u64).ok()?;
    for (mark, place) in files {
        vault.hold(&mark, blob_of(&bytes[place.start as usize..place.end as usize]));
    }
    Some(project)
}

/// The panels that a link asks for.
pub(super) fn selection_in(link: &Address) -> Option<Selection> {
    let mut project = Project::default();
    drop(project.follow(link));
    project.selection
}

impl Embedding {
    pub fn new(address: &Address) -> Self {
        let carried = unpack(expect_context());
        let selection = carried.as_ref().map_or_else(|| selection_in(address), |project| project.selection.clone());
        let embedding = Self { selection: StoredValue::new(selection), carried: StoredValue::new(carried) };
        if embedding.is_guest() {
            storage::seal();
        }
        // www/sharing.css hides controls by these attributes.
        if let Some(root) = document().document_element().filter(|_| embedding.selection().is_some()) {
            let hidden = Control::VARIANTS.iter().filter(|&&control| !embedding.allows(control));
            drop(root.set_attribute("data-without", &hidden.map(Control::to_string).collect::<Vec<_>>().join(" ")));
            drop(root.set_attribute("data-embedded", if embedding.is_frame() { "frame" } else { "document" }));
        }
        embedding
    }

    /// `None` for the whole application.
    pub fn selection(self) -> Option<Selection> {
        self.selection.get_value()
    }

    /// Whether it shows someone else's work, and so neither reads nor writes what the visitor has saved.
    pub fn is_guest(self) -> bool {
        self.selection().is_some() || self.carried.read_value().is_some()
    }

    /// Whether it is made to stand inside another page.
    pub fn is_frame(self) -> bool {
        self.selection().is_some() && self.carried.read_value().is_none()
    }

    pub fn shows(self, panel: Panel) -> bool {
        self.selection().is_none_or(|selection| selection.panels.contains(&panel))
    }

    pub fn allows(self, control: Control) -> bool {
        self.selection().is_none_or(|selection| selection.controls.contains(&control))
    }

    /// The pages to which it is limited.
    pub fn pages(self) -> Option<Vec<Page>> {
        Some(self.selection()?.pages().into_iter().collect())
    }
}

/// A panel, unless the page's author has left it out. A page's first is built at once, so that it never shows empty.
#[component]
pub fn Part(panel: Panel, children: ChildrenFn) -> impl IntoView {
    let is_first = panel.page().panels().next() == Some(panel);
    let build = move || if is_first { children() } else { view! { <Later>{children()}</Later> }.into_any() };
    expect_context::<Embedding>().shows(panel).then(build)
}

/// What an iframe has in place of the masthead and the footer.
#[component]
pub fn EmbedBar() -> impl IntoView {
    let session: Session = expect_context();
    let whole = move || session.project().with(|project| project.link(project.page).to_string());
    view! {
        <footer class="embed-bar">
            <OpenButton />
            <a href=whole target="_blank" rel="noopener">"Open in Vantage"</a>
        </footer>
    }
}
