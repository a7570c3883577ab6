//! Plans that a robot can follow: views within its reach, as metric camera poses in a short order.

mod cell;
mod export;
mod workpiece;

pub use cell::{Cell, CellError};
pub use export::{Itinerary, Stop};
pub use workpiece::Workpiece;

use super::{Criterion, Method, Rig, Simulator, short_tour};
use crate::detection::Network;
use crate::geometry::ViewSphere;
use serde::{Deserialize, Serialize};

/// What is asked for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// The camera and where it can go.
    pub cell: Cell,
    /// The planner.
    pub method: Method,
    /// How it judges a view.
    pub criterion: Criterion,
    /// Views to keep of each part.
    pub budget: usize,
    /// Decides its random choices.
    pub seed: u64,
}

impl Job {
    /// Plans for parts that one detector is to tell apart. Each stands alone on the table in its turn.
    pub fn plan(&self, parts: &[Workpiece], network: &Network) -> Result<Vec<Itinerary>, CellError> {
        parts.iter().try_for_each(|part| self.cell.check(part))?;
        let sphere = ViewSphere::default().limited_to(|view| parts.iter().all(|part| self.cell.reaches(view, part)));
        let reachable = sphere.candidates().count();
        if reachable < self.budget {
            return Err(CellError::OutOfReach { reachable, budget: self.budget });
        }

        let largest = parts.iter().map(|part| part.radius).fold(0.0, f32::max);
        let simulate = |part: &Workpiece| {
            Simulator::new(part.object.clone(), part.radius / largest, self.cell.distance / part.radius)
        };
        let mut simulators: Vec<Simulator> = parts.iter().map(simulate).collect();
        let mut rigs: Vec<_> =
            simulators.iter_mut().map(|simulator| simulator.rig(self.criterion, Some(network))).collect();
        let plans = self.method.plan(&sphere, &mut rigs, self.budget, self.seed);

        let itineraries = parts.iter().zip(plans).zip(&mut rigs).map(|((part, plan), rig)| {
            let stops = short_tour(&sphere, &plan.views).into_iter().map(|view| (view, rig.goodness(view)));
            Itinerary::new(part, self.cell, stops)
        });
        Ok(itineraries.collect())
    }
}
