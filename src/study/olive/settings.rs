//! What a study compares.

use super::StudyError;
use crate::detection::Gov;
use crate::planning::{MAX_BUDGET, Method};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use strum::VariantArray;

/// The most views that one detector learns from, over all parts. Learning takes time as the cube of this.
const MAX_VIEWS: usize = 1100;
const MAX_RUNS: usize = 100;

/// A group of Table 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// The last view is drawn from below the 30th percentile of goodness.
    Low,
    /// From above the 70th.
    High,
}

/// Who chooses the views.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Planner {
    /// One of ours, with its goodness if it uses any.
    Method(Method, Option<Gov>),
    /// Someone else's.
    Own,
    /// A draw for Table 1.
    Level(Level),
}

impl Planner {
    /// Its name on the command line, and its goodness.
    pub fn method_and_gov(self) -> (String, Option<Gov>) {
        match self {
            Self::Method(method, gov) => (method.to_string(), gov),
            Self::Own => ("own".to_owned(), None),
            Self::Level(level) => (level.to_string(), Some(Gov::S1)),
        }
    }

    /// Its name for people.
    pub fn label(self) -> String {
        match self {
            Self::Method(method, Some(gov)) => format!("{}, {gov}", method.label()),
            Self::Method(method, None) => method.label().to_owned(),
            Self::Own => "Your planner".to_owned(),
            Self::Level(Level::Low) => "Low goodness".to_owned(),
            Self::Level(Level::High) => "High goodness".to_owned(),
        }
    }
}

/// A planner with a budget. It gets one detector in each run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Arm {
    /// Who chooses.
    pub planner: Planner,
    /// K, the views kept of each part.
    pub views: usize,
}

impl Arm {
    /// A name for its files, such as `olive-s1-3`.
    pub fn name(self) -> String {
        match self.planner.method_and_gov() {
            (method, Some(gov)) => format!("{method}-{gov}-{}", self.views),
            (method, None) => format!("{method}-{}", self.views),
        }
    }
}

/// What to compute. The default is all of the paper's tables.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Whether to compute Table 1 and Fig. 2.
    pub hypothesis: bool,
    /// Table 2's planners.
    pub methods: BTreeSet<Method>,
    /// Each is tried with every planner that uses goodness.
    pub govs: BTreeSet<Gov>,
    /// Table 2's values of K.
    pub budgets: BTreeSet<usize>,
    /// How often everything is repeated, each time with the next seed.
    pub runs: usize,
    /// The first run's seed, which decides plans and training scenes. Query scenes are always the same.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hypothesis: true,
            methods: Method::VARIANTS.iter().copied().collect(),
            govs: Gov::VARIANTS.iter().copied().collect(),
            budgets: super::paper::BUDGETS.into(),
            runs: 3,
            seed: 0,
        }
    }
}

impl Settings {
    pub(super) fn check(&self, parts: usize) -> Result<(), StudyError> {
        let within = |setting, value: usize, most: usize| {
            if (1..=most).contains(&value) { Ok(()) } else { Err(StudyError::OutOfRange { setting, most }) }
        };
        within("the number of runs", self.runs, MAX_RUNS)?;
        let most = MAX_BUDGET.min(MAX_VIEWS / parts.max(1));
        self.budgets.iter().try_for_each(|&budget| within("with this many parts, a budget", budget, most))
    }

    /// Every arm but those of someone else's planner.
    pub(super) fn arms(&self) -> Vec<Arm> {
        let mut arms = Vec::new();
        for &method in &self.methods {
            let govs = if method.uses_goodness() { self.govs.iter().copied().map(Some).collect() } else { vec![None] };
            for planner in govs.into_iter().map(|gov| Planner::Method(method, gov)) {
                arms.extend(self.budgets.iter().map(|&views| Arm { planner, views }));
            }
        }
        for row in super::paper::TABLE_1.iter().filter(|_| self.hypothesis) {
            arms.extend(
                [Level::Low, Level::High].map(|level| Arm { planner: Planner::Level(level), views: row.views }),
            );
        }
        arms
    }

    pub(super) fn seed_of(&self, run: usize) -> u64 {
        self.seed.wrapping_add(run as u64)
    }

    /// The options of `vantage study olive` that give these settings.
    pub(super) fn options(&self) -> String {
        fn list<T: ToString>(items: &BTreeSet<T>) -> String {
            items.iter().map(T::to_string).collect::<Vec<_>>().join(",")
        }
        let Self { hypothesis, methods, govs, budgets, runs, seed } = self;
        let tables = match (hypothesis, budgets.is_empty()) {
            (_, true) => "--table 1".to_owned(),
            (true, false) => format!("--table 1,2 --budget {}", list(budgets)),
            (false, false) => format!("--table 2 --budget {}", list(budgets)),
        };
        let planners = if methods.is_empty() {
            String::new()
        } else {
            format!(" --method {} --gov {}", list(methods), list(govs))
        };
        format!("{tables}{planners} --runs {runs} --seed {seed}")
    }
}
