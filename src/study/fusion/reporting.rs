//! From what a run has gathered to its reports.

use super::run::Search;
use super::score::Scored;
use super::summary::Tally;
use super::{Duplicates, Experiment, Mistake, Protocol, Report, Request, Run, Settings, Summary, cells};
use crate::study::Provenance;

impl Search {
    /// The queries scored so far, by their places in the roster.
    fn done(&self) -> impl Iterator<Item = (usize, &Scored)> {
        self.queries.iter().zip(&self.scored).filter_map(|(&object, scored)| Some((object, scored.as_ref()?)))
    }

    /// Each cell's mistakes under one of the conditions, with the objects numbered as [`Self::done`] lists them.
    fn mistakes(&self, settings: Settings) -> Vec<Vec<Mistake>> {
        let condition = self.conditions.iter().position(|&other| other == settings).expect("it is one of them");
        let mut all = vec![Vec::new(); cells().count()];
        for (object, (_, scored)) in (0..).zip(self.done()) {
            for &(cell, mistake) in &scored.mistakes[condition] {
                all[usize::from(cell)].push(Mistake { object, ..mistake });
            }
        }
        all
    }
}

impl Run {
    /// After the last stage: a report for each request.
    pub fn reports(&self) -> Vec<Report> {
        let finished = |summary: &Option<Summary>| summary.clone().expect("the last stage is done");
        let requests = self.requests.iter().zip(&self.summaries);
        requests.map(|(&request, summaries)| self.report(request, summaries.iter().map(finished).collect())).collect()
    }

    /// Table 2 under the first request's settings on the objects scored so far, without intervals.
    pub fn partial_report(&self) -> Option<Report> {
        self.searches[0].done().next()?;
        let request = Request { experiment: Experiment::Schemes, ..self.requests[0] };
        Some(self.report(request, self.tallies(request).into_iter().map(|tally| tally.summarise(0)).collect()))
    }

    fn search_of(&self, settings: Settings) -> &Search {
        self.searches.iter().find(|search| search.conditions.contains(&settings)).expect("every condition is planned")
    }

    pub(super) fn tallies(&self, Request { experiment, settings: base }: Request) -> Vec<Tally> {
        let (names, classes) = self.roster.classes();
        let mistakes = |settings| self.search_of(settings).mistakes(settings);
        let tallies = experiment.conditions(base).into_iter().map(|condition| Tally {
            class_count: names.len(),
            classes: self.search_of(base).done().map(|(object, _)| classes[object]).collect(),
            mistakes: mistakes(condition.settings),
            reference: (condition.settings != base).then(|| mistakes(base)),
            keep_mistakes: experiment.keeps_mistakes(),
            condition,
        });
        tallies.collect()
    }

    pub(super) fn provenance(&self, Request { experiment, settings }: Request) -> Provenance {
        let mut command = format!("vantage study fusion DIR --experiment {experiment} {}", settings.flags());
        let mut data = self.roster.description();
        command.extend(self.roster.up.map(|up| format!(" --up {up}")));
        if let Some(own) = self.own.as_ref().filter(|_| experiment == Experiment::Own) {
            command += " --own FILE";
            data += &format!("; own model {}", own.name);
        }
        Provenance::new(command, data)
    }

    fn report(&self, request: Request, summaries: Vec<Summary>) -> Report {
        let (search, labels, (names, classes)) =
            (self.search_of(request.settings), self.roster.labels(), self.roster.classes());
        let queries = search.done().filter(|_| request.experiment.keeps_mistakes());
        let with_duplicate = |counts: &dyn Fn(usize, usize) -> bool| {
            let subjects = self.roster.subjects.iter().enumerate();
            subjects.filter(|(object, it)| it.duplicates.iter().any(|&other| counts(*object, other as usize))).count()
        };
        let duplicates = (request.settings.protocol == Protocol::LooDistinct).then(|| Duplicates {
            objects: with_duplicate(&|_, _| true),
            across_classes: with_duplicate(&|object, other| classes[object] != classes[other]),
        });
        Report {
            format: Report::FORMAT,
            request,
            provenance: self.provenance(request),
            classes: names,
            objects: search.done().count(),
            library_objects: search.library.len(),
            queries: queries.map(|(object, _)| (labels[object].to_string(), classes[object])).collect(),
            skipped: self.roster.skipped.clone(),
            duplicates,
            summaries,
        }
    }
}
