//! Calls behind the OLIVE study. As in the fusion study, one worker holds the [`Run`] and a pool does its tasks.

use super::study::pack;
use super::{Attachments, Bytes, Call, Engine, Failure, Layout, Trace};
use crate::detection::Studio;
use crate::geometry::UpAxis;
use crate::study::olive::{Bench, BuiltinSet, OwnPlan, PartSet, Report, Run, Settings};
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A worker's part in the study.
#[derive(Default)]
pub(super) struct OliveStudy {
    run: Option<Run>,
    bench: Option<Bench>,
}

fn run(engine: &mut Engine) -> &mut Run {
    engine.olive_study.run.as_mut().expect("a study is planned first")
}

/// The parts that a study runs on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Parts {
    /// A set that needs no files.
    BuiltIn(BuiltinSet),
    /// Every mesh in the attached zip or folder.
    Given {
        /// Its name.
        name: String,
        /// How to read it.
        layout: Layout,
        /// The up axis, if the person has chosen one.
        up: Option<UpAxis>,
    },
}

impl Parts {
    fn load(&self, files: &dyn Attachments) -> Result<PartSet, Failure> {
        match self {
            Self::BuiltIn(set) => Ok(PartSet::builtin(*set)),
            Self::Given { name, layout, up } => {
                PartSet::load(name, layout.paths(files)?, layout.open(files)?.as_mut(), *up)
                    .map_err(|error| Failure::Message(format!("{name}: {error}.")))
            }
        }
    }
}

/// Begins a run.
#[derive(Serialize, Deserialize)]
pub struct PlanOlive {
    /// On what.
    pub parts: Parts,
    /// What to compute.
    pub settings: Settings,
    /// The JSON of someone else's planner.
    pub own_plan: Option<Bytes>,
}

impl Call for PlanOlive {
    type Reply = ();

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<(), Failure> {
        let own_plan = self.own_plan.map(|json| OwnPlan::from_json(&json)).transpose()?;
        engine.olive_study.run = Some(Run::new(&self.parts.load(files)?, self.settings, own_plan.as_ref())?);
        Ok(())
    }

    fn trace(&self) -> Trace {
        Trace::Adds
    }
}

/// Readies a worker of the pool, which must have the detector's network.
#[derive(Serialize, Deserialize)]
pub struct EquipOlive(pub Parts);

impl Call for EquipOlive {
    type Reply = ();

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<(), Failure> {
        engine.olive_study.bench = Some(Bench::new(Studio::new(engine.network()?.clone(), &[]), self.0.load(files)?));
        Ok(())
    }

    fn trace(&self) -> Trace {
        Trace::Replaces("olive bench")
    }
}

/// Asks for the next stage's title and number of tasks, if there is one.
#[derive(Serialize, Deserialize)]
pub struct NextOliveStage;

impl Call for NextOliveStage {
    type Reply = Option<(String, usize)>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Self::Reply, Failure> {
        Ok(run(engine).next_stage().map(|stage| (stage.title.to_owned(), stage.tasks)))
    }

    fn trace(&self) -> Trace {
        Trace::Adds
    }
}

/// Asks for one task of the stage, with its hash. On one set of parts, equal hashes mean equal outcomes.
#[derive(Serialize, Deserialize)]
pub struct OliveTask(pub usize);

impl Call for OliveTask {
    type Reply = (u64, Bytes);

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<(u64, Bytes), Failure> {
        let task = pack(&run(engine).task(self.0));
        Ok((BuildHasherDefault::<DefaultHasher>::new().hash_one(&task), task))
    }
}

/// Does a task.
#[derive(Serialize, Deserialize)]
pub struct PerformOlive(pub Bytes);

impl Call for PerformOlive {
    type Reply = Bytes;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Bytes, Failure> {
        let bench = engine.olive_study.bench.as_ref().expect("a worker is equipped first");
        Ok(pack(&bench.perform(postcard::from_bytes(&self.0)?)))
    }
}

/// Hands a task's attached outcome to the run, which tells its progress from 0 to 1.
#[derive(Serialize, Deserialize)]
pub struct AcceptOlive;

impl Call for AcceptOlive {
    type Reply = f64;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<f64, Failure> {
        run(engine).accept(postcard::from_bytes(&files.read_all(0)?)?);
        Ok(run(engine).progress())
    }

    fn trace(&self) -> Trace {
        Trace::Adds
    }
}

/// After the last stage: the report.
#[derive(Serialize, Deserialize)]
pub struct FinishOlive;

impl Call for FinishOlive {
    type Reply = Report;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Report, Failure> {
        Ok(run(engine).report())
    }
}
