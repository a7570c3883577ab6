//! What goes into a supplement: one page with chosen panels, which holds its project and the site's files that it needs.

use super::{Control, FileMark, Page, Panel, Project, Runs, Selection, without_remarks, without_source};
use crate::detection::Gov;
use crate::formats::{is_mesh_name, is_zip_name};
use crate::recognition::Judge;

/// A project, cut down to what some panels show.
#[derive(Debug, Clone, PartialEq)]
pub struct Supplement(Project);

/// What an anonymous supplement holds in place of one of the person's files.
#[derive(Debug, Clone, PartialEq)]
pub struct Disguise {
    /// Its name there.
    pub name: String,
    /// Its bytes there, unless they cannot be cleaned and go in as they are.
    pub bytes: Option<Vec<u8>>,
}

impl Supplement {
    /// Leaves out the files and settings that only other panels use.
    pub fn new(whole: &Project, selection: Selection) -> Self {
        let mut project = whole.narrowed(selection.clone());
        if !selection.panels.contains(&Panel::Detector) {
            project.explore.photographs.clear();
            project.explore.goal = Default::default();
        }
        if !selection.panels.contains(&Panel::Robot) {
            project.explore.robot = Default::default();
        }
        // A reader does not have the collections, so there is no use in asking for them by name.
        for Runs { collection, .. } in [&mut project.fusion.runs, &mut project.olive.runs] {
            *collection = None;
        }
        Self(project)
    }

    /// What the page starts from.
    pub fn project(&self) -> &Project {
        &self.0
    }

    /// Whether it has to hold a file of the site.
    pub fn needs(&self, path: &str) -> bool {
        let Self(Project { selection: Some(selection), recognise, explore, .. }) = self else {
            unreachable!("it is narrowed")
        };
        let on = |page| selection.pages().contains(&page);
        let shows = |panel| selection.panels.contains(&panel);
        let reruns_fusion = shows(Panel::FusionRun) || shows(Panel::OwnModel);
        match path {
            "app.js" | "app_bg.wasm" | "worker.js" | "worker_bg.wasm" => true,
            "static/detector.vdet" => {
                let may_use_s2 = shows(Panel::ExploreSettings) && selection.controls.contains(&Control::Settings);
                explore.criterion.gov != Gov::S1
                    || may_use_s2
                    || [Panel::Detector, Panel::Robot, Panel::OliveRun].into_iter().any(shows)
            }
            "static/modelnet10-train.vlib" => {
                reruns_fusion || (recognise.judge == Judge::Paper && recognise.library.is_none())
            }
            "static/modelnet10-test.vlib" => reruns_fusion,
            _ if path.starts_with("static/studies/recognition") => on(Page::Model),
            _ if path.starts_with("static/studies/fusion-") => on(Page::Fusion),
            _ => path.starts_with("static/studies/olive-") && on(Page::Olive),
        }
    }

    /// Renames one of its project's files, and takes out of it what may name its author.
    pub fn disguise(&self, file: &FileMark, bytes: &[u8]) -> Disguise {
        let Project { object, fusion, olive, .. } = &self.0;
        let extension = file.name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let place = self.0.files().iter().position(|other| other.content() == file.content()).unwrap_or_default();
        let name = format!("file-{}.{extension}", place + 1);
        match object.files() {
            _ if fusion.runs.reports.contains(file) || olive.runs.reports.contains(file) => {
                Disguise { name: file.name.clone(), bytes: without_source(bytes) }
            }
            [only] if only == file && (is_mesh_name(&file.name) || is_zip_name(&file.name)) => {
                Disguise { name: format!("object.{extension}"), bytes: without_remarks(extension, bytes) }
            }
            // A mesh's companions, and a capture's frames, are found by their names.
            several if several.contains(file) => Disguise { name: file.name.clone(), bytes: None },
            _ => Disguise { name, bytes: without_remarks(extension, bytes) },
        }
    }

    /// Puts a file in the place of every file with some content.
    pub fn replace(&mut self, old: &FileMark, new: &FileMark) {
        let twins: Vec<FileMark> = self.0.inputs().filter(|file| file.content() == old.content()).cloned().collect();
        // Companions stay as they are, and two with one content still need a name each.
        for twin in twins.iter().filter(|_| old != new) {
            self.0.replace_input(twin, Some(new));
        }
        let Project { fusion, olive, .. } = &mut self.0;
        for file in fusion.runs.reports.iter_mut().chain(&mut olive.runs.reports).chain(&mut olive.plan) {
            if file == old {
                *file = new.clone();
            }
        }
    }
}
