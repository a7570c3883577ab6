//! `vantage classify`

use crate::input::{ObjectArguments, one_of, within};
use crate::library::load_library;
use crate::output::Output;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use vantage::descriptor::Model;
use vantage::fusion::{DEFAULT_SIGMA, Scheme};
use vantage::geometry::Viewpoint;
use vantage::planning::Policy;
use vantage::recognition::{DEFAULT_VIEWS, Recogniser, Settings};

/// Name an object's class from depth views around it
#[derive(clap::Args)]
pub struct Classify {
    #[command(flatten)]
    object: ObjectArguments,
    /// How many views to take [default: 6]
    #[arg(long, value_name = "K")]
    views: Option<usize>,
    /// The descriptor [default: the library's]
    #[arg(long, ignore_case = true, value_parser = one_of::<Model>())]
    model: Option<Model>,
    /// How the views are fused
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Scheme>())]
    scheme: Scheme,
    /// How the views are chosen
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Policy>())]
    policy: Policy,
    /// Degrees of odometry error that HMM-dep allows for
    #[arg(long, default_value_t = DEFAULT_SIGMA, value_parser = within(0.1_f32..=360.0))]
    sigma: f32,
    /// Degrees of error in each simulated move, as a standard deviation
    #[arg(long, default_value_t = 0.0, value_parser = within(0.0_f32..=360.0))]
    odometry_noise: f32,
    /// A file from `vantage library build` [default: ModelNet10's training split]
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
    /// Decides the views and the odometry errors
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize)]
struct Verdict<'a> {
    class: &'a str,
    probabilities: BTreeMap<&'a str, f32>,
    views: Vec<Viewpoint>,
}

impl Classify {
    pub fn run(self, output: Output) -> Result<()> {
        let object = self.object.load()?;
        let library = load_library(self.library.as_deref())?;
        let (ring, held) = (library.setup.ring, library.setup.descriptor.model());
        let model = self.model.unwrap_or(held);
        ensure!(
            model == held,
            "the library holds {held} descriptors; make one with `vantage library build --model {model}` and pass it as --library"
        );
        let count = self.views.unwrap_or(DEFAULT_VIEWS.min(ring.size));
        ensure!((1..=ring.size).contains(&count), "--views must be from 1 to {}, the size of the ring", ring.size);

        let recogniser = Recogniser::new(library);
        let Self { policy, scheme, sigma, odometry_noise, seed, .. } = self;
        let settings = Settings { policy, scheme, sigma, odometry_noise, seed };
        let sightings: Vec<_> =
            settings.places(ring, count).into_iter().map(|place| recogniser.look(&object, place)).collect();
        let fused =
            settings.fuse(&sightings).context("no view sees the object, which is too thin; try more --views")?;

        let classes = &recogniser.library().classes;
        let verdict = Verdict {
            class: &classes[fused.class],
            probabilities: classes.iter().map(String::as_str).zip(fused.shares()).collect(),
            views: sightings.iter().map(|sighting| sighting.viewpoint).collect(),
        };
        output.print(&verdict, &verdict.text(scheme))
    }
}

impl Verdict<'_> {
    fn text(&self, scheme: Scheme) -> String {
        let azimuths: Vec<_> = self.views.iter().map(|view| format!("{}°", view.azimuth.degrees())).collect();
        let mut ranked: Vec<_> = self.probabilities.iter().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(a.1));
        let mut lines = vec![
            self.class.to_owned(),
            format!(
                "\n{} from {}. Shares rank the classes; they are not confidence.",
                scheme.label(),
                azimuths.join(", ")
            ),
        ];
        lines.extend(ranked.into_iter().map(|(class, share)| format!("  {share:.3}  {class}")));
        lines.join("\n")
    }
}
