//! The parts of the pages, from which an author chooses for an embed or a supplement.

use super::Address;
use super::form::{Form, by_name};
use std::collections::BTreeSet;
use strum::VariantArray;

/// A page that can be linked to with its state, and embedded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum Page {
    /// `#/recognise`.
    #[default]
    Recognise,
    /// `#/explore`.
    Explore,
    /// `#/studies/fusion`.
    Fusion,
    /// `#/studies/olive`.
    Olive,
    /// `#/studies/recognition`.
    Model,
}

impl Page {
    /// The page that an address leads to, if it is one of these. An empty path leads to the first.
    pub fn of(address: &Address) -> Option<Self> {
        let is = |index, name: &str| address.segment(index).is_some_and(|segment| segment.eq_ignore_ascii_case(name));
        match address.segment(0) {
            None => Some(Self::Recognise),
            _ if is(0, "recognise") => Some(Self::Recognise),
            _ if is(0, "explore") => Some(Self::Explore),
            _ if is(0, "studies") && is(1, "recognition") => Some(Self::Model),
            _ if is(0, "studies") => Some(if is(1, "olive") { Self::Olive } else { Self::Fusion }),
            _ => None,
        }
    }

    /// Its address, without a state.
    pub fn address(self) -> Address {
        match self {
            Self::Recognise => Address::new(["recognise"]),
            Self::Explore => Address::new(["explore"]),
            Self::Fusion => Address::new(["studies", "fusion"]),
            Self::Olive => Address::new(["studies", "olive"]),
            Self::Model => Address::new(["studies", "recognition"]),
        }
    }

    /// Its name for people.
    pub fn label(self) -> &'static str {
        match self {
            Self::Recognise => "Recognise",
            Self::Explore => "Explore",
            Self::Fusion => "Study: fusing views",
            Self::Olive => "Study: choosing views",
            Self::Model => "Study: our model",
        }
    }

    /// Whether it shows the object.
    pub fn has_object(self) -> bool {
        matches!(self, Self::Recognise | Self::Explore)
    }

    /// Its panels, from the top.
    pub fn panels(self) -> impl Iterator<Item = Panel> {
        Panel::VARIANTS.iter().copied().filter(move |panel| panel.page() == self)
    }
}

/// A card on a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "their labels say it all")]
pub enum Panel {
    Stage,
    Verdict,
    Taught,
    Views,
    Likelihood,
    Trellis,
    RecogniseSettings,
    Sphere,
    Algorithm,
    Frame,
    Kept,
    Aggregate,
    ExploreSettings,
    Detector,
    Robot,
    FusionAnswer,
    FusionRun,
    Schemes,
    Classes,
    Confusion,
    Odometry,
    Descriptors,
    WorseViews,
    OpenChoices,
    OwnModel,
    OliveAnswer,
    OliveRun,
    Planners,
    Cost,
    Hypothesis,
    CrossCheck,
    Policies,
    Confidence,
    Conditions,
    Unknown,
    ModelSources,
}

impl Panel {
    fn about(self) -> (Page, &'static str) {
        match self {
            Self::Stage => (Page::Recognise, "Object and cameras"),
            Self::Verdict => (Page::Recognise, "Verdict"),
            Self::Taught => (Page::Recognise, "Your classes"),
            Self::Views => (Page::Recognise, "Views and pipeline"),
            Self::Likelihood => (Page::Recognise, "Likelihood map"),
            Self::Trellis => (Page::Recognise, "Trellis"),
            Self::RecogniseSettings => (Page::Recognise, "Settings"),
            Self::Sphere => (Page::Explore, "View sphere"),
            Self::Algorithm => (Page::Explore, "Algorithm 1"),
            Self::Frame => (Page::Explore, "Camera's frame"),
            Self::Kept => (Page::Explore, "Kept views"),
            Self::Aggregate => (Page::Explore, "Aggregate goodness"),
            Self::ExploreSettings => (Page::Explore, "Settings"),
            Self::Detector => (Page::Explore, "Detectors"),
            Self::Robot => (Page::Explore, "Plan for a robot"),
            Self::FusionAnswer => (Page::Fusion, "The answer"),
            Self::FusionRun => (Page::Fusion, "Run again"),
            Self::Schemes => (Page::Fusion, "Schemes (Table 2)"),
            Self::Classes => (Page::Fusion, "Classes (Fig. 4)"),
            Self::Confusion => (Page::Fusion, "Confusion matrix"),
            Self::Odometry => (Page::Fusion, "Odometry"),
            Self::Descriptors => (Page::Fusion, "Descriptors"),
            Self::WorseViews => (Page::Fusion, "Worse views"),
            Self::OpenChoices => (Page::Fusion, "Open choices"),
            Self::OwnModel => (Page::Fusion, "Your own model"),
            Self::OliveAnswer => (Page::Olive, "The answer"),
            Self::OliveRun => (Page::Olive, "Run again"),
            Self::Planners => (Page::Olive, "Planners (Table 2)"),
            Self::Cost => (Page::Olive, "Cost of choosing"),
            Self::Hypothesis => (Page::Olive, "Good views (Table 1)"),
            Self::CrossCheck => (Page::Olive, "Faster R-CNN"),
            Self::Policies => (Page::Model, "Policies"),
            Self::Confidence => (Page::Model, "Confidence"),
            Self::Conditions => (Page::Model, "Any way round"),
            Self::Unknown => (Page::Model, "Unknown objects"),
            Self::ModelSources => (Page::Model, "Command and exports"),
        }
    }

    /// Where it is.
    pub fn page(self) -> Page {
        self.about().0
    }

    /// Its name for people.
    pub fn label(self) -> &'static str {
        self.about().1
    }
}

/// A kind of control, in whichever panel it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "their labels say it all")]
pub enum Control {
    Orbit,
    Buttons,
    Settings,
    Shape,
    Gallery,
    Open,
    Export,
}

impl Control {
    /// Its name for people.
    pub fn label(self) -> &'static str {
        match self {
            Self::Orbit => "Turn and zoom",
            Self::Buttons => "Step, play and run",
            Self::Settings => "Sliders and choices",
            Self::Shape => "Reshape the object",
            Self::Gallery => "Built-in objects",
            Self::Open => "Open a file",
            Self::Export => "Exports",
        }
    }

    /// Whether a page has any of this kind.
    pub fn is_on(self, page: Page) -> bool {
        page.has_object() || !matches!(self, Self::Orbit | Self::Shape | Self::Gallery)
    }
}

by_name!(Panel, Control);

/// What an embed or a supplement shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Selection {
    /// At least one.
    pub panels: BTreeSet<Panel>,
    /// The controls that a visitor gets.
    pub controls: BTreeSet<Control>,
}

impl Selection {
    /// Some panels, with the controls that play with them but change neither the object nor a setting.
    pub fn new(panels: impl IntoIterator<Item = Panel>) -> Self {
        Self { panels: panels.into_iter().collect(), controls: [Control::Orbit, Control::Buttons].into() }
    }

    /// The pages that have a chosen panel, in order.
    pub fn pages(&self) -> BTreeSet<Page> {
        self.panels.iter().map(|panel| panel.page()).collect()
    }

    pub(super) fn visit(selection: &mut Option<Self>, form: &mut Form) {
        let mut panels = selection.as_ref().map(|selection| selection.panels.clone());
        form.checked("embed", &mut panels, |panels| panels.as_ref().is_some_and(|panels| !panels.is_empty()));
        if let Some(panels) = panels {
            form.field("controls", &mut selection.get_or_insert_with(|| Self::new(panels)).controls);
        }
    }
}
