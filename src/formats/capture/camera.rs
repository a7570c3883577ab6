//! Camera files: BOP's and T-LESS's lists of frames, one camera as JSON or YAML, and matrices as text.

use super::CaptureProblem;
use crate::formats::path::extension;
use crate::sensor::Lens;
use nalgebra::{IsometryMatrix3, Matrix3, Matrix4, Rotation3, Translation3, Vector3};
use serde_json::Value;
use std::collections::BTreeMap;

/// A camera file of a long BOP scene has a few megabytes.
const LONGEST: usize = 20_000_000;

type Pose = IsometryMatrix3<f32>;

/// What a camera file says about one frame.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub lens: Lens,
    /// The image size that the lens is for.
    pub size: Option<[usize; 2]>,
    /// Metres in one unit of depth.
    pub unit: Option<f32>,
    pub world_from_camera: Option<Pose>,
}

pub(super) enum CameraFile {
    Fixed(Shot),
    ByFrame(BTreeMap<u64, Shot>),
}

impl CameraFile {
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self, CaptureProblem> {
        if bytes.len() > LONGEST {
            return Err(CaptureProblem::Malformed(format!("it is over the limit of {} MB", LONGEST / 1_000_000)));
        }
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let value: Value = match extension(path).as_str() {
            "txt" => return Self::from_matrices(&text),
            "json" => serde_json::from_str(&text).map_err(CaptureProblem::malformed)?,
            _ => serde_norway::from_str(&text).map_err(CaptureProblem::malformed)?,
        };
        let frames =
            value.as_object().into_iter().flatten().filter_map(|(key, entry)| Some((key.parse().ok()?, entry)));
        let frames = frames.map(|(frame, entry)| Ok((frame, shot(entry)?))).collect::<Result<BTreeMap<_, _>, _>>()?;
        if frames.is_empty() { shot(&value).map(Self::Fixed) } else { Ok(Self::ByFrame(frames)) }
    }

    /// What it says about the frame whose file name ends in `number`.
    pub fn shot(&self, number: Option<u64>) -> Option<Shot> {
        match self {
            Self::Fixed(shot) => Some(*shot),
            Self::ByFrame(frames) => frames.get(&number?).copied(),
        }
    }

    /// One matrix K, or the Amazon Picking Challenge toolbox's titled matrices. Its depth images are mapped into the
    /// colour camera, whose K comes first.
    fn from_matrices(text: &str) -> Result<Self, CaptureProblem> {
        let matrices = matrices(text)?;
        let lens = matrices.first().and_then(|(_, numbers)| lens(numbers));
        let lens =
            lens.ok_or_else(|| CaptureProblem::malformed("it does not begin with a matrix fx 0 cx, 0 fy cy, 0 0 1"))?;
        let fixed = Shot { lens, size: None, unit: None, world_from_camera: None };
        let mut frames = BTreeMap::new();
        for (title, numbers) in &matrices[1..] {
            if let Some(frame) = title.rsplit_once("frame-").and_then(|(_, number)| number.trim().parse().ok()) {
                frames.insert(frame, Shot { world_from_camera: Some(pose(numbers)?), ..fixed });
            }
        }
        Ok(if frames.is_empty() { Self::Fixed(fixed) } else { Self::ByFrame(frames) })
    }
}

/// A file that holds one 4 × 4 matrix from the camera to the world, in metres.
pub(super) fn read_pose(bytes: &[u8]) -> Result<Pose, CaptureProblem> {
    pose(&matrices(&encoding_rs::UTF_8.decode(bytes).0)?.pop().unwrap_or_default().1)
}

/// Runs of numbers, each with the comment before it in lower case.
fn matrices(text: &str) -> Result<Vec<(String, Vec<f32>)>, CaptureProblem> {
    let mut matrices = vec![(String::new(), Vec::new())];
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let (values, comment) = line.split_once('#').unwrap_or((line, ""));
        if values.trim().is_empty() && !comment.is_empty() {
            matrices.push((comment.to_lowercase(), Vec::new()));
        }
        for word in values.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty())
        {
            let value = word.parse().map_err(|_| CaptureProblem::Malformed(format!("line {number} is not numbers")))?;
            matrices.last_mut().expect("there is a first").1.push(value);
        }
    }
    matrices.retain(|(_, numbers)| !numbers.is_empty());
    Ok(matrices)
}

