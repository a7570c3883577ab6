//! Frames from a real sensor, as the FILE of `classify` and `explore`.

use crate::arguments::{listed, one_of, within};
use crate::disk::{Folder, list_folder, open_archive};
use crate::object::ObjectArguments;
use crate::progress::during;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use vantage::formats::{Calibration, Capture, Files, Followed, GivenLens, MAX_FRAMES, Origin, Pick, Sensor};
use vantage::formats::{evenly, is_frame_name, is_zip_name};
use vantage::observation::Taught;
use vantage::recognition::{DEFAULT_VIEWS, Observer, Recogniser, Sighting};
use vantage::sensor::{CapturedView, Lens, Region};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For depth frames")]
pub struct CaptureArguments {
    /// The sensor whose nominal intrinsics to use [default: a camera file's, else guessed from the image size]
    #[arg(long, ignore_case = true, value_parser = one_of::<Sensor>())]
    sensor: Option<Sensor>,
    /// The depth image's own intrinsics, in pixels
    #[arg(long, value_name = "FX,FY,CX,CY", conflicts_with = "sensor", value_parser = lens)]
    intrinsics: Option<Lens>,
    /// The length of one unit of depth, such as mm, 0.1mm or m [default: a camera file's, else guessed]
    #[arg(long, value_name = "LENGTH", value_parser = length)]
    depth_unit: Option<f32>,
    /// Which object, by its number in the printed list [default: 1, the most prominent]
    #[arg(long = "object", id = "thing", value_name = "N", value_parser = within(1..=99_usize))]
    thing: Option<usize>,
    /// Cut the objects to a box in the frame, which frees one from others that it touches
    #[arg(long = "box", value_name = "LEFT,TOP,WIDTH,HEIGHT", value_parser = region)]
    region: Option<Region>,
    /// The frame in which the object is picked, counted from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_FRAMES))]
    frame: Option<usize>,
    /// Which of the printed level planes it stands on [default: 1]
    #[arg(long, value_name = "N", value_parser = within(1..=9_usize))]
    plane: Option<usize>,
}

/// A capture, and the object that was picked in it.
pub struct Picked {
    pub capture: Capture,
    pub object: Followed,
}

impl CaptureArguments {
    /// `None` if the path holds a mesh, or a cloud without a grid.
    pub fn follow(&self, object: &ObjectArguments) -> Result<Option<Picked>> {
        let path = &object.file;
        let lens = self.intrinsics.map(GivenLens::Exact).or(self.sensor.map(GivenLens::Preset));
        let Some((capture, mut files)) = open(path, Calibration { lens, unit: self.depth_unit })? else {
            ensure!(!path.is_dir(), "{} holds no depth frames (.png, .npy or .pcd); name a file", path.display());
            ensure!(
                *self == Self::default(),
                "{} is no depth frame, so leave out the options for those",
                path.display()
            );
            return Ok(None);
        };
        ensure!(object.up.is_none(), "a capture takes its up axis from the supporting plane, so leave out --up");
        let [frame, level, thing] = [self.frame, self.plane, self.thing].map(|number| number.unwrap_or(1) - 1);
        let pick = Pick { frame, level, thing, region: self.region };
        let object = during("Segmenting", || capture.follow(pick, files.as_mut()))?;
        Ok(Some(Picked { capture, object }))
    }
}

impl Picked {
    /// Reads up to `count` evenly spaced frames. A library that keeps size takes no guessed unit.
    pub fn sightings(&self, recogniser: &Recogniser, count: Option<usize>) -> Result<Vec<Sighting>> {
        ensure!(count != Some(0), "--views must be at least 1");
        if let (Observer::Taught(Taught { kept_size: Some(_), .. }), Some(doubt)) =
            (recogniser.observer(), self.doubt_about_unit())
        {
            bail!("this library tells sizes apart, and {doubt}");
        }
        self.report();
        let views = evenly(&self.object.views, count.unwrap_or(DEFAULT_VIEWS));
        let sightings: Vec<_> =
            views.map(|view| recogniser.sight_captured(&view.view, self.capture.is_posed)).collect();
        if let Some(doubt) = CapturedView::doubt_about_pitch(sightings.iter().map(|sighting| sighting.viewpoint)) {
            eprintln!("warning: {doubt}");
        }
        Ok(sightings)
    }

