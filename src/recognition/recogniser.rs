//! A model that is ready to look at an object: the learned one, the paper's, or one that a person has taught.

use super::{Experience, Family, LearnedModel, Profile};
use crate::geometry::{Camera, Object, Viewpoint};
use crate::observation::{
    Classifier, Index, Library, LibraryError, Likelihood, Nearest, Scale, Specimen, State, Taught,
};
use crate::sealed::stated_checksum;
use crate::sensor::{CapturedView, Image, Window};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A view and what it says about the object.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    /// Where the camera truly stood.
    pub viewpoint: Viewpoint,
    /// What it saw.
    pub window: Window,
    /// A value for each viewpoint of each of [`Profile::chains`].
    pub likelihood: Likelihood,
    /// The log odds that it shows no known class, if the model can tell.
    pub strangeness: Option<f32>,
    /// Whether its azimuth is known, and with it the move from the view before.
    pub is_posed: bool,
}

/// A library view that lies near a query.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    /// The object that it shows.
    pub name: String,
    /// Its class and viewpoint.
    pub state: State,
    /// Its Canberra distance from the query.
    pub distance: f32,
    /// The average picture of all views in that state, if the library holds one.
    pub picture: Option<Image<u8>>,
}

/// What gives a view its likelihood.
pub enum Observer {
    /// A network.
    Learned(Arc<LearnedModel>),
    /// The paper's nearest views.
    Paper(Box<Library>, Index),
    /// A person's specimens.
    Taught(Taught),
}

/// An observation model, and what fusion needs to know of it.
pub struct Recogniser {
    observer: Observer,
    profile: Profile,
}

impl Recogniser {
    /// Reads any model's file: a view library, a taught library or a learned model.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LibraryError> {
        match Library::from_bytes(bytes) {
            Err(LibraryError::NotALibrary) => {}
            library => {
                let (library, shipped) = (library?, Experience::of_shipped_library().ok());
                let experience = shipped.filter(|(checksum, _)| *checksum == stated_checksum(bytes));
                return Ok(Self::paper(library, experience.map(|(_, experience)| experience)));
            }
        }
        match Taught::from_bytes(bytes) {
            Err(LibraryError::NotALibrary) => Ok(Self::learned(Arc::new(LearnedModel::from_bytes(bytes)?))),
            taught => {
                Some(taught?).filter(|taught| !taught.specimens.is_empty()).map(Self::taught).ok_or(LibraryError::Empty)
            }
        }
    }

    /// The learned model that is built in.
    pub fn shipped() -> Self {
        Self::learned(LearnedModel::shipped())
    }

    /// A learned model.
    pub fn learned(model: Arc<LearnedModel>) -> Self {
        let experience = Some(model.experience.clone());
        let profile = Profile::new(model.classes.clone(), Classifier::ring(), experience, Family::Learned);
        Self { observer: Observer::Learned(model), profile }
    }

    /// The paper's model. `experience` must have been gained with this very library.
    pub fn paper(library: Library, experience: Option<Experience>) -> Self {
        let profile = Profile::new(library.classes.clone(), library.setup.ring, experience, Family::Paper);
        let index = library.index();
        Self { observer: Observer::Paper(Box::new(library), index), profile }
    }

    /// A person's own classes.
    pub fn taught(taught: Taught) -> Self {
        let classes = taught.classes();
        let class = |specimen: &Specimen| classes.binary_search(&specimen.class).expect("every class is listed");
        let chains = taught.specimens.iter().flat_map(|specimen| [class(specimen); Specimen::CHAINS]).collect();
        let profile = Profile { chains, ..Profile::new(classes, Taught::ring(), None, Family::Taught) };
        Self { observer: Observer::Taught(taught), profile }
    }

    /// The model itself.
    pub fn observer(&self) -> &Observer {
        &self.observer
    }

    /// Its classes, its ring, and how far it can be trusted.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Renders a view and reads it.
    pub fn look(&self, object: &Object, scale: Scale, viewpoint: Viewpoint) -> Sighting {
        self.sight(Window::render(object, &Camera::kinect(viewpoint)), scale, viewpoint)
    }

    /// Reads a window from anywhere, taken by a camera that stood upright. Only a taught library that keeps size uses
    /// `scale`, and `viewpoint` is only passed on.
    pub fn sight(&self, window: Window, scale: Scale, viewpoint: Viewpoint) -> Sighting {
        self.read(window, scale, Taught::RENDERED_SIZE_WEIGHT, viewpoint)
    }

    fn read(&self, window: Window, scale: Scale, size_weight: f32, viewpoint: Viewpoint) -> Sighting {
        let (likelihood, strangeness) = match &self.observer {
            Observer::Learned(model) => {
                let reading = model.classifier.read(&window);
                (reading.likelihood, reading.strangeness)
            }
            Observer::Paper(library, index) => {
                let codes = library.setup.codes(&window);
                (index.likelihood(&codes, &index.search(&[&codes], &[])[0]), None)
            }
            Observer::Taught(taught) => (taught.likelihood(&window, scale, size_weight), None),
        };
        Sighting { viewpoint, window, likelihood, strangeness, is_posed: true }
    }

    /// Reads the object in a real sensor's frame.
    pub fn sight_captured(&self, view: &CapturedView, is_posed: bool) -> Sighting {
        Sighting {
            is_posed,
            ..self.read(view.window.clone(), Scale::METRES, Taught::MEASURED_SIZE_WEIGHT, view.viewpoint)
        }
    }

    /// For the paper's model, the nearest view of each of the `count` nearest states, nearest first.
    pub fn neighbours(&self, window: &Window, count: usize) -> Vec<Neighbour> {
        let Observer::Paper(library, index) = &self.observer else { return Vec::new() };
        let states = index.search(&[&library.setup.codes(window)], &[]).remove(0).into_iter().enumerate();
        let mut states: Vec<_> = states.filter(|(_, nearest)| nearest.distance.is_finite()).collect();
        states.sort_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance));
        let neighbour = |(place, Nearest { distance, object }): (usize, Nearest)| {
            let state = State::at(place, library.setup.ring.size);
            let name = library.objects[object as usize].name.clone();
            Neighbour { name, state, distance, picture: library.picture(state) }
        };
        states.into_iter().take(count).map(neighbour).collect()
    }
}
