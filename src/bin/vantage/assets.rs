//! `vantage assets`

use crate::collection::CollectionArguments;
use crate::library::build_library;
use crate::output::{Output, write_file};
use crate::study::create_folder;
use crate::study::fusion::drive;
use anyhow::{Result, ensure};
use serde_json::json;
use std::path::PathBuf;
use vantage::formats::Split;
use vantage::observation::Setup;
use vantage::study::fusion::{Protocol, Roster, Run, shipped};

const CREDIT: &str = "ModelNet10: Wu et al., 3D ShapeNets, CVPR 2015. For academic research only; the models' authors \
                      keep their copyright.";

/// Recompute what the project ships under static/
#[derive(clap::Args)]
pub struct Assets {
    /// The folder that holds ModelNet10/
    data: PathBuf,
    /// Only the files whose names contain one of these, such as train, validation or fusion-odometry
    #[arg(value_name = "PART")]
    parts: Vec<String>,
    /// The folder to write into
    #[arg(short, long, value_name = "FOLDER", default_value = "static")]
    output: PathBuf,
}

impl Assets {
    pub fn run(self, output: Output) -> Result<()> {
        let mut written = Vec::new();
        self.modelnet(&mut |name, bytes| {
            let path = self.output.join(name);
            create_folder(path.parent().expect("a file lies in a folder"))?;
            write_file(&path, bytes)?;
            written.push(path.display().to_string());
            Ok(())
        })?;
        ensure!(!written.is_empty(), "no file under static/ has {} in its name", self.parts.join(" or "));
        output.print(&json!({ "written": written }), &format!("Wrote {}", written.join(", ")))
    }

    fn wants(&self, name: &str) -> bool {
        self.parts.is_empty() || self.parts.iter().any(|part| name.contains(part))
    }

    /// Everything that is computed from ModelNet10.
    fn modelnet(&self, write: &mut dyn FnMut(&str, &[u8]) -> Result<()>) -> Result<()> {
        let source = CollectionArguments { path: self.data.join("ModelNet10"), up: None };
        for split in [Split::Train, Split::Test] {
            let name = format!("modelnet10-{split}.vlib");
            if self.wants(&name) {
                let (mut library, _) = build_library(&source, split, Setup::default(), CREDIT.to_owned())?;
                if split == Split::Test {
                    library.pictures.clear();
                }
                write(&name, &library.to_bytes())?;
            }
        }

        let name = "modelnet10-validation.txt";
        if self.wants(name) {
            let members = source.list()?.members;
            let labels: Vec<_> = members.iter().map(|member| &member.label).collect();
            let (held_out, _) = Protocol::Validation.divide(&labels);
            write(name, held_out.iter().map(|&object| format!("{}\n", labels[object])).collect::<String>().as_bytes())?;
        }

        let mut requests = shipped();
        requests.retain(|request| self.wants(&request.shipped_path()));
        if !requests.is_empty() {
            let roster = Roster::of_meshes("ModelNet10", source.list()?, None);
            for report in drive(Run::new(roster, requests, None)?, &source)?.reports() {
                write(&report.request.shipped_path(), report.to_json().as_bytes())?;
            }
        }
        Ok(())
    }
}
