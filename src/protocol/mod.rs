//! What the page asks of its worker, and how the worker answers.
//!
//! Each message is a [`Call`] with its own reply type. Files do not travel inside messages: the page attaches
//! handles, and the worker reads them through [`Attachments`].

mod capture;
mod checksum;
mod collection;
mod engine;
mod explore;
mod journal;
mod learn;
mod objects;
mod olive_study;
mod outlines;
mod recognise;
mod robot;
mod specimens;
mod study;
mod teach;

pub use crate::recognition::Judge;
pub use capture::{Captured, SimulateCapture};
pub use checksum::Checksum;
pub use collection::{Extract, Layout, List, Listed};
pub use engine::{Attachments, Engine, Failure, ObjectId};
pub use explore::{Analyse, Brief, LoadNetwork, RunOlive, RunPlanner, Survey};
pub use journal::{Journal, Trace};
pub use learn::{Learn, SupplyLessons};
pub use objects::{LoadReaders, Open, Opened, Portrait, Recipe, Source, Thumbnail};
pub use olive_study::{
    AcceptOlive, EquipOlive, FinishOlive, NextOliveStage, OliveTask, Parts, PerformOlive, PlanOlive,
};
pub use recognise::{Explain, Introduce, LoadLibrary, Look, ModelSummary, Pipeline};
pub use robot::{ExportViews, PlanForRobot, RobotPlan};
pub use specimens::{Examine, ExportTaught, LoadTaught, Packed, Shelf, Unpack};
pub use study::{
    Accept, Accepted, Arrays, EncodeFigure, Equip, ExportArrays, Finish, NextStage, Perform, Plan, Staged, StudySource,
};
pub use teach::{ExportCoco, Kept, QueryScenes, StartTrial, Train, TrainingScenes};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

/// A file for the person to save.
pub type Bytes = serde_bytes::ByteBuf;

/// A request with a typed reply.
pub trait Call: Into<Request> {
    /// What comes back.
    type Reply: Serialize + DeserializeOwned;

    /// Does the work.
    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<Self::Reply, Failure>;

    /// What it leaves in the [`Engine`]. A call that later calls rely on must say so, or a crash loses its work.
    fn trace(&self) -> Trace {
        Trace::Nothing
    }
}

/// A wasm file that a worker runs. Each holds only the code for its own calls, so that the page downloads no more than
/// it needs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Program {
    /// Answers a [`StarterRequest`]: what the landing page asks of a built-in object. It is part of the first load.
    #[default]
    Starter,
    /// Answers a [`LessonRequest`] and nothing else, so the lessons need a worker of their own.
    Lessons,
    /// Answers a [`FullRequest`], and takes over from the starter at the first call that the starter lacks.
    #[strum(serialize = "worker")]
    Full,
}

/// A [`Request`] as one [`Program`] reads it.
pub trait Answer: DeserializeOwned {
    /// Does the work, and serialises its `Result<Reply, Failure>`.
    fn answer<S: Serializer>(self, engine: &mut Engine, files: &dyn Attachments, to: S) -> Result<S::Ok, S::Error>;
}

macro_rules! answered {
    ($name:ident: $($call:ident.$answer:ident,)*) => {
        /// The calls of one [`Program`].
        #[derive(Deserialize)]
        #[expect(missing_docs, reason = "each variant is the call of the same name")]
        pub enum $name {
            $($call($call),)*
        }

        impl Answer for $name {
            fn answer<S: Serializer>(self, engine: &mut Engine, files: &dyn Attachments, to: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$call(call) => call.$answer(engine, files).serialize(to),)*
                }
            }
        }
    };
}

macro_rules! requests {
    (starter: $($starter:ident,)* ; lessons: $($lesson:ident,)* ; others: $($other:ident,)*) => {
        answered!(StarterRequest: Open.answer_built_in, $($starter.answer,)*);
        answered!(LessonRequest: $($lesson.answer,)*);
        answered!(FullRequest: $($starter.answer,)* $($other.answer,)*);
        requests!($($starter Starter,)* $($lesson Lessons,)* $($other Full,)*);
    };
    ($($call:ident $program:ident,)*) => {
        /// Any [`Call`], as it travels.
        #[derive(Serialize)]
        #[expect(missing_docs, reason = "each variant is the call of the same name")]
        pub enum Request {
            $($call($call),)*
        }

        $(impl From<$call> for Request {
            fn from(call: $call) -> Self {
                Self::$call(call)
            }
        })*

        impl Request {
            /// The smallest program that answers it.
            pub fn program(&self) -> Program {
                match self {
                    Self::Open(Open { recipe: Recipe { source: Source::BuiltIn(..), .. }, .. }) => Program::Starter,
                    $(Self::$call(_) => Program::$program,)*
                }
            }
        }
    };
}

requests! {
    starter:
    Thumbnail,
    Portrait,
    Checksum,
    Introduce,
    LoadLibrary,
    Look,
    Explain,
    ;
    lessons:
    SupplyLessons,
    Learn,
    ;
    others:
    LoadReaders,
    Open,
    SimulateCapture,
    Examine,
    Unpack,
    LoadTaught,
    ExportTaught,
    LoadNetwork,
    RunOlive,
    RunPlanner,
    Analyse,
    Survey,
    StartTrial,
    Train,
    TrainingScenes,
    QueryScenes,
    ExportCoco,
    ExportViews,
    PlanForRobot,
    List,
    Extract,
    Plan,
    NextStage,
    Equip,
    Perform,
    Accept,
    Finish,
    ExportArrays,
    EncodeFigure,
    PlanOlive,
    EquipOlive,
    NextOliveStage,
    OliveTask,
    PerformOlive,
    AcceptOlive,
    FinishOlive,
}
