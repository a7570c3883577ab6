//! `vantage study views`

use crate::arguments::RingArguments;
use crate::collection::CollectionArguments;
use crate::disk::{create_folder, write_file};
use crate::output::Output;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;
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

        let (written, skipped) = source.gather("Rendering", members, skipped, |member, files| {
            let windows: Vec<_> = capture.windows(&member.load(files, source.up)?, &member.label, 0).collect();
            let path = self.output.join(format!("{}.npz", member.label));
            create_folder(path.parent().expect("a label has a class"))?;
            write_file(&path, &views_npz(&member.label, ring, &windows, &provenance))
        })?;
        let objects = written.len();
        output.print(
            &json!({ "objects": objects, "views": ring.size, "skipped": skipped }),
            &format!("Wrote {} views of each of {objects} objects to {}", ring.size, self.output.display()),
        )
    }
}
