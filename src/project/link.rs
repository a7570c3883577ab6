//! A project, and the link to each of its pages.

use super::form::Form;
use super::{
    Address, ExploreState, FileMark, FusionState, ObjectState, OliveState, Origin, Page, RecogniseState, Selection,
};
use std::collections::HashSet;

/// The links' version. It rises when a parameter's meaning or default changes.
const VERSION: u32 = 1;
/// Parameters that a link states even at their defaults, since a reader looks for them.
const ALWAYS: [&str; 2] = ["object", "seed"];
/// How many unreadable parameters a message quotes, and how many characters of each.
const QUOTED: [usize; 2] = [4, 40];

/// Everything that a person has chosen.
#[derive(Debug, Clone, Default, PartialEq)]
#[expect(missing_docs, reason = "each field's type says it all")]
pub struct Project {
    /// The page on show.
    pub page: Page,
    pub object: ObjectState,
    pub recognise: RecogniseState,
    pub explore: ExploreState,
    pub fusion: FusionState,
    pub olive: OliveState,
    /// `None` for the whole application.
    pub selection: Option<Selection>,
}

/// Why a link may not show what its author saw. Whatever could be read of it has been.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Damage {
    /// Its version is above ours.
    #[error(
        "This link comes from a newer Vantage, so its views and numbers may differ here. Reload the page to update."
    )]
    Newer,
    /// Some parameters have unknown names or impossible values.
    #[error("Part of this link could not be read, so defaults stand in and the numbers may differ: {0}.")]
    Unreadable(String),
    /// It lacks its last parameter.
    #[error("This link seems to be cut short, since it does not end in v={VERSION}. Defaults stand in for the rest.")]
    CutShort,
}

impl Project {
    fn visit(&mut self, page: Page, form: &mut Form) {
        if page.has_object() {
            self.object.visit(form);
        }
        match page {
            Page::Recognise => self.recognise.visit(form),
            Page::Explore => self.explore.visit(form),
            Page::Fusion => self.fusion.visit(form),
            Page::Olive => self.olive.visit(form),
            Page::Model => {}
        }
        Selection::visit(&mut self.selection, form);
    }

    fn parameters(mut self, page: Page) -> Vec<(String, String)> {
        let mut form = Form::default();
        self.visit(page, &mut form);
        form.written
    }

    /// The link to one page. It leaves out what is at its default, and ends in its version.
    ///
    /// ```
    /// use vantage::project::{Page, Project};
    /// let mut project = Project::default();
    /// project.explore.budget = 3;
    /// assert_eq!(project.link(Page::Explore).to_string(), "#/explore?object=chair&seed=0&budget=3&v=1");
    /// ```
    pub fn link(&self, page: Page) -> Address {
        let (mut query, defaults) = (self.clone().parameters(page), Self::default().parameters(page));
        query.retain(|pair| ALWAYS.contains(&pair.0.as_str()) || !defaults.contains(pair));
        Address { query, ..page.address() }.with("v", VERSION)
    }

    /// Goes to a link's page. A link with parameters replaces all of that page's state, and one without keeps it.
    pub fn follow(&mut self, link: &Address) -> Result<(), Damage> {
        let Some(page) = Page::of(link) else { return Ok(()) };
        self.page = page;
        if link.query.is_empty() {
            return Ok(());
        }
        let (mut read, mut form, mut version) = (Self::default(), Form::reading(link), None::<u32>);
        read.visit(page, &mut form);
        form.field("v", &mut version);
        self.take(page, &read);
        self.selection = read.selection;
        match version {
            Some(version) if version > VERSION => Err(Damage::Newer),
            _ if link.get("v").is_none() => Err(Damage::CutShort),
            _ if !form.unread.is_empty() => Err(Damage::Unreadable(quote(&form.unread))),
            _ => Ok(()),
        }
    }

    /// Takes one page's state from another project.
    fn take(&mut self, page: Page, other: &Self) {
        if page.has_object() {
            self.object = other.object.clone();
        }
        match page {
            Page::Recognise => self.recognise = other.recognise.clone(),
            Page::Explore => self.explore = other.explore.clone(),
            Page::Fusion => self.fusion = other.fusion.clone(),
            Page::Olive => self.olive = other.olive.clone(),
            Page::Model => {}
        }
    }

    /// The project as a visitor gets it: a page without a chosen panel gives away none of its settings or files.
    pub fn narrowed(&self, selection: Selection) -> Self {
        let pages = selection.pages();
        let page = pages.get(&self.page).or(pages.first()).copied().unwrap_or_default();
        let mut narrowed = Self { page, selection: Some(selection), ..Self::default() };
        pages.into_iter().for_each(|page| narrowed.take(page, self));
        narrowed
    }

    /// The files without which Recognise and Explore cannot show the same, the object's first.
    pub fn inputs(&self) -> impl Iterator<Item = &FileMark> {
        let Self { object, recognise, explore, .. } = self;
        object.files().iter().chain(&recognise.library).chain(&explore.photographs).chain(&explore.robot.others)
    }

    /// Puts another file in the place of one of the [`Self::inputs`], or does without it. An object that loses a file
    /// gives way to the default one.
    pub fn replace_input(&mut self, old: &FileMark, new: Option<&FileMark>) {
        let swap = |file: &FileMark| if file == old { new.cloned() } else { Some(file.clone()) };
        if !self.object.files().is_empty() {
            let files: Option<_> = self.object.files().iter().map(swap).collect();
            let with = |files| ObjectState { origin: Origin::Files(files), ..self.object.clone() };
            self.object = files.map(with).unwrap_or_default();
        }
        self.recognise.library = self.recognise.library.as_ref().and_then(swap);
        for files in [&mut self.explore.photographs, &mut self.explore.robot.others] {
            *files = files.iter().filter_map(swap).collect();
        }
    }

    /// Every file that it names, each content once.
    pub fn files(&self) -> Vec<FileMark> {
        let studies = self.fusion.runs.reports.iter().chain(&self.olive.runs.reports).chain(&self.olive.plan);
        let mut seen = HashSet::new();
        self.inputs().chain(studies).filter(|file| seen.insert(file.content())).cloned().collect()
    }
}

fn quote(parameters: &[(String, String)]) -> String {
    let [most, longest] = QUOTED;
    let one = |(name, value): &(String, String)| {
        let text = format!("{name}={value}");
        text.char_indices().nth(longest).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
    };
    let more = (parameters.len() > most).then(|| format!("and {} more", parameters.len() - most));
    parameters.iter().take(most).map(one).chain(more).collect::<Vec<_>>().join(", ")
}
