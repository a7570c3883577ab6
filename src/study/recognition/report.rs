//! From records to tables and figures.

use super::confidence::bins;
use super::examiner::CHOOSERS;
use super::{Guess, Record, Visit, auroc, calibration_error};
use crate::geometry::UpAxis;
use crate::planning::Policy;
use crate::recognition::DEFAULT_VIEWS;
use crate::study::Provenance;
use crate::study::figure::{Chart, Figure, LineChart, Panel, Series, Stroke};
use crate::study::fusion::{StudyError, views_label};
use crate::study::statistics::{Interval, RESAMPLES, bootstrap, mean};
use crate::study::table::{Table, Value};
use serde::{Deserialize, Serialize};

const MODELS: [&str; 2] = ["Learned model", "Paper's model"];
/// The numbers of views at which confidence is checked.
const CHECKED: [usize; 3] = [1, 3, DEFAULT_VIEWS];
/// Places in [`CHOOSERS`].
const RANDOM: usize = 0;
const SPREAD: usize = 1;
const ACTIVE: usize = 2;
const GOODNESS: usize = 3;

/// What the study found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// [`Self::FORMAT`] when it was written.
    pub format: u32,
    /// How to repeat it.
    pub provenance: Provenance,
    /// How many labelled objects were scored.
    pub objects: usize,
    /// Its tables.
    pub tables: Vec<Table>,
    /// Each figure's name, caption and curves.
    charts: Vec<(String, String, LineChart)>,
}

impl Report {
    /// Rises with any change to the fields.
    pub const FORMAT: u32 = 1;
    /// Where the shipped report lies within `static/`.
    pub const SHIPPED: &str = "studies/recognition.json";

    /// The whole report as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(bytes: &[u8]) -> Result<Self, StudyError> {
        let report: Self = serde_json::from_slice(bytes).map_err(|e| StudyError::UnreadableReport(e.to_string()))?;
        let unknown = StudyError::UnreadableReport(format!("format {}", report.format));
        if report.format == Self::FORMAT { Ok(report) } else { Err(unknown) }
    }

    /// Its figures.
    pub fn figures(&self) -> Vec<Figure> {
        let figure = |(name, title, chart)| Figure { name, title, chart: Chart::Lines(chart) };
        self.charts.iter().cloned().map(figure).collect()
    }
}

/// Everything that was tried.
pub struct Records {
    /// The labelled objects, of which there is at least one.
    pub objects: Vec<Record>,
    /// Other authors' furniture.
    pub others: Vec<Visit>,
    /// Named sets of objects that are of no class.
    pub strangers: Vec<(String, Vec<Visit>)>,
}

/// The mean of some shares in percent, with an interval from resampling them.
fn percent(shares: impl Iterator<Item = f64>) -> Interval {
    let shares: Vec<f64> = shares.collect();
    let drawn_mean = |drawn: &[u32]| shares.iter().zip(drawn).map(|(share, &n)| share * f64::from(n)).sum::<f64>();
    bootstrap(&vec![0; shares.len()], RESAMPLES, 0, |drawn| vec![100.0 * drawn_mean(drawn) / shares.len() as f64])[0]
}

fn table(name: &str, title: &str, columns: &[&str], decimals: usize, rows: Vec<Vec<Value>>) -> Table {
    let columns = columns.iter().map(|&column| column.to_owned()).collect();
    Table { name: format!("recognition-{name}"), title: title.to_owned(), columns, rows, decimals }
}

fn chooser_label(chooser: usize) -> &'static str {
    CHOOSERS[chooser].map_or("OLIVE's goodness", Policy::label)
}

impl Record {
    fn guesses(&self, model: usize, chooser: usize, views: usize) -> impl Iterator<Item = Guess> {
        self.walks[model][chooser].iter().map(move |guesses| guesses[views - 1])
    }

    fn accuracy(&self, model: usize, chooser: usize, views: usize) -> f64 {
        mean(&self.guesses(model, chooser, views).map(|guess| f64::from(guess.right)).collect::<Vec<_>>())
    }
}

impl Records {
    /// Adds them up.
    pub fn report(&self, provenance: Provenance) -> Report {
        let curves = [0, 1].map(|model| Vec::from_iter((0..CHOOSERS.len()).map(|chooser| self.curve(model, chooser))));
        Report {
            format: Report::FORMAT,
            provenance,
            objects: self.objects.len(),
            tables: vec![accuracies(&curves), self.conditions(), self.confidence(), self.unknown(), self.policies()],
            charts: vec![by_views(&curves), self.reliability()],
        }
    }

    fn over_objects(&self, share: impl Fn(&Record) -> f64) -> Interval {
        percent(self.objects.iter().map(share))
    }

