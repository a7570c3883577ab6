//! The order of work, written once for every driver: describe the meshes, find duplicates, score, summarise.

use super::learned::check_learned;
use super::score::Scored;
use super::work::Done;
use super::{Gallery, Outcome, OwnModel, Protocol, Request, Roster, Settings, StudyError, Summary, Task};

/// Conditions that share a search, and how each query has fared under them.
pub(super) struct Search {
    pub conditions: Vec<Settings>,
    /// Places in the roster.
    pub queries: Vec<usize>,
    pub library: Vec<usize>,
    pub scored: Vec<Option<Scored>>,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Describe,
    FindDuplicates,
    Score(usize),
    Summarise,
}

/// Tasks that are independent of each other.
pub struct Stage {
    /// What they do, for a progress bar.
    pub title: &'static str,
    /// What the [`super::Bench`] for them is made from.
    pub gallery: Gallery,
    /// The tasks. The same inputs give the same list, so a task's place can name it in a checkpoint.
    pub tasks: Vec<Task>,
}

/// A study under way. A driver asks for a stage, has its tasks done anywhere and in any order, hands back every
/// outcome, and asks for the next.
///
/// ```no_run
/// # use vantage::study::fusion::*;
/// # fn drive(roster: Roster, files: &mut dyn vantage::formats::Files) -> Result<Vec<Report>, StudyError> {
/// let mut run = Run::new(roster, vec![Request::default()], None)?;
/// while let Some(stage) = run.next_stage()? {
///     let bench = Bench::new(stage.gallery);
///     stage.tasks.into_iter().for_each(|task| run.accept(bench.perform(task, files)));
/// }
/// # Ok(run.reports()) }
/// ```
pub struct Run {
    pub(super) roster: Roster,
    pub(super) requests: Vec<Request>,
    pub(super) own: Option<OwnModel>,
    pub(super) keep_likelihoods: bool,
    pub(super) searches: Vec<Search>,
    /// For each request, each condition's summary once it is made.
    pub(super) summaries: Vec<Vec<Option<Summary>>>,
    /// Each step with a guess at its cost.
    steps: Vec<(Step, f64)>,
    begun: usize,
    /// How many of the current stage's tasks are done, and how many it has.
    tasks: [usize; 2],
}

impl Run {
    /// Plans the work, and refuses what cannot be done before any is. Requests share whatever they have in common.
    ///
    /// # Panics
    /// If there is no request, or if their seeds differ.
    pub fn new(roster: Roster, requests: Vec<Request>, own: Option<OwnModel>) -> Result<Self, StudyError> {
        assert!(
            requests.iter().all(|request| request.settings.seed == requests[0].settings.seed),
            "a run has one seed"
        );
        let (mut searches, mut summaries) = (Vec::<Search>::new(), Vec::new());
        for &Request { experiment, settings: base } in &requests {
            if base.learned && experiment.is_about_descriptors() {
                return Err(StudyError::NotForLearned);
            }
            let conditions = experiment.conditions(base);
            summaries.push(vec![None; conditions.len()]);
            for settings in [base].into_iter().chain(conditions.iter().map(|condition| condition.settings)) {
                settings.check()?;
                if settings.own_model && own.is_none() {
                    return Err(StudyError::NoOwnModel);
                }
                match searches.iter_mut().find(|search| search.conditions[0].shares_search_with(settings)) {
                    Some(search) if search.conditions.contains(&settings) => {}
                    Some(search) => search.conditions.push(settings),
                    None => {
                        let (queries, library, scored) = Default::default();
                        searches.push(Search { conditions: vec![settings], queries, library, scored });
                    }
                }
            }
        }
        let (steps, keep_likelihoods) = (Vec::new(), false);
        let mut run =
            Self { roster, requests, own, keep_likelihoods, searches, summaries, steps, begun: 0, tasks: [0, 1] };
        run.divide()?;

        let undescribed = run.undescribed().iter().any(|captures| !captures.is_empty());
        if undescribed && !run.roster.has_meshes {
            return Err(StudyError::NeedsMeshes);
        }
        let mut steps = Vec::from_iter(undescribed.then_some(Step::Describe));
        steps.extend(run.leaves_out_duplicates().then_some(Step::FindDuplicates));
        steps.extend((0..run.searches.len()).map(Step::Score).chain([Step::Summarise]));
        run.steps = steps.into_iter().map(|step| (step, run.cost(step))).collect();
        // Meshes that turn out to be unreadable will not be asked of the model.
        if !undescribed {
            run.check_own_model()?;
        }
        Ok(run)
    }

