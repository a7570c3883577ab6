//! Calls that teach a detector one object.

use super::{Attachments, Bytes, Call, Engine, Failure, Recipe, Trace};
use crate::detection::{Report, Scene, Studio, Trial};
use crate::geometry::{Object, Rgb, ViewSphere, Viewpoint};
use crate::sensor::Image;
use serde::{Deserialize, Serialize};

/// Makes an object's query scenes, which the calls below then use.
#[derive(Serialize, Deserialize)]
pub struct StartTrial {
    /// The object.
    pub recipe: Recipe,
    /// The person's own backgrounds, if any.
    pub photographs: Vec<Image<Rgb>>,
}

impl Call for StartTrial {
    type Reply = ();

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<(), Failure> {
        let (name, file) = self.recipe.read(files, 0)?;
        let studio = Studio::new(engine.network()?.clone(), &self.photographs);
        engine.trial = Some(Trial::new(studio, name, Object::new(&file.mesh, file.up.unwrap_or_default())));
        Ok(())
    }

    fn trace(&self) -> Trace {
        Trace::Replaces("trial")
    }
}

/// Views that a planner kept, and the seed of their augmentation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    /// Views of the sphere.
    pub views: Vec<usize>,
    /// Decides their scenes.
    pub seed: u32,
}

impl Kept {
    fn viewpoints(&self) -> Vec<Viewpoint> {
        self.views.iter().map(|&view| ViewSphere::viewpoint(view)).collect()
    }
}

/// Trains and scores a detector after each kept view.
#[derive(Serialize, Deserialize)]
pub struct Train(pub Kept);

impl Call for Train {
    type Reply = Report;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Report, Failure> {
        Ok(engine.trial()?.train(&self.0.viewpoints(), self.0.seed.into()))
    }
}

/// About this many of the augmented scenes, equally many from each kept view.
#[derive(Serialize, Deserialize)]
pub struct TrainingScenes(pub Kept, pub usize);

impl Call for TrainingScenes {
    type Reply = Vec<Scene>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Vec<Scene>, Failure> {
        let (Self(kept, count), trial) = (self, engine.trial()?);
        let scenes =
            |viewpoint| trial.training_scenes(viewpoint, kept.seed.into()).take(count.div_ceil(kept.views.len()));
        Ok(kept.viewpoints().into_iter().flat_map(scenes).take(count).collect())
    }
}

/// The unseen scenes of some query views.
#[derive(Serialize, Deserialize)]
pub struct QueryScenes(pub Vec<usize>);

impl Call for QueryScenes {
    type Reply = Vec<Scene>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Vec<Scene>, Failure> {
        let trial = engine.trial()?;
        Ok(self.0.into_iter().map(|view| trial.query_scene(view)).collect())
    }
}

/// The whole augmented set as a zip in the COCO format.
#[derive(Serialize, Deserialize)]
pub struct ExportCoco(pub Kept);

impl Call for ExportCoco {
    type Reply = Bytes;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Bytes, Failure> {
        Ok(engine.trial()?.coco_archive(&self.0.viewpoints(), self.0.seed.into()).into())
    }
}
