//! `vantage classify`

use crate::arguments::{ModelName, model_name, one_of, within};
use crate::capture::CaptureArguments;
use crate::models::load_recogniser;
use crate::object::ObjectArguments;
use crate::output::Output;
use crate::progress::during;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use vantage::fusion::{DEFAULT_SIGMA, Scheme};
use vantage::geometry::{UpAxis, Viewpoint};
use vantage::planning::Policy;
use vantage::recognition::{Profile, Settings, Sighting, UpSource, Verdict, stand_up};

/// Name an object's class from depth views around it
#[derive(clap::Args)]
pub struct Classify {
    #[command(flatten)]
    object: ObjectArguments,
    /// How many views to take, or frames of a capture to fuse [default: 6, or from 3 on as soon as the active policy is 95% sure]
    #[arg(long, value_name = "K")]
    views: Option<usize>,
    /// The learned model, or the paper's with one of its descriptors [default: learned, or the library's]
    #[arg(long, ignore_case = true, value_parser = model_name())]
    model: Option<ModelName>,
    /// How the views are fused [default: bayes, or hmm-dep for the paper's model]
    #[arg(long, ignore_case = true, value_parser = one_of::<Scheme>())]
    scheme: Option<Scheme>,
    /// How the views are chosen [default: active, or random for the paper's model]
    #[arg(long, ignore_case = true, value_parser = one_of::<Policy>())]
    policy: Option<Policy>,
    /// Degrees of odometry error that bayes and HMM-dep allow for
    #[arg(long, value_name = "DEGREES", default_value_t = DEFAULT_SIGMA, value_parser = within(0.1_f32..=360.0))]
    sigma: f32,
    /// Degrees of error in each simulated move, as a standard deviation
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, value_parser = within(0.0_f32..=360.0))]
    odometry_noise: f32,
    /// A file from `vantage library`, `vantage train recogniser` or the page [default: built in, from ModelNet10]
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
    /// Decides the views and the odometry errors
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    capture: CaptureArguments,
}

impl Classify {
    pub fn run(self, output: Output) -> Result<()> {
        let picked = self.capture.follow(&self.object)?;
        let recogniser = load_recogniser(self.model, self.library.as_deref())?;
        let (defaults, &Self { sigma, odometry_noise, seed, .. }) =
            (Settings::default().suiting(recogniser.profile()), &self);
        let (policy, scheme) = (self.policy.unwrap_or(defaults.policy), self.scheme.unwrap_or(defaults.scheme));
        let settings = Settings { policy, scheme, sigma, odometry_noise, seed };
        let (sightings, up) = if let Some(picked) = picked {
            ensure!(self.policy.is_none(), "a capture's frames have been taken already, so leave out --policy");
            (picked.sightings(&recogniser, self.views)?, None)
        } else {
            let (mut file, ring) = (self.object.read()?, recogniser.profile().ring.size);
            // A library of other classes was made with Z up, and what looks like furniture says nothing about them.
            let is_assumed = file.up.is_none() && self.library.is_some();
            file.up = file.up.or(is_assumed.then(UpAxis::default));
            let fits = self.views.is_none_or(|count| (1..=ring).contains(&count));
            ensure!(fits, "--views must be from 1 to {ring}, the size of the ring");
            let (object, up, source) = during("Standing it up", || stand_up(&file));
            let source = if is_assumed { UpSource::Assumed } else { source };
            let sightings =
                during("Taking views", || settings.observe(&recogniser, &object, (&file).into(), self.views));
            (sightings, Some(Up { axis: up.into(), source }))
        };
        let verdict = settings.verdict(recogniser.profile(), &sightings);
        let verdict = verdict.context("no view sees the object, which is too thin; try more --views")?;
        let answer = Answer { up, ..Answer::new(recogniser.profile(), &verdict, &sightings) };
        output.print(&answer, &answer.text(scheme))
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    class: Option<&'a str>,
    probabilities: BTreeMap<&'a str, f32>,
    /// Whether the probabilities can be taken at their word.
    calibrated: bool,
    views: Vec<Viewpoint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    up: Option<Up>,
    #[serde(skip)]
    is_posed: bool,
}

#[derive(Serialize)]
struct Up {
    axis: &'static str,
    source: UpSource,
}

impl<'a> Answer<'a> {
    fn new(profile: &'a Profile, verdict: &Verdict, sightings: &[Sighting]) -> Self {
        let names = profile.classes.iter().map(String::as_str);
        Self {
            class: verdict.class().map(|class| profile.classes[class].as_str()),
            probabilities: names.zip(verdict.shares.iter().copied()).collect(),
            calibrated: verdict.confidence().is_some(),
            views: sightings.iter().map(|sighting| sighting.viewpoint).collect(),
            up: None,
            is_posed: sightings.iter().all(|sighting| sighting.is_posed),
        }
    }

    fn text(&self, scheme: Scheme) -> String {
        let azimuths: Vec<_> = self.views.iter().map(|view| format!("{:.0}°", view.azimuth.degrees())).collect();
        let from = match (self.is_posed, azimuths.len()) {
            (true, _) => azimuths.join(", "),
            (false, 1) => "one frame".to_owned(),
            (false, frames) => format!("{frames} independent frames"),
        };
        let up = match &self.up {
            Some(Up { axis, source: UpSource::Found }) => format!(" Found {axis} to be up; --up overrides that."),
            Some(Up { axis, source: UpSource::Assumed }) => format!(" Took {axis} for up; --up overrides that."),
            _ => String::new(),
        };
        let meaning = match (self.class, self.calibrated) {
            (None, _) => "It is none of the classes. These are the nearest:",
            (_, true) => "Probabilities, calibrated on held-out objects:",
            (_, false) => "Shares rank the classes; they are not confidence:",
        };
        let mut lines = vec![
            self.class.unwrap_or("unknown").to_owned(),
            format!("\n{} from {from}.{up}\n{meaning}", scheme.label()),
        ];
        let mut ranked: Vec<_> = self.probabilities.iter().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(a.1));
        lines.extend(ranked.into_iter().map(|(class, share)| format!("  {share:.3}  {class}")));
        lines.join("\n")
    }
}
