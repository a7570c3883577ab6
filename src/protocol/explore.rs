//! Calls that choose views.

use super::{Attachments, Call, Engine, Failure, ObjectId, Trace};
use crate::detection::Network;
use crate::geometry::ViewSphere;
use crate::planning::{Analysis, Criterion, Method, Plan, Rig, Step, olive};
use serde::{Deserialize, Serialize};

/// Loads the detector's pre-trained part from the attached file. s2, coverage and training need it.
#[derive(Serialize, Deserialize)]
pub struct LoadNetwork;

impl Call for LoadNetwork {
    type Reply = ();

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<(), Failure> {
        engine.network = Some(Network::from_bytes(&files.read_all(0)?)?);
        Ok(())
    }

    fn trace(&self) -> Trace {
        Trace::Replaces("detector")
    }
}

/// What every planner is told.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Brief {
    /// Around what.
    pub object: ObjectId,
    /// K.
    pub budget: usize,
    /// How goodness is made up.
    pub criterion: Criterion,
    /// Decides the random choices.
    pub seed: u32,
}

/// Runs Algorithm 1 to the end. The page then steps through the list.
#[derive(Serialize, Deserialize)]
pub struct RunOlive(pub Brief);

impl Call for RunOlive {
    type Reply = Vec<Step>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Vec<Step>, Failure> {
        let Brief { object, budget, criterion, seed } = self.0;
        if let Some(mut recording) = engine.recording(object, criterion) {
            return Ok(recording.steps(budget, seed.into()));
        }
        let mut rig = engine.rig(object, criterion)?;
        Ok(olive(&ViewSphere::default(), budget, seed.into(), |view| rig.goodness(view)))
    }
}

/// Runs any planner.
#[derive(Serialize, Deserialize)]
pub struct RunPlanner(pub Method, pub Brief);

impl Call for RunPlanner {
    type Reply = Plan;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Plan, Failure> {
        let Self(method, Brief { object, budget, criterion, seed }) = self;
        Ok(method.plan(&ViewSphere::default(), &mut [engine.rig(object, criterion)?], budget, seed.into()).remove(0))
    }
}

/// Captures one view of the sphere, with everything that its measures come from.
#[derive(Serialize, Deserialize)]
pub struct Analyse {
    /// Of what.
    pub object: ObjectId,
    /// From where.
    pub view: usize,
}

impl Call for Analyse {
    type Reply = Analysis;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Analysis, Failure> {
        if let Some(recorded) = engine.captures.get(&self.object) {
            return recorded.views.get(self.view).map(Analysis::of_captured).ok_or(Failure::Superseded);
        }
        Ok(engine.simulator(self.object)?.analyse(self.view))
    }
}

/// Finds the goodness of some views of the sphere, whether or not a planner would visit them.
#[derive(Serialize, Deserialize)]
pub struct Survey {
    /// Of what.
    pub object: ObjectId,
    /// How goodness is made up.
    pub criterion: Criterion,
    /// From where.
    pub views: Vec<usize>,
}

impl Call for Survey {
    type Reply = Vec<f32>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Vec<f32>, Failure> {
        if let Some(mut recording) = engine.recording(self.object, self.criterion) {
            return Ok(self.views.into_iter().map(|view| recording.goodness(view)).collect());
        }
        let mut rig = engine.rig(self.object, self.criterion)?;
        Ok(self.views.into_iter().map(|view| rig.goodness(view)).collect())
    }
}
