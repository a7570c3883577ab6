//! `vantage study bop`

use crate::arguments::within;
use crate::capture::open;
use crate::disk::{list_folder, parse_file};
use crate::object::load_mesh;
use crate::output::Output;
use crate::progress;
use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use vantage::first_largest;
use vantage::formats::{Calibration, is_mesh_path, stem};
use vantage::geometry::{Object, Unit, UpAxis};
use vantage::observation::{Specimen, Taught};
use vantage::recognition::{Recogniser, Settings};
use vantage::sensor::{Region, Scene, Target};

/// Teach a BOP data set's models, and name the objects in one of its real scenes, each frame on its own
#[derive(clap::Args)]
pub struct Bop {
    /// A scene's folder, with depth/, scene_camera.json, scene_gt.json and scene_gt_info.json
    scene: PathBuf,
    /// The folder of obj_000001.ply and so on, in millimetres
    #[arg(long, value_name = "FOLDER")]
    models: PathBuf,
    /// Score the objects of which at least this share is visible
    #[arg(long, value_name = "SHARE", default_value_t = 0.7, value_parser = within(0.0_f32..=1.0))]
    visible: f32,
    /// Draw the ground truth's box around each object, as --box does, in place of only clicking it
    #[arg(long)]
    boxes: bool,
}

#[derive(Deserialize)]
struct Identity {
    obj_id: u32,
}

#[derive(Deserialize)]
struct Visibility {
    bbox_visib: [i64; 4],
    visib_fract: f32,
}

#[derive(Serialize)]
struct Instance {
    frame: u64,
    truth: String,
    visible: f32,
    /// The answers of the library that keeps size, and of the one that does not.
    named: [Option<String>; 2],
}

impl Bop {
    pub fn run(self, output: Output) -> Result<()> {
        let opened = open(&self.scene, Calibration::default())?;
        let (capture, mut files) = opened.with_context(|| format!("{} holds no depth frames", self.scene.display()))?;
        let identities: BTreeMap<u64, Vec<Identity>> = read_json(&self.scene.join("scene_gt.json"))?;
        let visibilities: BTreeMap<u64, Vec<Visibility>> = read_json(&self.scene.join("scene_gt_info.json"))?;
        let specimens = self.specimens()?;
        let recognisers = [Some(Unit::Millimetre), None]
            .map(|kept_size| Recogniser::taught(Taught { specimens: specimens.clone(), kept_size }));

        let (names, mut instances) = (capture.names(), Vec::new());
        for (place, name) in names.iter().enumerate().progress_with(progress::bar("Naming", names.len())) {
            let frame = name.split('.').next().and_then(|number| number.parse().ok());
            let truth = frame.and_then(|frame| Some((frame, identities.get(&frame)?, visibilities.get(&frame)?)));
            let (frame, identities, visibilities) = truth.with_context(|| format!("{name} has no ground truth"))?;
            let exposure = capture.exposure(place, files.as_mut())?;
            let scene = Scene::new(&exposure, None, 0);
            for (identity, seen) in
                identities.iter().zip(visibilities).filter(|(_, seen)| seen.visib_fract >= self.visible)
            {
                let region = Region(seen.bbox_visib.map(|pixels| pixels.max(0) as usize));
                let scene = if self.boxes { &Scene::within(&exposure, None, 0, Some(region)) } else { &scene };
                let view = clicked(scene, region)
                    .map(|thing| Target::new(&exposure, scene, thing).view(&exposure, scene, thing));
                let named = recognisers.each_ref().map(|recogniser| {
                    let sighting = recogniser.sight_captured(view.as_ref()?, false);
                    let verdict = Settings::default().verdict(recogniser.profile(), [&sighting])?;
                    Some(recogniser.profile().classes[verdict.nearest].clone())
                });
                instances.push(Instance {
                    frame,
                    truth: format!("obj_{:06}", identity.obj_id),
                    visible: seen.visib_fract,
                    named,
                });
            }
        }

        let [sized, sizeless] =
            [0, 1].map(|kind| instances.iter().filter(|it| it.named[kind].as_ref() == Some(&it.truth)).count());
        let mut lines = vec!["frame  object      visible  with size   without size".to_owned()];
        lines.extend(instances.iter().map(|Instance { frame, truth, visible, named }| {
            let [sized, other] = named.each_ref().map(|name| name.as_deref().unwrap_or("not found"));
            format!("{frame:5}  {truth}  {visible:7.2}  {sized:10}  {other}")
        }));
        lines.push(format!("\n{sized} of {} named with size, and {sizeless} without", instances.len()));
        output.print(
            &json!({ "objects": instances.len(), "right": [sized, sizeless], "results": instances }),
            &lines.join("\n"),
        )
    }

    /// Each model is a class of its own.
    fn specimens(&self) -> Result<Vec<Specimen>> {
        let mut paths = list_folder(&self.models)?;
        paths.retain(|path| is_mesh_path(path));
        paths.sort();
        let most = Taught::MAX_SPECIMENS;
        ensure!((1..=most).contains(&paths.len()), "{} should hold from 1 to {most} meshes", self.models.display());
        let bar = progress::bar("Teaching", paths.len());
        let specimen = |path: &String| {
            let name = stem(path).to_owned();
            let file = bar.suspend(|| load_mesh(&self.models.join(path)))?;
            Ok(Specimen::new(name.clone(), name, &Object::new(&file.mesh, UpAxis::Z), (&file).into()))
        };
        paths.iter().progress_with(bar.clone()).map(specimen).collect()
    }
}

/// The ground truth serves only in place of a person's click: the thing with the most pixels in the object's box.
fn clicked(scene: &Scene, region: Region) -> Option<usize> {
    let is_inside = |&pixel: &usize| region.holds(pixel, scene.labels.width());
    let (thing, pixels) =
        first_largest((0..scene.things.len()).map(|thing| scene.pixels_of(thing).filter(is_inside).count() as f32));
    (pixels > 0.0).then_some(thing)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse_file(path, |bytes| serde_json::from_slice(bytes))
}
