//! `vantage render`

use crate::arguments::within;
use crate::disk::write_file;
use crate::object::ObjectArguments;
use crate::output::Output;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;
use vantage::formats::{colour_png, depth_png};
use vantage::geometry::{Camera, Object, Ring, Viewpoint};
use vantage::sensor::Frame;

/// Write what a Kinect would see of the object at a radius of 1 m: 16-bit depth in millimetres, and shaded colour
#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    object: ObjectArguments,
    /// Degrees about the up axis, from +X towards +Y
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true, value_parser = within(-360.0_f32..=360.0))]
    azimuth: f32,
    /// Degrees above the horizon
    #[arg(long, value_name = "DEGREES", default_value_t = Ring::default().pitch, allow_negative_numbers = true, value_parser = within(-90.0_f32..=90.0))]
    elevation: f32,
    /// Write PREFIX-depth.png and PREFIX-colour.png [default: the file's name and the two angles]
    #[arg(short, long, value_name = "PREFIX")]
    output: Option<PathBuf>,
}

impl Render {
    pub fn run(self, output: Output) -> Result<()> {
        let camera = Camera::kinect(Viewpoint::new(self.azimuth, self.elevation));
        let file = self.object.read()?;
        let frame = Frame::render(&Object::new(&file.mesh, file.up.unwrap_or_default()), &camera);
        let prefix = self.output.unwrap_or_else(|| {
            let stem = self.object.file.file_stem().unwrap_or_default().to_string_lossy().replace(':', "-");
            format!("{stem}_{}_{}", self.azimuth, self.elevation).into()
        });
        let [depth, colour] = ["depth", "colour"].map(|kind| format!("{}-{kind}.png", prefix.display()));
        write_file(depth.as_ref(), &depth_png(&frame.depth, 1000.0))?;
        write_file(colour.as_ref(), &colour_png(&frame.colour.expect("`render` gives colour")))?;
        output.print(
            &json!({ "depth": depth, "colour": colour, "intrinsics": frame.intrinsics }),
            &format!("Wrote {depth} and {colour}"),
        )
    }
}
