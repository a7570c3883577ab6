//! `vantage study recognition`

use super::{export, text};
use crate::arguments::{ModelName, among, within};
use crate::collection::{CollectionArguments, warn_of};
use crate::disk::create_folder;
use crate::models::load_recogniser;
use crate::output::Output;
use crate::progress::{self, during};
use anyhow::{Result, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use std::path::PathBuf;
use vantage::descriptor::Model;
use vantage::formats::{Member, MeshFile, is_mesh_path, load_mesh};
use vantage::observation::{Library, Taught};
use vantage::recognition::{LearnedModel, Observer, Recogniser};
use vantage::shapes::generated_part;
use vantage::study::Provenance;
use vantage::study::fusion::Protocol;
use vantage::study::recognition::{Examiner, Records, Report, Visit};

pub const DEFAULT_SEEDS: u64 = 20;
/// Meshes of each class that are taught.
const SHOTS: usize = 5;
/// Families of generated parts, well beyond those that training draws on.
const HELD_OUT_PARTS: std::ops::Range<u64> = 1_000_000..1_000_200;

/// Score the learned model, its confidence and the active policy, beside the paper's model, on all cores
#[derive(clap::Args)]
pub struct Recognition {
    /// A folder or zip of class/[train|test/]mesh, in ModelNet10's classes and with Z up
    #[arg(value_name = "DIR")]
    pub path: PathBuf,
    /// The test split, or the held-out part of the training split
    #[arg(long, default_value_t = Protocol::Split, ignore_case = true, value_parser = among(&[Protocol::Split, Protocol::Validation]))]
    pub protocol: Protocol,
    /// How many times each object's views are drawn
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEEDS, value_parser = within(1..=100_u64))]
    pub seeds: u64,
    /// Other authors' furniture as class/mesh, any way up
    #[arg(long, value_name = "DIR")]
    pub others: Option<PathBuf>,
    /// Meshes that are of none of the classes
    #[arg(long, value_name = "DIR")]
    pub unknown: Vec<PathBuf>,
    /// Write every table as CSV, JSON and LaTeX and every figure as SVG
    #[arg(long, value_name = "FOLDER")]
    pub export: Option<PathBuf>,
}

impl Recognition {
    pub fn run(self, output: Output) -> Result<()> {
        self.export.as_deref().map(create_folder).transpose()?;
        let report = self.report()?;
        output.print(&report, &text(&report.tables, &[report.provenance.to_string()]))?;
        self.export.iter().try_for_each(|folder| export(folder, &report.tables, &report.figures(), &report.provenance))
    }

    pub fn report(&self) -> Result<Report> {
        let source = CollectionArguments::at(&self.path);
        let members = members_of(&source)?;
        let (queries, training) = self.protocol.divide(&members.iter().map(|it| &it.label).collect::<Vec<_>>());
        let [queries, training]: [Vec<&Member>; 2] =
            [queries, training].map(|places| places.into_iter().map(|place| &members[place]).collect());
        check_scorable(queries.iter().copied())?;
        let others = self.others.as_deref().map(CollectionArguments::at);
        let other_members = others.as_ref().map(members_of).transpose()?.unwrap_or_default();
        check_scorable(other_members.iter())?;

        let shots = training.chunk_by(|a, b| a.label.class == b.label.class).flat_map(|class| class.iter().take(SHOTS));
        let specimens = on_members(&source, "Teaching", shots.copied(), |id, class, file| {
            Examiner::specimen(id, class, &file.mesh)
        })?;
        let examiner = Examiner {
            models: [Recogniser::shipped(), papers_model_without(&queries)?],
            taught: (!specimens.is_empty()).then(|| Recogniser::taught(Taught { specimens, kept_size: None })),
            seeds: self.seeds,
        };
        let objects =
            on_members(&source, "Scoring", queries, |id, class, file| examiner.examine(id, class, &file.mesh))?;
        ensure!(!objects.is_empty(), "{} has no readable meshes in its {}", self.path.display(), self.protocol.label());

        let learned = &examiner.models[0];
        let (mut command, mut data) = (
            format!("vantage study recognition DIR --protocol {} --seeds {}", self.protocol, self.seeds),
            format!("{} objects of the {} of {}", objects.len(), self.protocol.label(), source.name()?),
        );
        let mut records = Records { objects, others: Vec::new(), strangers: vec![generated_parts(learned)] };
        if let Some(source) = others {
            let visit = |_: &str, class: &str, file: &MeshFile| Examiner::visit(learned, Some(class), file, 0);
            records.others = on_members(&source, "Others' furniture", &other_members, visit)?;
            command += " --others DIR";
            data += &format!("; others' furniture from {}", source.name()?);
        }
        for source in self.unknown.iter().map(|path| CollectionArguments::at(path)) {
            let mut paths = source.paths()?;
            paths.retain(|path| is_mesh_path(path));
            paths.sort();
            let (visits, _) = source.gather("Unknown objects", paths, Vec::new(), |path, files| {
                Ok(Examiner::visit(learned, None, &load_mesh(&path, files)?, 0))
            })?;
            records.strangers.push((source.name()?, visits));
            command += " --unknown DIR";
        }
        Ok(during("Resampling for intervals", || records.report(Provenance::new(command, data))))
    }
}

fn members_of(source: &CollectionArguments) -> Result<Vec<Member>> {
    let collection = source.list()?;
    warn_of(&collection.skipped);
    Ok(collection.members)
}

fn check_scorable<'a>(mut members: impl Iterator<Item = &'a Member> + Clone) -> Result<()> {
    let model = LearnedModel::shipped();
    model.check_unseen(members.clone().map(|member| &member.label))?;
    let known = |member: &Member| model.classes.iter().any(|class| class.eq_ignore_ascii_case(&member.label.class));
    ensure!(members.all(known), "the learned model knows only the classes {}", model.classes.join(", "));
    Ok(())
}

/// The paper's model, with none of the queries in its library.
fn papers_model_without(queries: &[&Member]) -> Result<Recogniser> {
    let shipped = load_recogniser(Some(ModelName::Paper(Model::Wavelet)), None)?;
    let Observer::Paper(library, _) = shipped.observer() else { unreachable!("the paper's model was asked for") };
    let mut library = Library::clone(library);
    library.objects.retain(|entry| queries.iter().all(|query| query.label.name != entry.name));
    Ok(Recogniser::paper(library, shipped.profile().experience.clone()))
}

fn generated_parts(learned: &Recogniser) -> (String, Vec<Visit>) {
    let visit = |family| {
        let file = MeshFile::bare(generated_part(family, 0));
        Examiner::visit(learned, None, &file, 0)
    };
    let bar = progress::bar("Generated parts", HELD_OUT_PARTS.count());
    (
        "Generated parts of new families".to_owned(),
        HELD_OUT_PARTS.into_par_iter().map(visit).progress_with(bar).collect(),
    )
}

/// `work` on each member's label, class and mesh.
fn on_members<'a, T: Send>(
    source: &CollectionArguments,
    title: &'static str,
    members: impl IntoIterator<Item = &'a Member>,
    work: impl Fn(&str, &str, &MeshFile) -> T + Sync,
) -> Result<Vec<T>> {
    let gathered = source.gather(title, Vec::from_iter(members), Vec::new(), |Member { label, path }, files| {
        Ok(work(&label.to_string(), &label.class, &load_mesh(path, files)?))
    });
    Ok(gathered?.0)
}
