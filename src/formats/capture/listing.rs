//! Which files of a folder are depth frames, and which colour image, pose and camera file go with each.

use super::{CaptureError, CaptureProblem};
use crate::formats::is_mesh_name;
use crate::formats::path::{SEPARATORS, extension, is_litter, split, stem};

/// What a file is, judging by its own name or else its folder's.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Depth,
    Colour,
    Pose,
    Other,
}

fn kind(path: &str) -> Option<Kind> {
    path.rsplit(SEPARATORS).take(2).find_map(|part| {
        let part = part.to_lowercase();
        let has = |names: &[&str]| part.split(|letter: char| !letter.is_alphabetic()).any(|word| names.contains(&word));
        let kinds = [
            (has(&["mask", "masks", "confidence", "label", "ir", "vis"]), Kind::Other),
            (part.contains("depth"), Kind::Depth),
            (has(&["rgb", "color", "colour"]), Kind::Colour),
            (has(&["pose", "poses"]), Kind::Pose),
        ];
        kinds.into_iter().find_map(|(named, kind)| named.then_some(kind))
    })
}

fn is_picture(path: &str) -> bool {
    matches!(extension(path).as_str(), "png" | "jpg" | "jpeg")
}

/// Whether a file may hold a frame, judging by its extension.
pub fn is_frame_name(path: &str) -> bool {
    is_picture(path) || matches!(extension(path).as_str(), "npy" | "pcd")
}

/// The numbers in a file's name, which order frames and pair their files.
pub(super) fn numbers(path: &str) -> Vec<u64> {
    stem(path).split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// The files of a folder or archive, without those that an operating system left behind.
pub(super) struct Listing<'a>(Vec<&'a str>);

impl<'a> Listing<'a> {
    pub fn new(paths: &'a [String]) -> Self {
        Self(paths.iter().map(String::as_str).filter(|path| !is_litter(path)).collect())
    }

    /// The depth frames in order. There are none if the files are a mesh with its textures.
    pub fn frames(&self) -> Result<Vec<&'a str>, CaptureError> {
        let those = |wanted: &dyn Fn(&str) -> bool| -> Vec<&str> {
            self.0.iter().copied().filter(|path| is_frame_name(path) && wanted(path)).collect()
        };
        let named = those(&|path| kind(path) == Some(Kind::Depth));
        let has_mesh = self.0.iter().any(|path| is_mesh_name(path));
        if has_mesh && named.iter().all(|path| !split(path).0.to_lowercase().contains("depth")) {
            return Ok(Vec::new());
        }
        // The last choice is a picture that will be refused with the reason.
        let unnamed = those(&|path| kind(path).is_none() && is_picture(path));
        let choices = [named, those(&|path| kind(path).is_none() && !is_picture(path)), unnamed, those(&|_| true)];
        let mut frames = choices.into_iter().find(|frames| !frames.is_empty()).unwrap_or_default();
        frames.sort_by_cached_key(|path| (numbers(path), *path));
        match frames.array_windows().map(|pair| pair.map(|path| split(path).0)).find(|[one, other]| one != other) {
            Some([one, other]) => Err(CaptureProblem::Ambiguous(one.into(), other.into()).in_file("The depth frames")),
            None => Ok(frames),
        }
    }

    pub fn colour(&self, frame: &str) -> Option<&'a str> {
        self.partner(frame, |path| is_picture(path) && kind(path) == Some(Kind::Colour))
    }

    pub fn pose(&self, frame: &str) -> Option<&'a str> {
        self.partner(frame, |path| extension(path) == "txt" && kind(path) == Some(Kind::Pose))
    }

    /// The camera file nearest to a frame, in its folder or above. In one folder, a file of the frame's own name comes
    /// first, then a list of frames, then one that is named for depth.
    pub fn camera(&self, frame: &str) -> Result<Option<&'a str>, CaptureError> {
        let rank = |path: &'a str| {
            let (folder, name) = (split(path).0, split(path).1.to_lowercase());
            let precedence = match name.as_str() {
                _ if !matches!(extension(path).as_str(), "json" | "yml" | "yaml" | "txt") => return None,
                _ if stem(path) == stem(frame) => 3,
                "scene_camera.json" | "info.yml" | "cam.info.txt" => 2,
                _ if name.contains("camera") || name.contains("intrinsic") => u8::from(name.contains("depth")),
                _ => return None,
            };
            // ScanNet keeps its camera files in a folder of their own.
            let folder = folder.strip_suffix("intrinsic/").unwrap_or(folder);
            frame.starts_with(folder).then_some(((folder.len(), precedence), path))
        };
        let mut ranked: Vec<_> = self.0.iter().copied().filter_map(rank).collect();
        ranked.sort_unstable();
        match *ranked {
            [.., (rank, one), (best, other)] if rank == best => {
                Err(CaptureProblem::Ambiguous(one.into(), other.into()).in_file(frame))
            }
            _ => Ok(ranked.last().map(|&(_, path)| path)),
        }
    }

    /// The one file of a kind with the frame's numbers, in the frame's folder or one next to it.
    fn partner(&self, frame: &str, is_of_kind: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (scene, own) = (split(split(frame).0.trim_end_matches(SEPARATORS)).0, numbers(frame));
        let nearby = self.0.iter().copied().filter(|&path| path != frame && path.starts_with(scene));
        let mut partners: Vec<&str> = nearby.filter(|path| numbers(path) == own && is_of_kind(path)).collect();
        if partners.len() > 1 {
            let lead = |path| stem(path).to_lowercase().replace("colour", "depth").replace("color", "depth");
            partners.retain(|&path| lead(path).replace("rgb", "depth") == stem(frame).to_lowercase());
        }
        (partners.len() == 1).then(|| partners[0])
    }
}