    /// Says on standard error what was found, and what was guessed.
    pub fn report(&self) {
        let Self { capture, object: Followed { pick, scene, views, .. } } = self;
        let names = capture.names();
        let mut lines = vec![format!("{}: {}", names[pick.frame], scene.describe_support(pick.level))];
        for (place, level) in scene.levels.iter().enumerate().filter(|&(place, _)| place != pick.level) {
            lines.push(format!("  --plane {} lies {level:.2} m below the camera", place + 1));
        }
        for (place, thing) in scene.things.iter().enumerate() {
            let [column, row] = thing.middle();
            let mark = if place == pick.thing { '*' } else { ' ' };
            lines.push(format!("{mark} --object {:<2} at pixel ({column}, {row}): {thing}", place + 1));
        }
        if capture.listed > 1 {
            let poses = if capture.is_posed { "with poses" } else { "without poses" };
            let thinned = format!(", evenly spaced among {}", capture.listed);
            let thinned = if capture.listed > names.len() { &thinned } else { "" };
            lines.push(format!("It shows in {} of {} frames {poses}{thinned}.", views.len(), names.len()));
        }
        if let (Lens { focal: [focal, _], .. }, Origin::Guessed) = capture.calibrated.lens {
            lines.push(format!(
                "warning: no camera file was found, so a focal length of {focal} pixels is guessed from the image's \
                 size; confirm or correct it with --sensor or --intrinsics"
            ));
        }
        lines.extend(self.doubt_about_unit().map(|doubt| format!("warning: {doubt}")));
        eprintln!("{}", lines.join("\n"));
    }

    /// What the person should confirm, if no file states the unit.
    fn doubt_about_unit(&self) -> Option<String> {
        let (metres, Origin::Guessed) = self.capture.calibrated.unit else { return None };
        let (unit, thing) = (if metres == 1.0 { "m" } else { "mm" }, self.object.scene.things[self.object.pick.thing]);
        Some(format!(
            "no file states the depth's unit; in {unit} the object is {thing}; if that is right pass --depth-unit \
             {unit}, and otherwise the true unit"
        ))
    }
}

/// The capture at a path, with the files that it reads.
pub fn open(path: &Path, calibration: Calibration) -> Result<Option<(Capture, Box<dyn Files>)>> {
    let name = path.to_string_lossy();
    let (paths, only, mut files): (_, _, Box<dyn Files>) = if path.is_dir() || is_frame_name(&name) {
        let (root, paths, only) = surroundings(path).with_context(|| format!("cannot read {name}"))?;
        (paths, only, Box::new(Folder(root)))
    } else if is_zip_name(&name) {
        let archive = open_archive(path)?;
        (archive.paths(), None, Box::new(archive))
    } else {
        return Ok(None);
    };
    Ok(Capture::open(&paths, only.as_deref(), files.as_mut(), calibration)?.map(|capture| (capture, files)))
}

/// A folder, the paths within it that may belong to the capture, and the one frame that was named. A folder called
/// `depth` brings the camera file above it, and the colours and poses next to it.
fn surroundings(path: &Path) -> Result<(PathBuf, Vec<String>, Option<String>)> {
    let is_folder = path.metadata()?.is_dir();
    let folder = Path::new(".").join(if is_folder { path } else { path.parent().unwrap_or(path) }).canonicalize()?;
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let entries =
        |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|entry| name_of(&entry.path()));
    let (own, only) = (name_of(&folder), (!is_folder).then(|| name_of(path)));
    let holds_frames = entries(folder.clone()).any(|name| is_frame_name(&name));
    let Some(scene) = folder.parent().filter(|_| holds_frames && own.to_lowercase().contains("depth")) else {
        let paths = if is_folder { list_folder(&folder)? } else { entries(folder.clone()).collect() };
        return Ok((folder, paths, only));
    };
    let mut paths: Vec<String> = entries(scene.to_owned()).filter(|name| !is_frame_name(name)).collect();
    for inner in [&own, "rgb", "color", "colour", "pose", "poses", "intrinsic"] {
        paths.extend(entries(scene.join(inner)).map(|name| format!("{inner}/{name}")));
    }
    Ok((scene.to_owned(), paths, only.map(|name| format!("{own}/{name}"))))
}

fn lens(text: &str) -> Result<Lens, &'static str> {
    let [fx, fy, cx, cy] = listed(text).ok_or("expected four numbers, such as 525,525,319.5,239.5")?;
    Ok(Lens { focal: [fx, fy], centre: [cx, cy] })
}

fn region(text: &str) -> Result<Region, &'static str> {
    listed(text).map(Region).ok_or("expected four whole numbers of pixels, such as 250,280,72,70")
}

/// In metres.
fn length(text: &str) -> Result<f32, &'static str> {
    let in_unit = |(unit, metres): (&str, f32)| match text.to_lowercase().strip_suffix(unit)?.trim() {
        "" => Some(metres),
        count => Some(count.parse::<f32>().ok()? * metres),
    };
    let metres = [("mm", 0.001), ("cm", 0.01), ("m", 1.0)].into_iter().find_map(in_unit);
    metres.filter(|metres| Calibration::UNITS.contains(metres)).ok_or("expected a length such as mm, 0.1mm, cm or m")
}
