//! Depth frames, clouds and camera files.

use std::collections::BTreeMap;
use vantage::formats::{Calibration, Capture, CaptureError, FileError, Files, Pick, colour_png, depth_png, read_mesh};
use vantage::sensor::Image;

/// A folder in memory.
#[derive(Default, Clone)]
pub struct Folder(pub BTreeMap<String, Vec<u8>>);

impl Files for Folder {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        Ok(self.0[path].clone())
    }
}

impl Folder {
    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.to_owned(), bytes.into());
        self
    }

    pub fn open(&mut self, calibration: Calibration) -> Result<Option<Capture>, CaptureError> {
        Capture::open(&self.0.keys().cloned().collect::<Vec<_>>(), None, self, calibration)
    }

    fn followed(mut self) -> Option<bool> {
        let Ok(capture) = self.open(Calibration::default()) else { return Some(false) };
        // A frame that shows no object has been read all the same.
        drop(capture?.follow(Pick::default(), &mut self));
        Some(true)
    }
}

/// Pixels across and down the seeds' frames.
const SIDE: usize = 16;
const CAMERA: &str = r#"{"fx": 20, "fy": 20, "cx": 7.5, "cy": 7.5, "depth_scale": 1.0}"#;

/// A block on a floor.
fn points() -> Vec<[f32; 3]> {
    let point = |pixel: usize| {
        let [x, y] = [pixel % SIDE, pixel / SIDE].map(|at| (at as f32 - 7.5) / 20.0);
        let depth = if x.abs().max(y.abs()) < 0.2 { 1.0 } else { 1.0 / (0.6 + 0.5 * y) };
        [x * depth, y * depth, depth]
    };
    (0..SIDE * SIDE).map(point).collect()
}

/// A PCD file of rows of points, all in one colour.
pub fn pcd(points: &[[f32; 3]], width: usize, encoding: &str) -> Vec<u8> {
    const COLOUR: u32 = 0x0010_2030;
    let (count, height) = (points.len(), points.len() / width);
    let header = format!(
        "# .PCD\nVERSION 0.7\nFIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F U\nCOUNT 1 1 1 1\nWIDTH {width}\n\
         HEIGHT {height}\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS {count}\nDATA {encoding}\n"
    );
    let fields = |&[x, y, z]: &[f32; 3]| [x.to_bits(), y.to_bits(), z.to_bits(), COLOUR].map(u32::to_le_bytes);
    let body: Vec<u8> = match encoding {
        "ascii" => points.iter().flat_map(|[x, y, z]| format!("{x} {y} {z} {COLOUR}\n").into_bytes()).collect(),
        "binary" => points.iter().flat_map(fields).flatten().collect(),
        _ => {
            // The first colour is the last literal bytes. Each further one repeats the four bytes before it.
            let columns: Vec<u8> =
                (0..4).flat_map(|field| points.iter().flat_map(move |at| fields(at)[field])).collect();
            let literal = columns[..12 * count + 4].chunks(32).flat_map(|run| [&[run.len() as u8 - 1], run].concat());
            let packed: Vec<u8> = literal.chain([2 << 5, 3].repeat(count - 1)).collect();
            [&(packed.len() as u32).to_le_bytes()[..], &(columns.len() as u32).to_le_bytes(), &packed].concat()
        }
    };
    [header.into_bytes(), body].concat()
}

/// A `.npy` file, given its header's entries as Python writes them.
pub fn npy(kind: &str, fortran_order: &str, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    let mut bytes = [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat();
    bytes.extend(data);
    bytes
}

pub fn pcd_seeds() -> Vec<Vec<u8>> {
    let mut seeds = ["ascii", "binary", "binary_compressed"].map(|encoding| pcd(&points(), SIDE, encoding)).to_vec();
    seeds.push(pcd(&points(), 1, "binary"));
    seeds
}

pub fn npy_seeds() -> Vec<Vec<u8>> {
    let millimetres = points().into_iter().flat_map(|[_, _, z]| ((1000.0 * z) as u16).to_le_bytes());
    let grid = points().into_iter().flatten().flat_map(f32::to_le_bytes);
    vec![npy("<u2", "False", "(16, 16)", millimetres), npy("<f4", "False", "(16, 16, 3)", grid)]
}

pub fn frame(name: &str, bytes: &[u8]) -> bool {
    let followed = Folder::default().with(name, bytes).with("camera.json", CAMERA).followed();
    followed.unwrap_or_else(|| read_mesh(name, bytes, &mut |_| None).or_else(|error| error.splatted()).is_ok())
}

pub fn camera_seeds() -> Vec<Vec<u8>> {
    let entry = r#"{"cam_K": [20, 0, 7.5, 0, 20, 7.5, 0, 0, 1], "cam_R_w2c": [1, 0, 0, 0, 0, -1, 0, 1, 0], "cam_t_w2c": [0, 0, 900]}"#;
    let matrices = "# K\n20 0 7.5\n0 20 7.5\n0 0 1\n# frame-0\n1 0 0 0\n0 0 1 0\n0 -1 0 1\n0 0 0 1\n";
    let yaml = "image_width: 16\nimage_height: 16\ncamera_matrix:\n  data: [20, 0, 7.5, 0, 20, 7.5, 0, 0, 1]\n";
    [CAMERA, &format!(r#"{{"0": {entry}}}"#), matrices, yaml].map(Into::into).to_vec()
}

pub fn camera(bytes: &[u8]) -> bool {
    let folder = Folder::default().with("0.npy", npy_seeds().remove(0));
    ["camera.json", "camera.yml", "camera.txt"]
        .iter()
        .any(|name| folder.clone().with(name, bytes).followed() == Some(true))
}

pub fn png_seeds() -> Vec<Vec<u8>> {
    vec![depth_png(&Image::new(SIDE, points().iter().map(|&[_, _, z]| z).collect()), 1000.0)]
}

/// The first line lists a folder's paths, and the rest is every camera or pose file in it.
pub fn folder(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let (paths, camera) = text.split_once('\n').unwrap_or_default();
    let content = |path: &str| match path.rsplit('.').next() {
        Some("png") if path.contains("rgb") => colour_png(&Image::blank(SIDE, SIDE)),
        Some("png") => png_seeds().remove(0),
        _ => camera.into(),
    };
    let folder = paths.split(' ').take(8).fold(Folder::default(), |folder, path| folder.with(path, content(path)));
    folder.followed() == Some(true)
}

pub fn folder_seeds() -> Vec<Vec<u8>> {
    let entry = r#"{"cam_K": [20, 0, 7.5, 0, 20, 7.5, 0, 0, 1], "depth_scale": 1, "cam_R_w2c": [1, 0, 0, 0, 0, -1, 0, 1, 0], "cam_t_w2c": [0, 0, 900]}"#;
    let paths = "1/depth/0.png 1/depth/1.png 1/rgb/0.png 1/scene_camera.json";
    vec![format!("{paths}\n{{\"0\": {entry}, \"1\": {entry}}}").into()]
}