/// K as 3 × 3 by rows or by columns, or as 4 × 4.
fn lens(numbers: &[f32]) -> Option<Lens> {
    match *numbers {
        [fx, _, cx, 0.0, fy, cy, 0.0, 0.0, 1.0]
        | [fx, 0.0, 0.0, _, fy, 0.0, cx, cy, 1.0]
        | [fx, _, cx, _, 0.0, fy, cy, _, 0.0, 0.0, 1.0, _, _, _, _, _] => {
            Some(Lens { focal: [fx, fy], centre: [cx, cy] })
        }
        _ => None,
    }
}

fn pose(numbers: &[f32]) -> Result<Pose, CaptureProblem> {
    let matrix = if numbers.len() == 16 { Matrix4::from_row_slice(numbers) } else { Matrix4::zeros() };
    rigid(matrix.fixed_view::<3, 3>(0, 0).into(), matrix.fixed_view::<3, 1>(0, 3).into())
}

fn rigid(turn: Matrix3<f32>, shift: Vector3<f32>) -> Result<Pose, CaptureProblem> {
    let is_rotation = (turn * turn.transpose() - Matrix3::identity()).norm() < 0.02 && turn.determinant() > 0.0;
    if !(is_rotation && shift.norm().is_finite()) {
        return Err(CaptureProblem::malformed("a camera's pose is not a rotation and a translation"));
    }
    Ok(Pose::from_parts(Translation3::from(shift), Rotation3::from_matrix_unchecked(turn)))
}

fn shot(entry: &Value) -> Result<Shot, CaptureProblem> {
    let field = |names: &[&str]| {
        let mut fields = entry.as_object().into_iter().flatten();
        fields.find(|(key, _)| names.iter().any(|name| key.eq_ignore_ascii_case(name))).map(|(_, value)| value)
    };
    // RealSense's tools write numbers as strings.
    let as_number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok()).map(|number| number as f32);
    let number = |names: &[&str]| as_number(field(names)?);
    let numbers = |names: &[&str]| -> Option<Vec<f32>> {
        let list = field(names).map(|matrix| matrix.get("data").unwrap_or(matrix))?.as_array()?;
        let rows = list.iter().map(|row| row.as_array().map_or(std::slice::from_ref(row), Vec::as_slice));
        rows.flatten().map(as_number).collect()
    };

    let named = || {
        let focal = [number(&["fx"])?, number(&["fy"])?];
        Some(Lens { focal, centre: [number(&["cx", "ppx"])?, number(&["cy", "ppy"])?] })
    };
    let matrix = numbers(&["cam_K", "K", "intrinsic_matrix", "camera_matrix"]);
    let lens = matrix.and_then(|matrix| lens(&matrix)).or_else(named).ok_or_else(|| {
        CaptureProblem::malformed(
            "it has neither fx, fy, cx and cy, nor a 3 × 3 matrix called cam_K, K or camera_matrix",
        )
    })?;
    let size = number(&["width", "image_width"]).zip(number(&["height", "image_height"]));

    let world_from_camera = match (numbers(&["cam_R_w2c"]), numbers(&["cam_t_w2c"])) {
        (Some(turn), Some(millimetres)) if turn.len() == 9 && millimetres.len() == 3 => {
            Some(rigid(Matrix3::from_row_slice(&turn), Vector3::from_row_slice(&millimetres) / 1000.0)?.inverse())
        }
        _ if field(&["cam_R_w2c"]).is_none() => None,
        _ => return Err(CaptureProblem::malformed("cam_R_w2c should hold 9 numbers and cam_t_w2c 3")),
    };
    let unit = field(&["depth_scale"]).map(|scale| unit(as_number(scale).unwrap_or(f32::NAN))).transpose()?;
    Ok(Shot { lens, size: size.map(|(width, height)| [width as usize, height as usize]), unit, world_from_camera })
}

/// `depth_scale` has three meanings, whose usual values lie far apart.
fn unit(depth_scale: f32) -> Result<f32, CaptureProblem> {
    match depth_scale {
        // RealSense: metres in one unit.
        1e-6..0.005 => Ok(depth_scale),
        // BOP: millimetres in one unit.
        0.005..50.0 => Ok(depth_scale / 1000.0),
        // Open3D: units in one metre.
        50.0..1e6 => Ok(1.0 / depth_scale),
        _ => Err(CaptureProblem::malformed("its depth_scale is not a positive number such as 1.0, for millimetres")),
    }
}
