//! The call that lets a link tell one file from another.

use super::{Attachments, Call, Engine, Failure};
use serde::{Deserialize, Serialize};

/// Bytes in memory at a time.
const PIECE: u64 = 8 << 20;

/// The attached file's CRC-32, for its [`crate::project::FileMark`].
#[derive(Serialize, Deserialize)]
pub struct Checksum;

impl Call for Checksum {
    type Reply = u32;

    fn answer(self, _: &mut Engine, files: &dyn Attachments) -> Result<u32, Failure> {
        let (mut hasher, size) = (crc32fast::Hasher::new(), files.size(0));
        for start in (0..size).step_by(PIECE as usize) {
            let piece = files.read(0, start..size.min(start + PIECE));
            hasher.update(&piece.map_err(|error| Failure::Message(format!("A file cannot be read: {error}.")))?);
        }
        Ok(hasher.finalize())
    }
}
