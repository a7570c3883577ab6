//! Calls behind the fusion study. One worker holds the [`Run`], and a pool of others does its tasks. The page only
//! carries galleries, tasks and outcomes between them as bytes, and keeps outcomes as its checkpoint.

use super::{Attachments, Call, Engine, Failure, Layout, Trace};
use crate::geometry::UpAxis;
use crate::observation::Library;
use crate::study::fusion::{Bench, OwnModel, Report, Request, Roster, Run};
use crate::study::{Provenance, figure};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A worker's part in a study.
#[derive(Default)]
pub(super) struct Study {
    run: Option<Run>,
    bench: Option<(Bench, Layout)>,
}

fn run(engine: &mut Engine) -> &mut Run {
    engine.study.run.as_mut().expect("a study is planned first")
}

pub(super) fn pack(value: &impl Serialize) -> ByteBuf {
    postcard::to_stdvec(value).expect("every field has a known length").into()
}

/// What a study runs on.
#[derive(Serialize, Deserialize)]
pub enum StudySource {
    /// ModelNet10's training and test libraries, attached in that order.
    Shipped,
    /// An attached collection.
    Meshes {
        /// Its name.
        name: String,
        /// How to read it.
        layout: Layout,
        /// The up axis, if the person has chosen one.
        up: Option<UpAxis>,
    },
}

/// What can be exported for NumPy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Arrays {
    /// Every view's descriptor.
    Descriptors,
    /// Eq. 1 for every view of every query.
    Likelihoods,
}

/// Begins a run.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    /// On what.
    pub source: StudySource,
    /// The experiments.
    pub requests: Vec<Request>,
    /// The name of an `.npz` file with a researcher's own model, attached after the source.
    pub own_model: Option<String>,
    /// The arrays that it is for, if it is not for reports.
    pub arrays: Option<Arrays>,
}

impl Call for Plan {
    type Reply = ();

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<(), Failure> {
        let library = |file| Ok::<_, Failure>(Library::from_bytes(&files.read_all(file)?)?);
        let (roster, next_file) = match self.source {
            StudySource::Shipped => (Roster::of_libraries("ModelNet10", library(0)?, library(1)?), 2),
            StudySource::Meshes { name, layout, up } => (Roster::of_meshes(&name, layout.list(files)?, up), 1),
        };
        let own_model = |name: String| {
            let model = OwnModel::from_npz(&name, &files.read_named(next_file, &name)?);
            model.map_err(|error| Failure::Message(format!("{name}: {error}.")))
        };
        let run = Run::new(roster, self.requests, self.own_model.map(own_model).transpose()?)?;
        engine.study.run = Some(match self.arrays {
            Some(Arrays::Descriptors) => run.only_describing(),
            Some(Arrays::Likelihoods) => run.keeping_likelihoods(),
            None => run,
        });
        Ok(())
    }

    fn trace(&self) -> Trace {
        Trace::Adds
    }
}

/// Asks for the next stage, if there is one.
#[derive(Serialize, Deserialize)]
pub struct NextStage;

/// A stage, packed for the pool.
#[derive(Serialize, Deserialize)]
pub struct Staged {
    /// What it does.
    pub title: String,
    /// For [`Equip`].
    pub gallery: ByteBuf,
    /// For [`Perform`], each with a hash of itself and the gallery. On one collection, equal hashes mean equal outcomes.
    pub tasks: Vec<(u64, ByteBuf)>,
}

impl Call for NextStage {
    type Reply = Option<Staged>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Option<Staged>, Failure> {
        Ok(run(engine).next_stage()?.map(|stage| {
            let (hasher, gallery) = (BuildHasherDefault::<DefaultHasher>::new(), pack(&stage.gallery));
            let context = hasher.hash_one(&gallery);
            let tasks =
                stage.tasks.into_iter().map(|task| pack(&task)).map(|task| (hasher.hash_one((context, &task)), task));
            Staged { title: stage.title.to_owned(), gallery, tasks: tasks.collect() }
        }))
    }

    fn trace(&self) -> Trace {
        Trace::Adds
    }
}

/// Readies a worker of the pool for a stage, whose gallery is attached.
#[derive(Serialize, Deserialize)]
pub struct Equip(pub Layout);

impl Call for Equip {
    type Reply = ();

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<(), Failure> {
        engine.study.bench = None;
        let gallery = postcard::from_bytes(&files.read_all(0)?)?;
        engine.study.bench = Some((Bench::new(gallery), self.0));
        Ok(())
    }

    fn trace(&self) -> Trace {
        Trace::Replaces("bench")
    }
}

/// Does a task, with the collection attached if there is one.
#[derive(Serialize, Deserialize)]
pub struct Perform(pub ByteBuf);

impl Call for Perform {
    type Reply = ByteBuf;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<ByteBuf, Failure> {
        let (bench, layout) = engine.study.bench.as_ref().expect("a worker is equipped first");
        Ok(pack(&bench.perform(postcard::from_bytes(&self.0)?, layout.open(files)?.as_mut())))
    }
}

/// Hands the run what [`Perform`] gave. It is attached, so that the browser may keep the journal's copy on disk.
#[derive(Serialize, Deserialize)]
pub struct Accept {
    /// Whether to report on the objects scored so far.
    pub wants_partial: bool,
}

/// Where the run stands.
#[derive(Serialize, Deserialize)]
pub struct Accepted {
    /// From 0 to 1.
    pub progress: f64,
    /// Table 2 so far, without its mistakes, if it was asked for and any object has been scored.
    pub partial: Option<Report>,
}

impl Call for Accept {
    type Reply = Accepted;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<Accepted, Failure> {
        let run = run(engine);
        run.accept(postcard::from_bytes(&files.read_all(0)?)?);
        let mut partial = self.wants_partial.then(|| run.partial_report()).flatten();
        if let Some(report) = &mut partial {
            report.queries.clear();
            report.summaries.iter_mut().flat_map(|summary| &mut summary.cells).for_each(|cell| cell.mistakes.clear());
        }
        Ok(Accepted { progress: run.progress(), partial })
    }

    fn trace(&self) -> Trace {
        Trace::Adds
    }
}

/// After the last stage: the reports.
#[derive(Serialize, Deserialize)]
pub struct Finish;

impl Call for Finish {
    type Reply = Vec<Report>;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<Vec<Report>, Failure> {
        Ok(run(engine).reports())
    }
}

/// After the last stage: the `.npz` file that the run was planned for.
#[derive(Serialize, Deserialize)]
pub struct ExportArrays(pub Arrays);

impl Call for ExportArrays {
    type Reply = ByteBuf;

    fn answer(self, engine: &mut Engine, _: &dyn Attachments) -> Result<ByteBuf, Failure> {
        Ok(ByteBuf::from(match self.0 {
            Arrays::Descriptors => run(engine).descriptors_npz(),
            Arrays::Likelihoods => run(engine).likelihoods_npz(),
        }))
    }
}

/// Makes a PNG file of a figure's attached RGBA pixels.
#[derive(Serialize, Deserialize)]
pub struct EncodeFigure {
    /// Pixels in a row.
    pub width: u32,
    /// What goes into the file's description.
    pub provenance: Provenance,
}

impl Call for EncodeFigure {
    type Reply = ByteBuf;

    fn answer(self, _: &mut Engine, files: &dyn Attachments) -> Result<ByteBuf, Failure> {
        Ok(figure::png(self.width, &files.read_all(0)?, &self.provenance).into())
    }
}
