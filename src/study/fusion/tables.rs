//! A report's tables.

use super::{Cell, Experiment, MAX_VIEWS, RIVALS, Report, SHOWN_VIEWS, Summary, paper};
use crate::fusion::Scheme;
use crate::study::statistics::Interval;
use crate::study::table::{Table, Value, views_label};
use strum::VariantArray;

/// One of the paper's two measures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Measure {
    /// How many of a class's objects are found.
    Recall,
    /// How many of the verdicts for a class are right.
    Precision,
}

impl Measure {
    /// Its mean over the classes.
    pub fn of(self, cell: &Cell) -> Interval {
        [cell.recall, cell.precision][self as usize]
    }
}

pub(super) fn rivals_label((one, other): (Scheme, Scheme)) -> String {
    format!("{} − {}", one.label(), other.label())
}

fn by_views(leading: &[&str]) -> Vec<String> {
    leading.iter().map(|&heading| heading.to_owned()).chain((1..=MAX_VIEWS).map(views_label)).collect()
}

fn row_by_views(leading: &[&str], value: impl Fn(usize) -> Value) -> Vec<Value> {
    leading.iter().map(|&name| name.into()).chain((1..=MAX_VIEWS).map(value)).collect()
}

impl Report {
    /// Whether its classes are ModelNet10's, so that the paper's numbers belong beside it.
    fn has_papers_classes(&self) -> bool {
        let furniture = crate::shapes::Shape::VARIANTS.iter().filter(|shape| shape.is_furniture());
        furniture.map(ToString::to_string).eq(self.classes.iter().cloned())
    }

    /// The paper's figure for a cell of Table 2, if it belongs beside ours.
    pub(super) fn papers(&self, scheme: Scheme, views: usize, measure: Measure) -> Option<f64> {
        let comparable = self.has_papers_classes() && self.request.settings.moments().is_some();
        paper::table_2(scheme, views).filter(|_| comparable).map(|figures| figures[measure as usize])
    }

    pub(super) fn caption(&self, what: &str) -> String {
        format!("{what}; {}, {} objects", self.request.settings.protocol.label(), self.objects)
    }

    fn table(&self, name: &str, what: &str, columns: Vec<String>, rows: Vec<Vec<Value>>) -> Table {
        Table { name: format!("{}-{name}", self.request.name()), title: self.caption(what), columns, rows, decimals: 1 }
    }

    /// The tables that say what the experiment found.
    pub fn main_tables(&self) -> Vec<Table> {
        let by_scheme = || [Measure::Recall, Measure::Precision].map(|measure| self.schemes_table(measure));
        match self.request.experiment {
            Experiment::Schemes => by_scheme().into_iter().chain([self.leads_table()]).collect(),
            Experiment::Own => by_scheme().into_iter().chain([self.changes_table()]).collect(),
            Experiment::Models => vec![self.models_table()],
            _ => vec![self.sweep_table()],
        }
    }

