//! `vantage library teach`

use super::announce;
use crate::arguments::one_of;
use crate::collection::CollectionArguments;
use crate::disk::{check_destination, write_file};
use crate::output::Output;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use vantage::formats::{Collection, Member, load_mesh};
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
        check_destination(&self.output)?;
        let source = CollectionArguments::at(&self.path);
        let Collection { mut members, skipped } = source.list()?;
        members.retain(|member| member.label.is_training());
        let most = Taught::MAX_SPECIMENS;
        ensure!(
            members.len() <= most,
            "a taught library holds at most {most} meshes; for more, use `vantage library build`"
        );

        let (mut specimens, skipped) =
            source.gather("Examining", members, skipped, |Member { label, path }, files| {
                let file = load_mesh(&path, files)?;
                Ok(Specimen::new(label.name, label.class, &Object::new(&file.mesh, UpAxis::Z), (&file).into()))
            })?;
        ensure!(!specimens.is_empty(), "{} has no readable meshes laid out as class/mesh", source.path.display());
        specimens.sort_by(|a, b| (&a.class, &a.name).cmp(&(&b.class, &b.name)));
        let taught = Taught { specimens, kept_size: self.keep_size };
        write_file(&self.output, &taught.to_bytes())?;
        announce(output, &self.output, taught.specimens.len(), &taught.classes(), &skipped)
    }
}