    fn curve(&self, model: usize, chooser: usize) -> Curve {
        std::array::from_fn(|earlier| self.over_objects(|record| record.accuracy(model, chooser, earlier + 1)))
    }

    fn conditions(&self) -> Table {
        type Share<'a> = &'a dyn Fn(&Record) -> f64;
        let row = |name: &str, share: Share, reference: Option<Share>| {
            let change = reference.map(|reference| self.over_objects(|record| share(record) - reference(record)));
            vec![name.into(), Value::Interval(self.over_objects(share)), change.map_or(Value::Empty, Value::Interval)]
        };
        let (clean, told): (Share, Share) = (&|it| it.accuracy(0, RANDOM, 3), &|it| it.told[0].right.into());
        let mut rows = vec![
            row("Three random views on the ring", clean, None),
            row("Three views: any azimuth, pitch 10° to 60°, Kinect noise", &|it| it.noisy, Some(clean)),
            row("Default settings, up given", told, None),
            row("Up given, any heading", &|it| it.told[1].right.into(), Some(told)),
            row("No hint, as saved", &|it| it.untold[0].right.into(), Some(told)),
            row("No hint, Z up, any heading", &|it| it.untold[1].right.into(), Some(told)),
            row("No hint, Y up, any heading", &|it| it.untold[2].right.into(), Some(told)),
            row(
                "Up axis found, of the last two",
                &|it| f64::from(it.untold[1].up == UpAxis::Z).midpoint((it.untold[2].up == UpAxis::Y).into()),
                None,
            ),
        ];
        if self.objects[0].taught.is_some() {
            let share: Share = &|it| it.taught.is_some_and(|visit| visit.right).into();
            rows.push(row("Taught from five meshes a class, all turned any way", share, None));
        }
        for (name, counts) in [("forced choice", true), ("unknown counted as wrong", false)] {
            let shares = self.others.iter().map(|visit| f64::from(visit.right && (counts || !visit.unknown)));
            let name = format!("{} pieces by other authors, no hint, {name}", self.others.len());
            rows.extend(
                (!self.others.is_empty())
                    .then(|| vec![name.as_str().into(), Value::Interval(percent(shares)), Value::Empty]),
            );
        }
        let views = mean(&self.objects.iter().map(|record| record.told[0].views as f64).collect::<Vec<_>>());
        let title = format!(
            "Forced-choice accuracy in % with 95% intervals, and its paired change. The default settings took {views:.1} views on average"
        );
        table("conditions", &title, &["Condition", "Accuracy", "Change"], 1, rows)
    }

    fn confidence(&self) -> Table {
        let row = |model: usize, views: usize| {
            let of_object = |(object, record): (usize, &Record)| {
                record.guesses(model, RANDOM, views).map(|guess| (guess, object)).collect::<Vec<_>>()
            };
            let mut all: Vec<_> = self.objects.iter().enumerate().flat_map(of_object).collect();
            all.sort_by(|a, b| a.0.confidence.total_cmp(&b.0.confidence));
            let intervals = bootstrap(&vec![0; self.objects.len()], RESAMPLES, 0, |drawn| {
                let counted: Vec<_> = all.iter().map(|&(guess, object)| (guess, drawn[object])).collect();
                vec![calibration_error(counted.iter().copied()), auroc(&counted)]
            });
            [MODELS[model].into(), Value::Count(views)]
                .into_iter()
                .chain(intervals.into_iter().map(Value::Interval))
                .collect()
        };
        let rows = [0, 1].into_iter().flat_map(|model| CHECKED.map(|views| row(model, views))).collect();
        let title =
            "Expected calibration error, and how well confidence separates right verdicts from wrong, on random views";
        table("confidence", title, &["Model", "Views", "Calibration error", "AUROC"], 3, rows)
    }

    fn unknown(&self) -> Table {
        let furniture: Vec<_> = self.objects.iter().map(|record| record.untold[0]).collect();
        let sets = [("The labelled furniture", &furniture), ("Other authors' furniture", &self.others)].into_iter();
        let sets = sets.chain(self.strangers.iter().map(|(name, visits)| (name.as_str(), visits)));
        let row = |(name, visits): (&str, &Vec<Visit>)| {
            let share = percent(visits.iter().map(|visit| visit.unknown.into()));
            vec![name.into(), Value::Count(visits.len()), Value::Interval(share)]
        };
        let rows = sets.filter(|(_, visits)| !visits.is_empty()).map(row).collect();
        table(
            "unknown",
            "Objects called unknown, in %, with the default settings and no hint",
            &["Set", "Objects", "Unknown"],
            1,
            rows,
        )
    }