    /// Makes the run match every view under the first request's settings, for [`Self::likelihoods_npz`].
    pub fn keeping_likelihoods(self) -> Self {
        Self { keep_likelihoods: true, ..self }
    }

    /// Makes the run stop once it has what [`Self::descriptors_npz`] needs. It then gives no reports.
    pub fn only_describing(mut self) -> Self {
        self.steps.retain(|(step, _)| matches!(step, Step::Describe));
        self
    }

    /// The next stage, once every outcome of the last is accepted. `None` when the reports are ready.
    pub fn next_stage(&mut self) -> Result<Option<Stage>, StudyError> {
        assert!(self.begun == 0 || self.tasks[0] == self.tasks[1], "a stage ends before the next begins");
        if matches!(self.step(), Some(Step::Describe)) {
            self.roster.skipped.sort();
            let unreadable = |path: &String| self.roster.skipped.binary_search_by(|it| it.path.cmp(path)).is_ok();
            self.roster.subjects.retain(|subject| !unreadable(&subject.member.path));
            self.divide()?;
            self.check_own_model()?;
        }
        let Some(&(step, _)) = self.steps.get(self.begun) else { return Ok(None) };
        let stage = self.stage(step);
        (self.begun, self.tasks) = (self.begun + 1, [0, stage.tasks.len()]);
        Ok(Some(stage))
    }

    /// Takes the outcome of one task of the current stage.
    pub fn accept(&mut self, outcome: Outcome) {
        self.tasks[0] += 1;
        match outcome.0 {
            Done::Described(objects) => objects.into_iter().for_each(|(object, result)| match result {
                Ok(descriptions) => self.roster.subjects[object].descriptions.extend(descriptions),
                Err(skipped) => self.roster.skipped.push(skipped),
            }),
            Done::Duplicates(objects) => {
                objects
                    .into_iter()
                    .for_each(|(object, found)| self.roster.subjects[object as usize].duplicates = found);
            }
            Done::Scored(batch) => {
                let Some(Step::Score(search)) = self.step() else { panic!("an outcome belongs to the current stage") };
                for scored in batch {
                    let object = scored.object as usize;
                    self.searches[search].scored[object] = Some(scored);
                }
            }
            Done::Summarised { place: [request, condition], summary } => {
                self.summaries[request][condition] = Some(summary);
            }
        }
    }

    /// About how much of the whole run is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let cost = |steps: &[(Step, f64)]| steps.iter().map(|step| step.1).sum::<f64>();
        let current = self.steps[..self.begun].last().map_or(0.0, |step| step.1);
        let still_to_do = current * (1.0 - self.tasks[0] as f64 / self.tasks[1] as f64);
        (cost(&self.steps[..self.begun]) - still_to_do) / cost(&self.steps)
    }

    /// The meshes that have been skipped so far.
    pub fn skipped(&self) -> &[crate::formats::Skipped] {
        &self.roster.skipped
    }

    fn step(&self) -> Option<Step> {
        self.steps[..self.begun].last().map(|step| step.0)
    }

    pub(super) fn leaves_out_duplicates(&self) -> bool {
        self.requests.iter().any(|request| request.settings.protocol == Protocol::LooDistinct)
    }

    fn divide(&mut self) -> Result<(), StudyError> {
        for search in &mut self.searches {
            let settings = search.conditions[0];
            (search.queries, search.library) = self.roster.divide(settings)?;
            if settings.learned {
                let labels = self.roster.labels();
                let queries: Vec<_> = search.queries.iter().map(|&object| labels[object]).collect();
                check_learned(settings, &self.roster.classes().0, &queries)?;
            }
            search.scored = vec![None; search.queries.len()];
        }
        Ok(())
    }

    fn check_own_model(&self) -> Result<(), StudyError> {
        let Some(own) = &self.own else { return Ok(()) };
        let (labels, classes) = (self.roster.labels(), self.roster.classes().0);
        self.searches.iter().filter(|search| search.conditions[0].own_model).try_for_each(|search| {
            let library = search.library.iter().filter(|_| own.has_descriptors());
            let needed: std::collections::BTreeSet<_> = search.queries.iter().chain(library).collect();
            let needed: Vec<_> = needed.into_iter().map(|&object| labels[object]).collect();
            own.check(&needed, &classes, search.conditions[0].setup.ring.size)
        })
    }
}
