//! `vantage library teach`

use crate::collection::{CollectionArguments, warn_of};
use crate::input::one_of;
use crate::output::{Output, progress_bar, write_file};
use anyhow::{Result, ensure};
use serde_json::json;
use std::path::PathBuf;
use std::sync::Mutex;
use vantage::formats::{Collection, load_mesh};
use vantage::geometry::{Object, Unit, UpAxis};
use vantage::observation::{Specimen, Taught};

/// Teach your own classes from a few meshes each, which may lie any way round
#[derive(clap::Args)]
pub struct Teach {
    /// A folder or zip of class/mesh. Meshes in class/test/ are left out
    #[arg(value_name = "DIR")]
    path: PathBuf,
    /// The file to write, which `vantage classify --library` and the page read
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Tell sizes apart, with this as the unit of every mesh whose format states none
    #[arg(long, value_name = "UNIT", ignore_case = true, value_parser = one_of::<Unit>())]
    keep_size: Option<Unit>,
}

impl Teach {
    pub fn run(self, output: Output) -> Result<()> {
        let source = CollectionArguments { path: self.path, up: None };
        let Collection { mut members, skipped } = source.list()?;
        members.retain(|member| member.label.is_training());
        let most = Taught::MAX_SPECIMENS;
        ensure!(
            members.len() <= most,
            "a taught library holds at most {most} meshes; for more, use `vantage library build`"
        );

        let bar = progress_bar("Examining", members.len());
        let gathered = Mutex::new((Vec::new(), skipped));
        source.for_each(members, |member, files| {
            let specimen = load_mesh(&member.path, files).map(|file| {
                Specimen::new(
                    member.label.name,
                    member.label.class,
                    &Object::new(&file.mesh, UpAxis::Z),
                    (&file).into(),
                )
            });
            let (specimens, skipped) = &mut *gathered.lock().expect("no thread panics");
            match specimen {
                Ok(specimen) => specimens.push(specimen),
                Err(reason) => skipped.push(reason),
            }
            bar.inc(1);
            Ok(())
        })?;
        bar.finish_and_clear();

        let (mut specimens, mut skipped) = gathered.into_inner()?;
        skipped.sort();
        warn_of(&skipped);
        ensure!(!specimens.is_empty(), "{} has no readable meshes laid out as class/mesh", source.path.display());
        specimens.sort_by(|a, b| (&a.class, &a.name).cmp(&(&b.class, &b.name)));
        let taught = Taught { specimens, kept_size: self.keep_size };
        write_file(&self.output, &taught.to_bytes())?;
        let (objects, classes) = (taught.specimens.len(), taught.classes());
        let skipped: Vec<_> = skipped.iter().map(|skipped| &skipped.reason).collect();
        output.print(
            &json!({ "objects": objects, "classes": classes, "skipped": skipped }),
            &format!("Wrote {objects} objects of {} classes to {}", classes.len(), self.output.display()),
        )
    }
}
