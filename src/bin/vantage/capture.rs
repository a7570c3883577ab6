//! Frames from a real sensor, as the FILE of `classify` and `explore`.

use crate::collection::list_folder;
use crate::disk::{Folder, open_archive};
use crate::input::{one_of, within};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use vantage::formats::{Calibration, Capture, Files, FrameView, GivenLens, MAX_FRAMES, Origin, Pick, Sensor};
use vantage::formats::{is_frame_name, is_zip_name};
use vantage::sensor::{Lens, Scene};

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
    /// The frame in which the object is picked, counted from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_FRAMES))]
    frame: Option<usize>,
    /// Which of the printed level planes it stands on [default: 1]
    #[arg(long, value_name = "N", value_parser = within(1..=9_usize))]
    plane: Option<usize>,
}

/// An object, followed through a capture.
pub struct Followed {
    pub capture: Capture,
    pub pick: Pick,
    pub scene: Scene,
    /// The frames that show it: at least one.
    pub views: Vec<FrameView>,
}

impl CaptureArguments {
    /// `None` if the path holds a mesh, or a cloud without a grid.
    pub fn follow(&self, path: &Path) -> Result<Option<Followed>> {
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
        let [frame, level, thing] = [self.frame, self.plane, self.thing].map(|number| number.unwrap_or(1) - 1);
        ensure!(frame < capture.names().len(), "--frame must be from 1 to {}", capture.names().len());
        let pick = Pick { frame, level, thing };
        let segmented = capture.scene(pick, files.as_mut())?;
        let levels = segmented.1.levels.len();
        ensure!(level < levels.max(1), "the frame shows {levels} level plane(s), so --plane cannot be {}", level + 1);
        let views = capture.follow(pick, &segmented, files.as_mut())?;
        Ok(Some(Followed { capture, pick, scene: segmented.1, views }))
    }
}

impl Followed {
    /// Says on standard error what was found, and what was guessed.
    pub fn report(&self) {
        let Self { capture, pick, scene, views } = self;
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
    pub fn doubt_about_unit(&self) -> Option<String> {
        let (metres, Origin::Guessed) = self.capture.calibrated.unit else { return None };
        let (unit, thing) = (if metres == 1.0 { "m" } else { "mm" }, self.scene.things[self.pick.thing]);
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
        (paths, only, Box::new(Within(root)))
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

struct Within(PathBuf);

impl Files for Within {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, vantage::formats::FileError> {
        Folder(&self.0).read(path)
    }
}

fn lens(text: &str) -> Result<Lens, &'static str> {
    match text.split(',').map(|number| number.trim().parse().ok()).collect::<Vec<_>>()[..] {
        [Some(fx), Some(fy), Some(cx), Some(cy)] => Ok(Lens { focal: [fx, fy], centre: [cx, cy] }),
        _ => Err("expected four numbers, such as 525,525,319.5,239.5"),
    }
}

/// In metres.
fn length(text: &str) -> Result<f32, &'static str> {
    let in_unit = |(unit, metres): (&str, f32)| match text.to_lowercase().strip_suffix(unit)?.trim() {
        "" => Some(metres),
        count => Some(count.parse::<f32>().ok()? * metres),
    };
    let metres = [("mm", 0.001), ("cm", 0.01), ("m", 1.0)].into_iter().find_map(in_unit);
    metres.filter(|metres| (1e-7..=100.0).contains(metres)).ok_or("expected a length such as mm, 0.1mm, cm or m")
}
