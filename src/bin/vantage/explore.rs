//! `vantage explore`

use crate::arguments::{one_of, within};
use crate::capture::{CaptureArguments, Picked};
use crate::models::shipped_network;
use crate::object::ObjectArguments;
use crate::output::Output;
use crate::progress::during;
use anyhow::{Result, ensure};
use serde::Serialize;
use vantage::detection::{Gov, Network};
use vantage::formats::FrameView;
use vantage::geometry::{ViewSphere, Viewpoint};
use vantage::planning::{Criterion, DEFAULT_BUDGET, MAX_BUDGET, Method, Recording, Rig, Simulator, Weights};

#[derive(clap::Args)]
pub struct PlannerArguments {
    /// How many views to keep
    #[arg(long, value_name = "K", default_value_t = DEFAULT_BUDGET, value_parser = within(1..=MAX_BUDGET))]
    pub budget: usize,
    /// A view's goodness: informativeness alone, or averaged with a detector's inconsistency
    #[arg(long, default_value_t, value_parser = one_of::<Gov>())]
    gov: Gov,
    /// Weights of silhouette, depth, curvature and colour in s1
    #[arg(long, value_name = "S,D,K,C", default_value = "1,1,1,1", value_delimiter = ',', value_parser = within(0.0_f32..=1000.0))]
    weights: Vec<f32>,
    /// Decides the planner's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl PlannerArguments {
    pub fn criterion(&self) -> Result<Criterion> {
        let weights = Weights(self.weights.as_slice().try_into().unwrap_or_default());
        ensure!(weights.0.iter().any(|&weight| weight > 0.0), "--weights takes four numbers, at least one above zero");
        Ok(Criterion { weights, gov: self.gov })
    }
}

/// Choose the views of an object that are worth keeping
#[derive(clap::Args)]
pub struct Explore {
    #[command(flatten)]
    object: ObjectArguments,
    /// The planner
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Method>())]
    method: Method,
    #[command(flatten)]
    planner: PlannerArguments,
    #[command(flatten)]
    capture: CaptureArguments,
}

#[derive(Serialize)]
struct KeptView {
    #[serde(flatten)]
    viewpoint: Viewpoint,
    gov: f32,
    /// The file, for a view of a capture.
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<String>,
}

#[derive(Serialize)]
struct Outcome {
    views: Vec<KeptView>,
    captures: usize,
    travel: f32,
}

impl Explore {
    pub fn run(self, output: Output) -> Result<()> {
        let (criterion, network) = (self.planner.criterion()?, shipped_network()?);
        let outcome = match self.capture.follow(&self.object)? {
            Some(picked) => self.among_frames(&picked, criterion, &network),
            None => self.around_mesh(criterion, &network)?,
        };
        output.print(&outcome, &outcome.text())
    }

    fn around_mesh(&self, criterion: Criterion, network: &Network) -> Result<Outcome> {
        let object = self.object.load()?;
        if !object.is_coloured() {
            eprintln!("note: this mesh has no colours, or only one, so colour entropy measures only shading");
        }
        let mut simulator = Simulator::alone(object);
        let mut rigs = [simulator.rig(criterion, Some(network))];
        let PlannerArguments { budget, seed, .. } = self.planner;
        let plan = during("Planning", || self.method.plan(&ViewSphere::default(), &mut rigs, budget, seed)).remove(0);

        let kept = |&view: &usize| KeptView {
            viewpoint: ViewSphere::viewpoint(view),
            gov: rigs[0].goodness(view),
            frame: None,
        };
        Ok(Outcome {
            views: plan.views.iter().map(kept).collect(),
            captures: plan.captures.len(),
            travel: plan.travel(),
        })
    }

    fn among_frames(&self, picked: &Picked, criterion: Criterion, network: &Network) -> Outcome {
        let (capture, views) = (&picked.capture, &picked.object.views);
        picked.report();
        if views.iter().any(|view| view.view.frame.colour.is_none()) {
            eprintln!("note: these frames have no colour, so colour entropy is 0");
        }
        let is_posed = capture.is_posed;
        if !is_posed {
            eprintln!(
                "note: without poses no planner can run, so frames are ranked by goodness, and azimuths are unknown"
            );
        }
        let mut rig = Recording {
            views: views.iter().map(|view| &view.view).collect(),
            is_posed,
            criterion,
            network: Some(network),
        };
        let plan = during("Planning", || rig.plan(self.method, self.planner.budget, self.planner.seed));
        let travel =
            Viewpoint::travel(plan.captures.iter().filter(|_| is_posed).map(|&view| views[view].view.viewpoint));
        let kept = |&place: &usize| {
            let FrameView { pick, view } = &views[place];
            KeptView {
                viewpoint: view.viewpoint,
                gov: rig.goodness(place),
                frame: Some(capture.names()[pick.frame].into()),
            }
        };
        Outcome { views: plan.views.iter().map(kept).collect(), captures: plan.captures.len(), travel }
    }
}

impl Outcome {
    fn text(&self) -> String {
        let mut lines = vec!["azimuth  elevation  goodness".to_owned()];
        lines.extend(self.views.iter().map(|KeptView { viewpoint, gov, frame }| {
            let frame = frame.as_ref().map(|name| format!("  {name}")).unwrap_or_default();
            format!("{:6.0}°  {:8.0}°  {gov:8.3}{frame}", viewpoint.azimuth.degrees(), viewpoint.elevation)
        }));
        lines.push(format!("\n{} captures and {:.0}° of travel", self.captures, self.travel));
        lines.join("\n")
    }
}
