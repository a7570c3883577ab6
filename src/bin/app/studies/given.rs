//! A zip archive or a folder that the person has given.

use js_sys::Array;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use vantage::formats::is_mesh_name;
use vantage::protocol::{Failure, Layout};
use web_sys::{Blob, File};

/// The browser only refers to the files; none is read until a worker asks for a part.
#[derive(Clone)]
pub struct Given {
    pub name: String,
    pub layout: Layout,
    pub blob: Blob,
    /// The same for the same files, as far as their paths, sizes and dates tell.
    pub identity: u64,
}

impl Given {
    /// From each file's path and handle.
    pub fn new(mut files: Vec<(String, File)>) -> Result<Self, Failure> {
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let marks =
            Vec::from_iter(files.iter().map(|(path, file)| (path, file.size() as u64, file.last_modified() as i64)));
        let identity = BuildHasherDefault::<DefaultHasher>::new().hash_one(marks);
        let top = |place: usize| files[place].0.split('/').next().unwrap_or_default().to_owned();
        match &files[..] {
            [] => Err(Failure::Message("That folder is empty.".into())),
            [(name, _)] if is_mesh_name(name) => Err(Failure::Message(format!(
                "{name} is one mesh, and a study needs a zip or folder of them. Open it on the Recognise page instead."
            ))),
            [(name, file)] if !name.contains('/') => {
                Ok(Self { name: name.clone(), layout: Layout::Zip, blob: file.clone().into(), identity })
            }
            _ => {
                let mut end = 0;
                let ranges = files.iter().map(|(path, file)| {
                    let start = end;
                    end += file.size() as u64;
                    (path.clone(), start..end)
                });
                let layout = Layout::Folder(ranges.collect());
                let blob = Blob::new_with_blob_sequence(&files.iter().map(|(_, file)| file).collect::<Array>());
                let name = if top(0) == top(files.len() - 1) { top(0) } else { "the dropped files".to_owned() };
                Ok(Self { name, layout, blob: blob.expect("files are blobs"), identity })
            }
        }
    }
}
