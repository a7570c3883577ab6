//! The order of work, written once for every driver: plan and describe the queries, then augment and score run by run.

use super::survey::Choice;
use super::work::{Attempt, Done, Work};
use super::{Arm, Cell, Outcome, OwnPlan, PartSet, Planner, Report, Settings, StudyError, Task};
use crate::detection::{Examples, Query};
use crate::geometry::ViewSphere;
use crate::planning::Method;
use crate::study::Provenance;
use crate::study::statistics::mean;
use std::collections::{BTreeMap, BTreeSet};

/// Tasks that are independent of each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stage {
    /// What they do, for a progress bar.
    pub title: &'static str,
    /// How many there are. [`Run::task`] makes each when a worker is free, since some are megabytes long.
    pub tasks: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Step {
    Plan,
    Query,
    /// With the run's seed.
    Augment(u64),
    Score(u64),
}

impl Step {
    /// A guess at its share of the time.
    fn cost(self) -> f64 {
        match self {
            Self::Plan | Self::Augment(_) => 5.0,
            Self::Query | Self::Score(_) => 1.0,
        }
    }
}

/// A study under way. A driver asks for a stage, has its tasks done anywhere and in any order, hands back every
/// outcome, and asks for the next.
///
/// ```no_run
/// # use vantage::study::olive::*;
/// # fn drive(studio: vantage::detection::Studio) -> Result<Report, StudyError> {
/// let set = PartSet::builtin(BuiltinSet::Parts);
/// let mut run = Run::new(&set, Settings::default(), None)?;
/// let bench = Bench::new(studio, set);
/// while let Some(stage) = run.next_stage() {
///     (0..stage.tasks).for_each(|index| run.accept(bench.perform(run.task(index))));
/// }
/// # Ok(run.report()) }
/// ```
#[derive(Debug)]
pub struct Run {
    /// All of the report but its cells.
    heading: Report,
    arms: Vec<Arm>,
    steps: Vec<Step>,
    begun: usize,
    /// How many of the current stage's tasks are done, and how many it has.
    tasks: [usize; 2],
    choices: BTreeMap<(Attempt, usize), Choice>,
    queries: Vec<Vec<Query>>,
    /// Those of the current run, by part and view.
    examples: BTreeMap<(usize, usize), Examples>,
    precisions: BTreeMap<Attempt, Vec<f64>>,
}

impl Run {
    /// Plans the work, and refuses what cannot be done before any is. `own` is scored at each budget for which it
    /// has enough views.
    pub fn new(set: &PartSet, settings: Settings, own: Option<&OwnPlan>) -> Result<Self, StudyError> {
        settings.check(set.parts.len())?;
        let up = set.up.map(|up| format!(" --up {up}")).unwrap_or_default();
        let command =
            format!("vantage study olive DIR {}{up}{}", settings.options(), own.map_or("", |_| " --plan FILE"));
        let seeds = (0..settings.runs).map(|run| settings.seed_of(run));
        let steps = [Step::Plan, Step::Query]
            .into_iter()
            .chain(seeds.flat_map(|seed| [Step::Augment(seed), Step::Score(seed)]));
        let (choices, examples, precisions) = Default::default();
        let mut run = Self {
            arms: settings.arms(),
            steps: steps.collect(),
            begun: 0,
            tasks: [0, 0],
            choices,
            queries: vec![Vec::new(); set.parts.len()],
            examples,
            precisions,
            heading: Report {
                format: Report::FORMAT,
                settings,
                provenance: Provenance::new(command, set.name.clone()),
                parts: set.parts.iter().map(|part| part.name.clone()).collect(),
                enlarged: set.enlarged.clone(),
                skipped: set.skipped.clone(),
                cells: Vec::new(),
            },
        };
        own.map(|own| run.enter(own)).transpose()?;
        if run.arms.is_empty() { Err(StudyError::NothingToDo) } else { Ok(run) }
    }

    fn enter(&mut self, own: &OwnPlan) -> Result<(), StudyError> {
        let (sphere, seeds, before) = (ViewSphere::default(), self.seeds(), self.arms.len());
        for &views in &self.heading.settings.budgets {
            let choices = self.heading.parts.iter().map(|part| own.choice(&sphere, part, views));
            let Some(choices) = choices.collect::<Result<Option<Vec<_>>, _>>()? else { break };
            let arm = Arm { planner: Planner::Own, views };
            self.arms.push(arm);
            for &seed in &seeds {
                self.choices.extend((0..).map(|part| ((arm, seed), part)).zip(choices.iter().cloned()));
            }
        }
        let too_short =
            || StudyError::OwnPlan("it has fewer views than any budget; add views or lower the budget".into());
        if self.arms.len() > before { Ok(()) } else { Err(too_short()) }
    }

    fn seeds(&self) -> Vec<u64> {
        (0..self.heading.settings.runs).map(|run| self.heading.settings.seed_of(run)).collect()
    }

