//! The two studies' settings, and the person's own runs of them.

use super::FileMark;
use super::form::{Form, by_name};
use crate::descriptor::{Descriptor, Model, Wavelet, WaveletMoments};
use crate::fusion::Scheme;
use crate::geometry::UpAxis;
use crate::observation::Setup;
use crate::sensor::Disturbance;
use crate::study::fusion::{self, Experiment, MAX_VIEWS, Measure, Protocol};
use crate::study::olive::{self, BuiltinSet};
use std::collections::BTreeSet;

by_name!(BuiltinSet, Experiment, Measure, Model, Protocol, Wavelet);

/// What the person has computed. A run takes too long to repeat on every visit, so its reports count as files.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Runs {
    /// The name of the person's collection, which is too large to keep.
    pub collection: Option<String>,
    /// Its up axis, if the person has chosen one.
    pub up: Option<UpAxis>,
    /// Each report's JSON.
    pub reports: Vec<FileMark>,
}

impl Runs {
    fn visit(&mut self, form: &mut Form) {
        let Self { collection, up, reports } = self;
        form.field("collection", collection);
        form.field("up", up);
        form.files("report", reports);
    }
}

/// What the confusion matrix shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MatrixState {
    /// One of [`Scheme::PAPER`].
    pub scheme: Scheme,
    /// How many views it fuses.
    pub views: usize,
    /// The true class and the given one of the cell whose objects are listed, counted from 0.
    pub cell: Option<[usize; 2]>,
}

impl Default for MatrixState {
    fn default() -> Self {
        Self { scheme: Scheme::HmmDep, views: MAX_VIEWS, cell: None }
    }
}

/// `#/studies/fusion`.
#[derive(Debug, Clone, PartialEq)]
pub struct FusionState {
    /// The assumptions of the next run.
    pub settings: fusion::Settings,
    /// Whether a run takes in every experiment.
    pub everything: bool,
    /// What the figures show.
    pub measure: Measure,
    /// The experiments that sections show in place of their first.
    pub shown: Vec<Experiment>,
    /// The confusion matrix.
    pub matrix: MatrixState,
    /// The person's own runs.
    pub runs: Runs,
}

impl Default for FusionState {
    fn default() -> Self {
        Self {
            settings: fusion::Settings::default(),
            everything: false,
            measure: Measure::Recall,
            shown: Vec::new(),
            matrix: MatrixState::default(),
            runs: Runs::default(),
        }
    }
}

impl FusionState {
    pub(super) fn visit(&mut self, form: &mut Form) {
        let fusion::Settings {
            protocol,
            setup: Setup { ring, descriptor },
            own_model: _,
            learned: _,
            disturbance: Disturbance { noise, occlusion, tilt },
            noisy_library,
            policy,
            sigma,
            odometry_noise,
            turning,
            runs,
            seed,
        } = &mut self.settings;
        form.seed(seed);
        form.field("protocol", protocol);
        form.field("policy", policy);
        form.within("runs", runs, 1..=100);
        form.within("sigma", sigma, 0.1..=360.0);
        form.within("odometry-noise", odometry_noise, 0.0..=360.0);
        form.within("turning", turning, 0.0..=100.0);
        form.within("noise", noise, 0.0..=10.0);
        form.field("noisy-library", noisy_library);
        form.within("occlusion", occlusion, 0.0..=95.0);
        form.within("tilt", tilt, -90.0..=90.0);
        form.within("ring", &mut ring.size, MAX_VIEWS..=Setup::MAX_VIEWPOINTS);
        form.within("pitch", &mut ring.pitch, -90.0..=90.0);
        visit_descriptor(descriptor, form);
        form.field("everything", &mut self.everything);
        form.field("measure", &mut self.measure);
        form.field("show", &mut self.shown);
        form.checked("matrix-scheme", &mut self.matrix.scheme, |scheme| Scheme::PAPER.contains(scheme));
        form.within("matrix-views", &mut self.matrix.views, 1..=MAX_VIEWS);
        form.field("matrix-cell", &mut self.matrix.cell);
        self.runs.visit(form);
    }
}

fn visit_descriptor(descriptor: &mut Descriptor, form: &mut Form) {
    let mut model = descriptor.model();
    form.field("model", &mut model);
    if model != descriptor.model() {
        *descriptor = model.descriptor();
    }
    if let Descriptor::Wavelet(WaveletMoments { wavelet, levels }) = descriptor {
        form.field("wavelet", wavelet);
        form.within("levels", levels, 1..=WaveletMoments::MAX_LEVELS);
    }
}

/// `#/studies/olive`.
#[derive(Debug, Clone, PartialEq)]
pub struct OliveState {
    /// What the next run computes.
    pub settings: olive::Settings,
    /// Its parts, unless there is a collection.
    pub parts: BuiltinSet,
    /// The views of the person's own planner.
    pub plan: Option<FileMark>,
    /// The person's own run.
    pub runs: Runs,
}

impl Default for OliveState {
    fn default() -> Self {
        let settings = olive::Settings { runs: 1, ..olive::Settings::default() };
        Self { settings, parts: BuiltinSet::Parts, plan: None, runs: Runs::default() }
    }
}

impl OliveState {
    pub(super) fn visit(&mut self, form: &mut Form) {
        fn any<T>(set: &BTreeSet<T>) -> bool {
            !set.is_empty()
        }
        let olive::Settings { hypothesis, methods, govs, budgets, runs, seed } = &mut self.settings;
        form.seed(seed);
        form.field("parts", &mut self.parts);
        form.checked("method", methods, any);
        form.checked("gov", govs, any);
        form.checked("budget", budgets, |all| any(all) && all.iter().all(|one| olive::paper::BUDGETS.contains(one)));
        form.field("hypothesis", hypothesis);
        form.within("runs", runs, 1..=100);
        form.field("plan", &mut self.plan);
        self.runs.visit(form);
    }
}
