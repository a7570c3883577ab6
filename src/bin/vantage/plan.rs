//! `vantage plan`

use crate::arguments::{listed, one_of, within};
use crate::disk::{check_destination, write_file};
use crate::explore::PlannerArguments;
use crate::models::shipped_network;
use crate::object::load_mesh;
use crate::output::Output;
use crate::progress::during;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use vantage::geometry::{Intrinsics, Unit, UpAxis};
use vantage::planning::Method;
use vantage::planning::robot::{Cell, Itinerary, Job, Workpiece};

/// Plan camera poses for a robot: in metres, within its reach, above the table and in a short order
#[derive(clap::Args)]
pub struct Plan {
    /// Meshes or built-in objects. Several are planned together, so that their views tell them apart
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Metres from the camera to the middle of the part
    #[arg(long, value_name = "METRES", value_parser = within(0.001_f32..=10_000.0))]
    distance: f32,
    /// The camera's size, focal length and centre, in pixels
    #[arg(long, value_name = "W,H,F,CX,CY", default_value = "640,480,525,319.5,239.5", value_parser = numbers::<5>)]
    intrinsics: [f32; 5],
    /// The degrees above the horizon that the camera reaches
    #[arg(long, value_name = "FROM,TO", default_value = "0,90", allow_hyphen_values = true, value_parser = numbers::<2>)]
    elevation: [f32; 2],
    /// The azimuths that it reaches, anticlockwise from +X
    #[arg(long, value_name = "FROM,TO", default_value = "0,360", allow_hyphen_values = true, value_parser = numbers::<2>)]
    azimuth: [f32; 2],
    /// The files' unit of length. glTF files and built-in objects are always in metres
    #[arg(long, ignore_case = true, value_parser = one_of::<Unit>())]
    unit: Option<Unit>,
    /// The axis that points up in the files [default: y for glTF, else z]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, ignore_case = true, value_parser = one_of::<UpAxis>())]
    up: Option<UpAxis>,
    /// The planner
    #[arg(long, default_value_t = Method::Coverage, ignore_case = true, value_parser = one_of::<Method>())]
    method: Method,
    #[command(flatten)]
    planner: PlannerArguments,
    /// Also write a zip of the plan with each view's colour and depth
    #[arg(long, value_name = "FILE")]
    frames: Option<PathBuf>,
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[f32; COUNT], String> {
    let finite = listed(text).filter(|numbers: &[f32; COUNT]| numbers.iter().all(|number| number.is_finite()));
    finite.ok_or(format!("expected {COUNT} numbers with commas between them"))
}

impl Plan {
    pub fn run(self, output: Output) -> Result<()> {
        let [width, height, focal, x, y] = self.intrinsics;
        let intrinsics = Intrinsics { width: width as usize, height: height as usize, focal, centre: [x, y] };
        let cell = Cell { intrinsics, distance: self.distance, elevation: self.elevation, azimuth: self.azimuth };
        let PlannerArguments { budget, seed, .. } = self.planner;
        let job = Job { cell, method: self.method, criterion: self.planner.criterion()?, budget, seed };

        self.frames.as_deref().map(check_destination).transpose()?;
        let parts = self.files.iter().map(|path| self.load(path)).collect::<Result<Vec<_>>>()?;
        let network = shipped_network()?;
        let itineraries = during("Planning", || job.plan(&parts, &network))?;
        if let Some(path) = &self.frames {
            write_file(path, &during("Rendering", || cell.archive(&parts, &itineraries)))?;
        }
        let tables: Vec<String> = itineraries.iter().map(table).collect();
        let note = "Positions are from the middle of the part's box, with Z up. --json gives whole poses.";
        output.print(&cell.document(&itineraries), &format!("{}\n{note}", tables.join("\n")))
    }

    fn load(&self, path: &Path) -> Result<Workpiece> {
        let file = load_mesh(path)?;
        let unit = file.in_metres.then_some(Unit::Metre).or(self.unit);
        let unit =
            unit.with_context(|| format!("{} does not state its unit of length; give --unit", path.display()))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Workpiece::new(&name, &file.mesh, self.up.or(file.up).unwrap_or_default(), unit.metres()))
    }
}

fn table(itinerary: &Itinerary) -> String {
    let mut text = format!(
        "{}, {:.3} m across\nazimuth  elevation    x (m)    y (m)    z (m)\n",
        itinerary.name,
        2.0 * itinerary.radius
    );
    for stop in &itinerary.views {
        let [x, y, z] = stop.position;
        text += &format!(
            "{:6}°  {:8}°  {x:7.3}  {y:7.3}  {z:7.3}\n",
            stop.viewpoint.azimuth.degrees(),
            stop.viewpoint.elevation
        );
    }
    text
}
