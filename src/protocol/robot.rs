//! Calls that give views their metric poses.

use super::{Attachments, Brief, Bytes, Call, Engine, Failure, Recipe};
use crate::geometry::Unit;
use crate::planning::Rig;
use crate::planning::robot::{Cell, Itinerary, Job, Workpiece};
use serde::{Deserialize, Serialize};

/// Plans for a robot.
#[derive(Serialize, Deserialize)]
pub struct PlanForRobot {
    /// The parts. Their files are attached in the same order.
    pub parts: Vec<Recipe>,
    /// The unit of the files that do not state theirs.
    pub unit: Unit,
    /// The camera and the planner.
    pub job: Job,
    /// Whether to render the views as well.
    pub with_frames: bool,
}

/// A robot's plan.
#[derive(Serialize, Deserialize)]
pub struct RobotPlan {
    /// Each part's poses.
    pub itineraries: Vec<Itinerary>,
    /// The plan as JSON or, with frames, as a zip.
    pub file: Bytes,
}

impl Call for PlanForRobot {
    type Reply = RobotPlan;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<RobotPlan, Failure> {
        let (mut parts, mut first_file) = (Vec::new(), 0);
        for recipe in &self.parts {
            let (name, file) = recipe.read(files, first_file)?;
            let unit = if file.in_metres { Unit::Metre } else { self.unit };
            parts.push(Workpiece::new(name, &file.mesh, file.up.unwrap_or_default(), unit.metres()));
            first_file += recipe.file_count();
        }
        let (cell, itineraries) = (self.job.cell, self.job.plan(&parts, engine.network()?)?);
        let file = if self.with_frames {
            cell.archive(&parts, &itineraries)
        } else {
            format!("{:#}", cell.document(&itineraries)).into()
        };
        Ok(RobotPlan { itineraries, file: file.into() })
    }
}

/// A zip of kept views as a Kinect would see them, with their poses. The object is given a radius of 1 m.
#[derive(Serialize, Deserialize)]
pub struct ExportViews {
    /// The object, once more, since the poses refer to its file's coordinates.
    pub recipe: Recipe,
    /// How its views were judged.
    pub brief: Brief,
    /// Views of the sphere.
    pub views: Vec<usize>,
}

impl Call for ExportViews {
    type Reply = Bytes;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<Bytes, Failure> {
        let (name, file) = self.recipe.read(files, 0)?;
        let part = Workpiece::new(name, &file.mesh, file.up.unwrap_or_default(), 1.0 / file.mesh.radius());
        let (cell, mut rig) = (Cell::default(), engine.rig(self.brief.object, self.brief.criterion)?);
        let itinerary = Itinerary::new(&part, cell, self.views.into_iter().map(|view| (view, rig.goodness(view))));
        Ok(cell.archive(&[part], &[itinerary]).into())
    }
}
