//! Calls behind the Recognise page. Fusion is not among them: it is quick enough to run on every input event.

use super::{Attachments, Call, Engine, Failure, ObjectId, Trace};
use crate::descriptor::{Descriptor, WaveletStages};
use crate::observation::{Library, Setup};
use crate::recognition::{Neighbour, Recogniser, Sighting};
use crate::sensor::{Normals, Window, normals};
use serde::{Deserialize, Serialize};

/// Replaces the view library with the attached file. A bad file leaves the old one in place.
#[derive(Serialize, Deserialize)]
pub struct LoadLibrary;

/// What the page needs to know of a library.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LibrarySummary {
    /// How its views were made.
    pub setup: Setup,
    /// Its classes' names.
    pub classes: Vec<String>,
    /// How many objects it holds.
    pub objects: usize,
    /// Whose they are.
    pub credit: String,
}

impl Call for LoadLibrary {
    type Reply = LibrarySummary;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<LibrarySummary, Failure> {
        let library = Library::from_bytes(&files.read_all(0)?)?;
        let Library { setup, classes, objects, credit, .. } =
            engine.recogniser.insert(Recogniser::new(library)).library();
        Ok(LibrarySummary { setup: *setup, classes: classes.clone(), objects: objects.len(), credit: credit.clone() })
    }

    fn trace(&self) -> Trace {
        Trace::Replaces("library")
    }
}

/// Takes and matches views from places on the ring.
#[derive(Serialize, Deserialize)]
pub struct Look {
    /// Of what.
    pub object: ObjectId,
    /// From where.
    pub places: Vec<usize>,
}

impl Call for Look {
    type Reply = Vec<Sighting>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Vec<Sighting>, Failure> {
        let (recogniser, object) = (engine.recogniser()?, engine.simulator(self.object)?.object());
        Ok(self.places.into_iter().map(|place| recogniser.look(object, place)).collect())
    }
}

/// Shows every stage between a view and its matches.
#[derive(Serialize, Deserialize)]
pub struct Explain(pub Window);

/// The stages of one view.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Pipeline {
    /// The view itself.
    pub window: Window,
    /// Its normals before filtering, which is how the point-cloud descriptors see it.
    pub normals: Normals,
    /// The wavelet descriptor's stages, if the library uses it.
    pub wavelet: Option<WaveletStages>,
    /// The descriptor.
    pub values: Vec<f32>,
    /// The nearest library views.
    pub neighbours: Vec<Neighbour>,
}

impl Call for Explain {
    type Reply = Pipeline;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Pipeline, Failure> {
        let (recogniser, window) = (engine.recogniser()?, self.0);
        let descriptor = recogniser.library().setup.descriptor;
        let wavelet = if let Descriptor::Wavelet(moments) = descriptor { Some(moments.stages(&window)) } else { None };
        Ok(Pipeline {
            normals: normals(&window.depth, &window.intrinsics),
            wavelet,
            values: descriptor.describe(&window),
            neighbours: recogniser.neighbours(&window, 6),
            window,
        })
    }
}
