//! What can be wrong with a capture, in words for the person who chose it.

use super::{MAX_PIXELS, MAX_POINTS};
use crate::formats::FileError;

/// Why some files gave no frame.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum CaptureError {
    /// A file gave no bytes.
    #[error(transparent)]
    File(#[from] FileError),
    /// A file, and what is wrong with it.
    #[error("{0}: {1}.")]
    In(String, CaptureProblem),
}

/// The cause of a [`CaptureError`].
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum CaptureProblem {
    /// A colour picture, or depth that has been turned into one.
    #[error(
        "it is an 8-bit or colour picture, and a picture of depth has lost the distances: 256 shades cannot hold \
         them, and their scale is unknown; save the sensor's raw depth as a 16-bit grey PNG or as .npy"
    )]
    Picture,
    /// The frame is, or claims to be, larger than [`MAX_PIXELS`].
    #[error("it describes more than the limit of {} million pixels; scale it down", MAX_PIXELS / 1_000_000)]
    TooManyPixels,
    /// The cloud is, or claims to be, larger than [`MAX_POINTS`].
    #[error("it describes more than the limit of {} million points; thin it out", MAX_POINTS / 1_000_000)]
    TooManyPoints,
    /// There is less data than the header promises.
    #[error("it holds less data than its header promises; it may have been cut short, so save or download it again")]
    Truncated,
    /// The file breaks a rule of its format.
    #[error("{0}; correct it or save it again")]
    Malformed(String),
    /// An array that is neither depth nor points.
    #[error("its shape is {0:?}; save depth as height × width, or points as height × width × 3 or count × 3")]
    Shape(Vec<u64>),
    /// A cloud without a grid among frames.
    #[error("its points lie on no camera's grid, so it is no frame; open it on its own")]
    NoGrid,
    /// The intrinsics are for another image.
    #[error("the intrinsics from {from} do not fit its {} × {} pixels; give the depth image's own", size[0], size[1])]
    WrongLens {
        /// Where they come from.
        from: String,
        /// The frame's width and height.
        size: [usize; 2],
    },
    /// Two files could each be meant.
    #[error("both {0} and {1} could be meant; open only one of them")]
    Ambiguous(String, String),
    /// The segmentation found nothing.
    #[error("no object stands out from its surroundings; move closer, aim at the object, or widen any box around it")]
    NoObject,
    /// A pick names what is not there.
    #[error("it has no {what} {number}, but only {count}")]
    NoSuch {
        /// A frame, a plane or an object.
        what: &'static str,
        /// Its number, counted from 1.
        number: usize,
        /// How many there are.
        count: usize,
    },
}

impl CaptureProblem {
    pub(super) fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(cause.to_string())
    }

    pub(super) fn in_file(self, path: &str) -> CaptureError {
        CaptureError::In(path.to_owned(), self)
    }
}
