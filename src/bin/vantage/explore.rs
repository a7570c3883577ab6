//! `vantage explore`

use crate::input::{ObjectArguments, within};
use crate::output::Output;
use anyhow::{Result, ensure};
use serde::Serialize;
use vantage::geometry::{ViewSphere, Viewpoint};
use vantage::planning::{Analysis, DEFAULT_BUDGET, Exploration, MAX_BUDGET, Step, Weights, capture, olive};

/// Choose the views of an object that are worth keeping
#[derive(clap::Args)]
pub struct Explore {
    #[command(flatten)]
    object: ObjectArguments,
    /// How many views to keep
    #[arg(long, value_name = "K", default_value_t = DEFAULT_BUDGET, value_parser = within(1..=MAX_BUDGET))]
    budget: usize,
    /// The planner
    #[arg(long, default_value = "olive", value_parser = ["olive"])]
    method: String,
    /// Weights of silhouette, depth, curvature and colour in a view's goodness
    #[arg(long, value_name = "S,D,K,C", default_value = "1,1,1,1", value_delimiter = ',', value_parser = within(0.0_f32..=1000.0))]
    weights: Vec<f32>,
    /// Decides the first view
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize)]
struct KeptView {
    #[serde(flatten)]
    viewpoint: Viewpoint,
    gov: f32,
}

#[derive(Serialize)]
struct Plan {
    views: Vec<KeptView>,
    captures: usize,
    travel: f32,
}

impl Explore {
    pub fn run(self, output: Output) -> Result<()> {
        let weights = Weights(self.weights.try_into().unwrap_or_default());
        ensure!(weights.0.iter().any(|&weight| weight > 0.0), "--weights takes four numbers, at least one above zero");
        let object = self.object.load()?;
        let goodness = |view| Analysis::new(capture(&object, ViewSphere::viewpoint(view))).measures.goodness(weights);
        let exploration = Exploration::after(&olive(&ViewSphere::default(), self.budget, self.seed, goodness));

        let kept = |step: &Step| KeptView { viewpoint: ViewSphere::viewpoint(step.view), gov: step.goodness };
        let views = exploration.kept.iter().map(kept).collect();
        let plan = Plan { views, captures: exploration.captures.len(), travel: exploration.travel() };
        output.print(&plan, &plan.text())
    }
}

impl Plan {
    fn text(&self) -> String {
        let mut lines = vec!["azimuth  elevation  goodness".to_owned()];
        lines.extend(self.views.iter().map(|KeptView { viewpoint, gov }| {
            format!("{:6}°  {:8}°  {gov:8.3}", viewpoint.azimuth.degrees(), viewpoint.elevation)
        }));
        lines.push(format!("\n{} captures and {:.0}° of travel", self.captures, self.travel));
        lines.join("\n")
    }
}
