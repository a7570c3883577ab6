//! Calls behind the Recognise page. Fusion is not among them: it is quick enough to run on every input event.

use super::{Attachments, Call, Engine, Failure, ObjectId, Trace};
use crate::descriptor::{Descriptor, WaveletStages};
use crate::geometry::Viewpoint;
use crate::observation::{Scale, Specimen, sketch};
use crate::recognition::{Judge, Neighbour, Observer, Profile, Recogniser, Sighting};
use crate::sensor::{Image, Normals, Window, normals};
use serde::{Deserialize, Serialize};

/// What the page needs to know of a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ModelSummary {
    /// Its name in later calls.
    pub judge: Judge,
    /// What fusion needs.
    pub profile: Profile,
    /// What it was made from, and whose that is.
    pub about: String,
    /// For a taught library, the mesh behind each chain.
    pub specimens: Vec<String>,
}

impl ModelSummary {
    pub(super) fn new(judge: Judge, recogniser: &Recogniser) -> Self {
        let profile = recogniser.profile().clone();
        let (objects, how, credit, specimens) = match recogniser.observer() {
            Observer::Learned(model) => (model.trained_on.len(), "learned by a network".into(), &*model.credit, vec![]),
            Observer::Paper(library, _) => {
                let how = format!("{} views each, {} descriptors", profile.ring.size, library.setup.descriptor.model());
                (library.objects.len(), how, &*library.credit, vec![])
            }
            Observer::Taught(taught) => {
                let names = taught.specimens.iter().flat_map(|specimen| [&specimen.name; Specimen::CHAINS]);
                (taught.specimens.len(), "seen from all round".into(), "", names.cloned().collect())
            }
        };
        let about = format!("{objects} objects of {} classes, {how}. {credit}", profile.classes.len());
        Self { judge, profile, about, specimens }
    }
}

/// Asks about the learned model.
#[derive(Serialize, Deserialize)]
pub struct Introduce;

impl Call for Introduce {
    type Reply = ModelSummary;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<ModelSummary, Failure> {
        Ok(ModelSummary::new(Judge::Learned, engine.recogniser(Judge::Learned)?))
    }
}

/// Makes the attached file the model of [`Judge::Paper`]. A bad file leaves the old one in place.
#[derive(Serialize, Deserialize)]
pub struct LoadLibrary;

impl Call for LoadLibrary {
    type Reply = ModelSummary;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<ModelSummary, Failure> {
        Ok(engine.appoint(Judge::Paper, Recogniser::from_bytes(&files.read_named(0, "The library")?)?))
    }

    fn trace(&self) -> Trace {
        Trace::Replaces("library")
    }
}

/// Takes views and reads them.
#[derive(Serialize, Deserialize)]
pub struct Look {
    /// Of what.
    pub object: ObjectId,
    /// With which model.
    pub judge: Judge,
    /// How large the object is.
    pub scale: Scale,
    /// From where. A capture has only the viewpoints of its frames.
    pub viewpoints: Vec<Viewpoint>,
}

impl Call for Look {
    type Reply = Vec<Sighting>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Vec<Sighting>, Failure> {
        let (recogniser, object) = (engine.recogniser(self.judge)?, engine.simulator(self.object)?.object());
        if let Some(recorded) = engine.captures.get(&self.object) {
            let wanted = recorded.views.iter().filter(|view| self.viewpoints.contains(&view.viewpoint));
            return Ok(wanted.map(|view| recogniser.sight_captured(view, recorded.is_posed)).collect());
        }
        Ok(self.viewpoints.into_iter().map(|viewpoint| recogniser.look(object, self.scale, viewpoint)).collect())
    }
}

/// Shows every stage between a view and its likelihood.
#[derive(Serialize, Deserialize)]
pub struct Explain(pub Judge, pub Window);

/// The stages of one view.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Pipeline {
    /// The view itself.
    pub window: Window,
    /// Its normals before filtering, which is how all but the wavelet descriptor see it.
    pub normals: Normals,
    /// The wavelet descriptor's stages, if the model uses it.
    pub wavelet: Option<WaveletStages>,
    /// The sketch's bends, across and down together, if the model reads a sketch.
    pub bends: Option<Image<u8>>,
    /// The descriptor, if the model has one.
    pub values: Vec<f32>,
    /// The nearest library views.
    pub neighbours: Vec<Neighbour>,
}

impl Call for Explain {
    type Reply = Pipeline;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Pipeline, Failure> {
        let (recogniser, window) = (engine.recogniser(self.0)?, self.1);
        let (mut wavelet, mut bends, mut values) = (None, None, Vec::new());
        match recogniser.observer() {
            Observer::Paper(library, _) => match library.setup.descriptor {
                Descriptor::Wavelet(moments) => values.clone_from(&wavelet.insert(moments.stages(&window)).values),
                descriptor => values = descriptor.describe(&window),
            },
            Observer::Learned(_) | Observer::Taught(_) => {
                let [.., mask, across, down] = sketch(&window, 64);
                let grey = |x, y| (40.0 * mask.at(x, y) + 90.0 * (across.at(x, y) + down.at(x, y))) as u8;
                bends = Some(Image::from_fn(mask.width(), mask.height(), grey));
            }
        }
        let (normals, neighbours) = (normals(&window.depth, &window.intrinsics), recogniser.neighbours(&window, 6));
        Ok(Pipeline { window, normals, wavelet, bends, values, neighbours })
    }
}
