//! A report's tables.

use super::records::{ACTIVE, CHECKED, Curve, GOODNESS, MODELS, RANDOM, SPREAD, chooser_label, percent};
use super::{Record, Records, Visit, auroc, calibration_error};
use crate::geometry::UpAxis;
use crate::recognition::DEFAULT_VIEWS;
use crate::study::statistics::{RESAMPLES, bootstrap, mean};
use crate::study::table::{Table, Value, views_label};

fn table(name: &str, title: &str, columns: &[&str], decimals: usize, rows: Vec<Vec<Value>>) -> Table {
    let columns = columns.iter().map(|&column| column.to_owned()).collect();
    Table { name: format!("recognition-{name}"), title: title.to_owned(), columns, rows, decimals }
}

pub(super) fn accuracies(curves: &[Vec<Curve>; 2]) -> Table {
    let rows = MODELS.iter().zip(curves).flat_map(|(&model, curves)| {
        curves.iter().enumerate().map(move |(chooser, curve)| {
            [model.into(), chooser_label(chooser).into()].into_iter().chain(curve.map(Value::Interval)).collect()
        })
    });
    let title = "Forced-choice accuracy of Bayes in %, with 95% intervals from resampling the objects";
    table("accuracy", title, &["Model", "Views", "1", "2", "3", "4", "5", "6"], 1, rows.collect())
}

impl Records {
    pub(super) fn conditions(&self) -> Table {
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

    pub(super) fn confidence(&self) -> Table {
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

    pub(super) fn unknown(&self) -> Table {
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

    pub(super) fn policies(&self) -> Table {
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
}