    fn parts(&self) -> usize {
        self.heading.parts.len()
    }

    /// The next stage, once every outcome of the last is accepted. `None` when the report is ready.
    pub fn next_stage(&mut self) -> Option<Stage> {
        assert!(self.tasks[0] == self.tasks[1], "a stage ends before the next begins");
        let step = *self.steps.get(self.begun)?;
        if !matches!(step, Step::Score(_)) {
            self.examples.clear();
        }
        let (title, tasks) = match step {
            Step::Plan => ("Planning", self.heading.settings.runs + self.parts()),
            Step::Query => ("Making query scenes", self.parts()),
            Step::Augment(_) => ("Making training scenes", self.parts()),
            Step::Score(_) => ("Training and scoring", self.arms.len()),
        };
        (self.begun, self.tasks) = (self.begun + 1, [0, tasks]);
        Some(Stage { title, tasks })
    }

    /// One task of the current stage.
    pub fn task(&self, index: usize) -> Task {
        let views = |attempt: Attempt, part: usize| self.choices[&(attempt, part)].views.iter().copied();
        Task(match self.steps[self.begun - 1] {
            Step::Plan => self.planning(index),
            Step::Query => Work::Query { part: index },
            Step::Augment(seed) => {
                let kept: BTreeSet<usize> = self.arms.iter().flat_map(|&arm| views((arm, seed), index)).collect();
                Work::Augment { part: index, views: kept.into_iter().collect(), seed }
            }
            Step::Score(seed) => {
                let attempt = (self.arms[index], seed);
                let of_part = |part| views(attempt, part).map(|view| self.examples[&(part, view)].clone()).collect();
                Work::Score {
                    attempt,
                    examples: (0..self.parts()).map(of_part).collect(),
                    queries: self.queries.clone(),
                }
            }
        })
    }

    /// Coverage looks across parts, so it has a task for each run. The other planners share a task for each part.
    fn planning(&self, index: usize) -> Work {
        let seeds = self.seeds();
        let (across_parts, parts, seeds) = match index.checked_sub(seeds.len()) {
            None => (true, 0..self.parts(), &seeds[index..=index]),
            Some(part) => (false, part..part + 1, &seeds[..]),
        };
        let belongs = |arm: &&Arm| {
            arm.planner != Planner::Own && matches!(arm.planner, Planner::Method(Method::Coverage, _)) == across_parts
        };
        let attempts = self.arms.iter().filter(belongs).flat_map(|&arm| seeds.iter().map(move |&seed| (arm, seed)));
        Work::Plan { parts, attempts: attempts.collect() }
    }

    /// Takes the outcome of one task of the current stage.
    pub fn accept(&mut self, outcome: Outcome) {
        self.tasks[0] += 1;
        match outcome.0 {
            Done::Planned(choices) => self.choices.extend(choices),
            Done::Queried { part, queries } => self.queries[part] = queries,
            Done::Augmented(examples) => self.examples.extend(examples),
            Done::Scored { attempt, precisions } => _ = self.precisions.insert(attempt, precisions),
        }
    }

    /// About how much of the work is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let cost = |steps: &[Step]| steps.iter().map(|step| step.cost()).sum::<f64>();
        let Some((current, finished)) = self.steps[..self.begun].split_last() else { return 0.0 };
        (cost(finished) + current.cost() * self.tasks[0] as f64 / self.tasks[1] as f64) / cost(&self.steps)
    }

    /// The results, once there is no next stage.
    pub fn report(&self) -> Report {
        Report { cells: self.arms.iter().map(|&arm| self.cell(arm)).collect(), ..self.heading.clone() }
    }

    fn cell(&self, arm: Arm) -> Cell {
        let seeds = self.seeds();
        let choice = |seed: u64, part: usize| &self.choices[&((arm, seed), part)];
        let by_part = |of: &dyn Fn(u64, usize) -> Option<f64>| -> Vec<f64> {
            let over_runs = |part| seeds.iter().map(|&seed| of(seed, part)).collect::<Option<Vec<f64>>>();
            (0..self.parts()).filter_map(over_runs).map(|values| mean(&values)).collect()
        };
        Cell {
            arm,
            precisions: by_part(&|seed, part| Some(self.precisions[&(arm, seed)][part])),
            goodness: by_part(&|seed, part| choice(seed, part).goodness.map(f64::from)),
            maps: seeds.iter().map(|&seed| mean(&self.precisions[&(arm, seed)])).collect(),
            captures: mean(&by_part(&|seed, part| Some(choice(seed, part).captures as f64))),
            travel: mean(&by_part(&|seed, part| Some(choice(seed, part).travel.into()))),
            first_plan: (0..self.parts()).map(|part| choice(seeds[0], part).views.clone()).collect(),
        }
    }
}
