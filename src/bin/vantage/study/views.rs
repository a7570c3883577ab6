//! `vantage study views`

use super::create_folder;
use crate::collection::{CollectionArguments, warn_of};
use crate::library::RingArguments;
use crate::output::{Output, progress_bar, write_file};
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;
use std::sync::Mutex;
use vantage::formats::Collection;
use vantage::observation::Setup;
use vantage::study::Provenance;
use vantage::study::fusion::{Capture, views_npz};

/// Write the fusion study's depth views for a model of your own, one .npz file an object
#[derive(clap::Args)]
pub struct Views {
    #[command(flatten)]
    collection: CollectionArguments,
    /// The folder to write class/[train|test/]name.npz into
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    ring: RingArguments,
}

impl Views {
    pub fn run(self, output: Output) -> Result<()> {
        let (source, ring) = (&self.collection, self.ring.ring());
        let Collection { members, skipped } = source.list()?;
        let mut command =
            format!("vantage study views DIR --output FOLDER --ring {} --pitch {}", ring.size, ring.pitch);
        command.extend(source.up.map(|up| format!(" --up {up}")));
        let provenance = Provenance::new(command, source.name()?);
        let capture = Capture { setup: Setup { ring, ..Setup::default() }, ..Capture::default() };

        let (listed, bar) = (members.len() + skipped.len(), progress_bar("Rendering", members.len()));
        let skipped = Mutex::new(skipped);
        source.for_each(members, |member, files| {
            bar.inc(1);
            match member.load(files, source.up) {
                Ok(object) => {
                    let windows: Vec<_> = capture.windows(&object, &member.label, 0).collect();
                    let path = self.output.join(format!("{}.npz", member.label));
                    create_folder(path.parent().expect("a label has a class"))?;
                    write_file(&path, &views_npz(&member.label, ring, &windows, &provenance))?;
                }
                Err(reason) => skipped.lock().expect("no thread panics").push(reason),
            }
            Ok(())
        })?;
        bar.finish_and_clear();

        let mut skipped = skipped.into_inner()?;
        skipped.sort();
        warn_of(&skipped);
        let objects = listed - skipped.len();
        output.print(
            &json!({ "objects": objects, "views": ring.size, "skipped": skipped }),
            &format!("Wrote {} views of each of {objects} objects to {}", ring.size, self.output.display()),
        )
    }
}