    fn policies(&self) -> Table {
        let seeds = self.objects[0].walks[0][0].len();
        let row = |model: usize, (chooser, views): (usize, usize)| {
            let lead = |record: &Record, seed: usize| {
                let right =
                    |chooser: usize, views: usize| f64::from(record.walks[model][chooser][seed][views - 1].right);
                right(ACTIVE, 3) - right(chooser, views)
            };
            let of_seed = |seed| mean(&self.objects.iter().map(|record| lead(record, seed)).collect::<Vec<_>>());
            let of_object =
                |record: &Record| record.accuracy(model, ACTIVE, 3) - record.accuracy(model, chooser, views);
            let rival = format!("{}, {}", chooser_label(chooser), views_label(views));
            let intervals = [percent((0..seeds).map(of_seed)), self.over_objects(of_object)].map(Value::Interval);
            [MODELS[model].into(), rival.as_str().into()].into_iter().chain(intervals).collect()
        };
        let rivals = [(RANDOM, DEFAULT_VIEWS), (RANDOM, 3), (SPREAD, 3), (GOODNESS, 3)];
        let rows = [0, 1].into_iter().flat_map(|model| rivals.map(|rival| row(model, rival))).collect();
        let title = format!(
            "The lead of three active views in points of accuracy, with paired 95% intervals from resampling the {seeds} seeds or the objects"
        );
        table("policies", &title, &["Model", "Over", "By seeds", "By objects"], 2, rows)
    }

    fn reliability(&self) -> (String, String, LineChart) {
        let curve = |model: usize, style: usize| {
            let guesses = self.objects.iter().flat_map(|record| record.guesses(model, RANDOM, CHECKED[style]));
            let bins = bins(guesses.map(|guess| (guess, 1)));
            // A bin with under 1% of the verdicts holds only a few objects.
            let least = bins.iter().map(|bin| bin.count).sum::<f64>() / 100.0;
            let point = |bin: &super::confidence::Bin| {
                (100.0 * bin.confidence / bin.count, (100.0 * bin.right / bin.count).into())
            };
            let points = bins.iter().filter(|bin| bin.count >= least).map(point).collect();
            Series { name: views_label(CHECKED[style]), style, stroke: Stroke::Solid, points }
        };
        let ideal = Series {
            name: "Ideal".into(),
            style: 4,
            stroke: Stroke::Dashed,
            points: [20.0, 100.0].map(|x| (x, x.into())).into(),
        };
        let panel = |model: usize| Panel {
            title: MODELS[model].into(),
            series: [ideal.clone()].into_iter().chain((0..CHECKED.len()).map(|style| curve(model, style))).collect(),
        };
        let chart = LineChart {
            x_title: "Confidence (%)".into(),
            y_title: "Right (%)".into(),
            x_ticks: [20.0, 40.0, 60.0, 80.0, 100.0].map(|x| (x, x.to_string())).into(),
            decimals: 1,
            panels: [0, 1].map(panel).into(),
        };
        let title =
            "Reliability: how often verdicts of each confidence are right. Bins with under 1% of them are left out";
        ("recognition-reliability".into(), title.into(), chart)
    }
}

/// Accuracy from one to six views.
type Curve = [Interval; DEFAULT_VIEWS];

fn accuracies(curves: &[Vec<Curve>; 2]) -> Table {
    let rows = MODELS.iter().zip(curves).flat_map(|(&model, curves)| {
        curves.iter().enumerate().map(move |(chooser, curve)| {
            [model.into(), chooser_label(chooser).into()].into_iter().chain(curve.map(Value::Interval)).collect()
        })
    });
    let title = "Forced-choice accuracy of Bayes in %, with 95% intervals from resampling the objects";
    table("accuracy", title, &["Model", "Views", "1", "2", "3", "4", "5", "6"], 1, rows.collect())
}

fn by_views(curves: &[Vec<Curve>; 2]) -> (String, String, LineChart) {
    let series = |(style, curve): (usize, &Curve)| Series {
        name: chooser_label(style).into(),
        style,
        stroke: Stroke::Solid,
        // The policies' bands would cover each other; the paired table has the intervals that matter.
        points: (1..).zip(curve).map(|(views, accuracy)| (f64::from(views), accuracy.value.into())).collect(),
    };
    let panels = MODELS
        .iter()
        .zip(curves)
        .map(|(&model, curves)| Panel { title: model.into(), series: curves.iter().enumerate().map(series).collect() });
    let chart = LineChart {
        x_title: "Views".into(),
        y_title: "Accuracy (%)".into(),
        x_ticks: (1..=DEFAULT_VIEWS).map(|views| (views as f64, views.to_string())).collect(),
        decimals: 1,
        panels: panels.collect(),
    };
    ("recognition-views".into(), "Accuracy against the number of views, for each way to choose them".into(), chart)
}
