//! Calls behind the Explore page.

use super::{Attachments, Call, Engine, Failure, ObjectId};
use crate::geometry::ViewSphere;
use crate::planning::{Analysis, Measures, Step, Weights, capture, olive};
use serde::{Deserialize, Serialize};

/// Runs Algorithm 1 to the end. The page then steps through the list.
#[derive(Serialize, Deserialize)]
pub struct RunOlive {
    /// Around what.
    pub object: ObjectId,
    /// K.
    pub budget: usize,
    /// How goodness is made up.
    pub weights: Weights,
    /// Decides the first view.
    pub seed: u32,
}

impl Call for RunOlive {
    type Reply = Vec<Step>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Vec<Step>, Failure> {
        let held = engine.held(self.object)?;
        Ok(olive(&ViewSphere::default(), self.budget, self.seed.into(), |view| {
            held.measures(view).goodness(self.weights)
        }))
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
        Ok(Analysis::new(capture(engine.object(self.object)?, ViewSphere::viewpoint(self.view))))
    }
}

/// Measures some views of the sphere, whether or not a planner would visit them.
#[derive(Serialize, Deserialize)]
pub struct Survey {
    /// Of what.
    pub object: ObjectId,
    /// From where.
    pub views: Vec<usize>,
}

impl Call for Survey {
    type Reply = Vec<Measures>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Vec<Measures>, Failure> {
        let held = engine.held(self.object)?;
        Ok(self.views.into_iter().map(|view| held.measures(view)).collect())
    }
}
