//! A report's figures, each with its name and caption.

use super::Records;
use super::confidence::{Bin, bins};
use super::records::{CHECKED, Curve, MODELS, RANDOM, chooser_label};
use crate::recognition::DEFAULT_VIEWS;
use crate::study::figure::{LineChart, Panel, Series, Stroke};
use crate::study::table::views_label;

pub(super) fn by_views(curves: &[Vec<Curve>; 2]) -> (String, String, LineChart) {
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

impl Records {
    pub(super) fn reliability(&self) -> (String, String, LineChart) {
        let curve = |model: usize, style: usize| {
            let guesses = self.objects.iter().flat_map(|record| record.guesses(model, RANDOM, CHECKED[style]));
            let bins = bins(guesses.map(|guess| (guess, 1)));
            // A bin with under 1% of the verdicts holds only a few objects.
            let least = bins.iter().map(|bin| bin.count).sum::<f64>() / 100.0;
            let point = |bin: &Bin| (100.0 * bin.confidence / bin.count, (100.0 * bin.right / bin.count).into());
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