    /// Every table that is exported.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = self.main_tables();
        tables.push(self.full_table());
        if self.request.experiment.keeps_mistakes() {
            tables.extend(Measure::VARIANTS.iter().map(|&measure| self.classes_table(measure)));
            let cells = self.subject().cells.iter().filter(|cell| cell.views == MAX_VIEWS);
            tables.extend(cells.chain([self.subject().cell(Scheme::HmmDep, 1)]).map(|cell| self.confusion_table(cell)));
        }
        tables
    }

    /// Table 2, with the paper's row under each of ours.
    pub fn schemes_table(&self, measure: Measure) -> Table {
        let mut rows = Vec::new();
        for scheme in self.subject().schemes() {
            let ours = |views| Value::Interval(measure.of(self.subject().cell(scheme, views)));
            rows.push(row_by_views(&[scheme.label()], ours));
            if scheme != Scheme::Hybrid && self.papers(scheme, 2, measure).is_some() {
                let name = format!("{}, paper", scheme.label());
                rows.push(row_by_views(&[&name], |views| self.papers(scheme, views, measure).into()));
            }
        }
        self.table(
            &measure.to_string(),
            &format!("Macro {measure} in % with 95% intervals"),
            by_views(&["Scheme"]),
            rows,
        )
    }

    /// The paired differences between the HMMs and the hybrid.
    pub fn leads_table(&self) -> Table {
        let row = |rivals| row_by_views(&[&rivals_label(rivals)], |k| Value::Interval(self.subject().lead(rivals, k)));
        let what = "Paired differences in macro recall, in points with 95% intervals";
        Table { decimals: 2, ..self.table("leads", what, by_views(&["Schemes"]), RIVALS.map(row).into()) }
    }

    /// How far a researcher's model is ahead of ours.
    pub fn changes_table(&self) -> Table {
        let change = |scheme, views| Value::Interval(self.subject().cell(scheme, views).change);
        let rows = self.subject().schemes().map(|scheme| row_by_views(&[scheme.label()], |k| change(scheme, k)));
        let ours = &self.summaries[0].condition.label;
        let what = format!("Own model − {ours} in macro recall on the same views, in points with 95% intervals");
        self.table("changes", &what, by_views(&["Scheme"]), rows.collect())
    }

    /// Table 1, and what six views make of each model.
    fn models_table(&self) -> Table {
        let row = |summary: &Summary| {
            let papers = paper::table_1(&summary.condition.label).filter(|_| self.has_papers_classes());
            let mut row = vec![summary.condition.label.as_str().into()];
            for &measure in Measure::VARIANTS {
                row.push(Value::Interval(measure.of(summary.cell(Scheme::HmmDep, 1))));
                row.push(papers.map(|figures| figures[measure as usize]).into());
            }
            row.extend([Scheme::HmmDep, Scheme::HmmIndep].map(|s| Value::Interval(summary.cell(s, MAX_VIEWS).recall)));
            row
        };
        let columns =
            ["Model", "Recall", "Recall, paper", "Precision", "Precision, paper", "HMM-dep, 6", "HMM-indep, 6"];
        let what = "Macro recall and precision from one view, and recall from six, in % with 95% intervals";
        self.table("table", what, columns.map(String::from).into(), self.summaries.iter().map(row).collect())
    }

    /// Recall, and HMM-dep's lead, under each condition.
    fn sweep_table(&self) -> Table {
        let mut columns = vec![self.request.experiment.axis().to_owned(), views_label(1)];
        columns
            .extend(SHOWN_VIEWS.iter().flat_map(|k| ["HMM-dep", "HMM-indep", "Lead"].map(|it| format!("{it}, {k}"))));
        let row = |summary: &Summary| {
            let recall = |scheme, views| Value::Interval(summary.cell(scheme, views).recall);
            let mut row = vec![summary.condition.label.as_str().into(), recall(Scheme::HmmDep, 1)];
            row.extend(SHOWN_VIEWS.into_iter().flat_map(|k| {
                [recall(Scheme::HmmDep, k), recall(Scheme::HmmIndep, k), Value::Interval(summary.lead(RIVALS[0], k))]
            }));
            row
        };
        let what = "Macro recall in % from 1, 2 and 6 views, and HMM-dep's paired lead, with 95% intervals";
        self.table("table", what, columns, self.summaries.iter().map(row).collect())
    }

    /// Every figure, one cell to a row, for plotting elsewhere.
    fn full_table(&self) -> Table {
        let rows = self.summaries.iter().flat_map(|summary| {
            summary.cells.iter().map(|cell| {
                let names =
                    [summary.condition.label.as_str().into(), cell.scheme.label().into(), Value::Count(cell.views)];
                let figures = [cell.recall, cell.precision, cell.accuracy, cell.change].map(Value::Interval);
                names.into_iter().chain(figures).collect()
            })
        });
        let columns = [self.request.experiment.axis(), "Scheme", "Views", "Recall", "Precision", "Accuracy", "Change"];
        self.table("all", "Every result in % with 95% intervals", columns.map(String::from).into(), rows.collect())
    }

    /// The numbers behind Fig. 4.
    fn classes_table(&self, measure: Measure) -> Table {
        let curves: Vec<_> =
            self.subject().schemes().map(|scheme| (scheme, self.class_curves(scheme, measure))).collect();
        let rows = self.classes.iter().enumerate().flat_map(|(class, name)| {
            curves.iter().map(move |(scheme, by_views)| {
                row_by_views(&[name, scheme.label()], |views| by_views[views - 1][class].into())
            })
        });
        let what = format!("Each class's {measure} in %");
        self.table(&format!("class-{measure}"), &what, by_views(&["Class", "Scheme"]), rows.collect())
    }

    /// For 1 to 6 views, each class's figure if it has queries.
    pub(super) fn class_curves(&self, scheme: Scheme, measure: Measure) -> Vec<Vec<Option<f64>>> {
        let classes = |views| self.per_class(self.subject().cell(scheme, views)).into_iter();
        (1..=MAX_VIEWS).map(|k| classes(k).map(|both| both.map(|both| both[measure as usize])).collect()).collect()
    }

    /// A confusion matrix in verdicts, with the runs added up.
    fn confusion_table(&self, cell: &Cell) -> Table {
        let matrix = self.confusion(cell);
        let rows = self.classes.iter().enumerate().map(|(class, name)| {
            let count = |given| Value::Count(matrix.get(&[class, given]).map_or(0, |&count| count as usize));
            [name.as_str().into()].into_iter().chain((0..self.classes.len()).map(count)).collect()
        });
        let columns = ["True class".to_owned()].into_iter().chain(self.classes.iter().cloned()).collect();
        let what = format!("Verdicts of {} from {} in all runs", cell.scheme.label(), views_label(cell.views));
        self.table(&format!("confusion-{}-{}", cell.scheme, cell.views), &what, columns, rows.collect())
    }
}
