//! One view of an object, matched against a library.

use crate::geometry::{Camera, Object, Viewpoint};
use crate::observation::{Index, Library, Likelihood, Nearest, State};
use crate::sensor::{Image, Window};
use serde::{Deserialize, Serialize};

/// A view and what it says about the object.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    /// Where the camera truly stood.
    pub viewpoint: Viewpoint,
    /// What it saw.
    pub window: Window,
    /// Eq. 1.
    pub likelihood: Likelihood,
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

/// A library that is ready to be searched.
pub struct Recogniser {
    library: Library,
    index: Index,
}

impl Recogniser {
    /// Indexes the library.
    pub fn new(library: Library) -> Self {
        Self { index: library.index(), library }
    }

    /// The library.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Renders, describes and matches the view from one place on the library's ring.
    pub fn look(&self, object: &Object, place: usize) -> Sighting {
        let viewpoint = self.library.setup.ring.viewpoint(place);
        let window = Window::render(object, &Camera::kinect(viewpoint));
        let (codes, nearest) = self.search(&window);
        Sighting { viewpoint, likelihood: self.index.likelihood(&codes, &nearest), window }
    }

    /// The nearest view of each of the `count` nearest states, nearest first.
    pub fn neighbours(&self, window: &Window, count: usize) -> Vec<Neighbour> {
        let states = self.search(window).1.into_iter().enumerate();
        let mut states: Vec<_> = states.filter(|(_, nearest)| nearest.distance.is_finite()).collect();
        states.sort_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance));
        let neighbour = |(place, Nearest { distance, object }): (usize, Nearest)| {
            let state = State::at(place, self.library.setup.ring.size);
            let name = self.library.objects[object as usize].name.clone();
            Neighbour { name, state, distance, picture: self.library.picture(state) }
        };
        states.into_iter().take(count).map(neighbour).collect()
    }

    fn search(&self, window: &Window) -> (Vec<u8>, Vec<Nearest>) {
        let codes = self.library.setup.codes(window);
        let nearest = self.index.search(&[&codes], &[]).remove(0);
        (codes, nearest)
    }
}
