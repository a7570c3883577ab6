//! A report's figures. A scheme has the same colour and marker in all of them.

use super::experiment::{ODOMETRY_ERRORS, SIGMAS};
use super::tables::rivals_label;
use super::{Cell, Experiment, MAX_VIEWS, Measure, RIVALS, Report, SHOWN_VIEWS, Summary};
use crate::fusion::Scheme;
use crate::study::figure::{Chart, Figure, HeatMap, LineChart, Panel, Scale, Series, Stroke, Tile};
use crate::study::statistics::Interval;
use crate::study::table::{Value, rounded, views_label};
use std::cmp::Ordering;

/// The paper's four schemes. The hybrid's curve would only cover the HMMs'.
const DRAWN: [Scheme; 4] = [Scheme::HmmDep, Scheme::HmmIndep, Scheme::Maxs, Scheme::Maxc];
/// The style of what belongs to no one scheme.
const NEUTRAL: usize = 4;

fn curve(name: &str, style: usize, stroke: Stroke, value: impl Fn(usize) -> Option<Interval>) -> Series {
    let points = (1..=MAX_VIEWS).filter_map(|views| Some((views as f64, value(views)?))).collect();
    Series { name: name.to_owned(), style, stroke, points }
}

fn against_views(y_title: String, decimals: usize, panels: Vec<Panel>) -> Chart {
    let x_ticks = (1..=MAX_VIEWS).map(|views| (views as f64, views.to_string())).collect();
    Chart::Lines(LineChart { x_title: "Views".to_owned(), y_title, x_ticks, decimals, panels })
}

impl Report {
    fn figure(&self, name: &str, what: &str, chart: Chart) -> Figure {
        Figure { name: format!("{}-{name}", self.request.name()), title: self.caption(what), chart }
    }

    /// Every figure that is exported.
    pub fn figures(&self) -> Vec<Figure> {
        match self.request.experiment {
            Experiment::Schemes | Experiment::Own => {
                let measures = [Measure::Recall, Measure::Precision].into_iter();
                let curves = measures.flat_map(|measure| [self.schemes_figure(measure), self.classes_figure(measure)]);
                let confusion = self.confusion_figure(self.subject().cell(Scheme::HmmDep, MAX_VIEWS));
                curves.chain([self.leads_figure(), confusion]).collect()
            }
            Experiment::Odometry => SHOWN_VIEWS.map(|views| self.odometry_figure(views)).into(),
            _ => vec![self.sweep_figure()],
        }
    }

    /// Table 2 as curves, beside the paper's or, for a researcher's own model, beside ours.
    pub fn schemes_figure(&self, measure: Measure) -> Figure {
        let panel = |title: &str, stroke, value: &dyn Fn(Scheme, usize) -> Option<Interval>| Panel {
            title: title.to_owned(),
            series: DRAWN.map(|it| curve(it.label(), it as usize, stroke, |views| value(it, views))).into(),
        };
        let measured = |title: &str, summary: &Summary| {
            panel(title, Stroke::Solid, &|scheme, views| Some(measure.of(summary.cell(scheme, views))))
        };
        let panels = if let [ours, own] = &self.summaries[..] {
            vec![measured("Own model", own), measured(&format!("Vantage, {}", ours.condition.label), ours)]
        } else if self.papers(Scheme::HmmDep, 1, measure).is_some() {
            let papers = |scheme, views| self.papers(scheme, views, measure).map(Interval::from);
            vec![measured("Vantage", self.subject()), panel("The paper (leave-one-out)", Stroke::Dashed, &papers)]
        } else {
            vec![measured("", self.subject())]
        };
        let what = format!("Macro {measure} against the number of views, with 95% intervals");
        self.figure(&measure.to_string(), &what, against_views(format!("Macro {measure} (%)"), 1, panels))
    }

    /// HMM-dep's lead over HMM-indep, and the paper's.
    pub fn leads_figure(&self) -> Figure {
        let recall = |scheme, views| self.papers(scheme, views, Measure::Recall);
        let papers = |views| Some((recall(Scheme::HmmDep, views)? - recall(Scheme::HmmIndep, views)?).into());
        let mut series = vec![
            curve("Measured", 0, Stroke::Solid, |views| Some(self.subject().lead(RIVALS[0], views))),
            curve("The paper", NEUTRAL, Stroke::Dashed, papers),
        ];
        series.retain(|series| !series.points.is_empty());
        let y_title = format!("{} (points)", rivals_label(RIVALS[0]));
        let chart = against_views(y_title, 2, vec![Panel { title: String::new(), series }]);
        self.figure("leads", "HMM-dep's lead in macro recall on the same views, with its 95% interval", chart)
    }

    /// Fig. 4.
    pub fn classes_figure(&self, measure: Measure) -> Figure {
        let curves = DRAWN.map(|scheme| (scheme, self.class_curves(scheme, measure)));
        let scored = self.classes.iter().enumerate().filter(|&(class, _)| curves[0].1[0][class].is_some());
        let panels = scored.map(|(class, name)| {
            let series = curves.iter().map(|(scheme, values)| {
                curve(scheme.label(), *scheme as usize, Stroke::Solid, |k| values[k - 1][class].map(Interval::from))
            });
            Panel { title: name.clone(), series: series.collect() }
        });
        let chart = against_views(format!("Class {measure} (%)"), 1, panels.collect());
        self.figure(&format!("class-{measure}"), &format!("Each class's {measure} against the number of views"), chart)
    }

    /// A confusion matrix, with each row in percent.
    pub fn confusion_figure(&self, cell: &Cell) -> Figure {
        let asked = self.verdicts_by_class();
        let tiles = self.confusion(cell).into_iter().map(|([class, given], verdicts)| {
            let value = 100.0 * f64::from(verdicts) / f64::from(asked[class]);
            let (name, other, all) = (&self.classes[class], &self.classes[given], asked[class]);
            let note = format!("{name} taken for {other}: {verdicts} of {all} verdicts");
            ([class, given], Tile { value, label: if value < 0.5 { "·".to_owned() } else { rounded(value, 0) }, note })
        });
        let chart = Chart::HeatMap(HeatMap {
            x_title: "Taken for".to_owned(),
            y_title: "True class".to_owned(),
            colour_title: "Share of the row (%)".to_owned(),
            columns: self.classes.clone(),
            rows: self.classes.clone(),
            tiles: tiles.collect(),
            scale: Scale::Sequential(100.0),
        });
        let what = format!("Confusion matrix of {} from {}", cell.scheme.label(), views_label(cell.views));
        self.figure(&format!("confusion-{}-{}", cell.scheme, cell.views), &what, chart)
    }

    /// For the odometry experiment: HMM-dep's lead for each σ and true error.
    pub fn odometry_figure(&self, views: usize) -> Figure {
        let tiles = self.summaries.iter().enumerate().map(|(place, summary)| {
            let lead = summary.lead(RIVALS[0], views);
            let (value, range) = Value::Interval(lead).parts(1);
            let label = if lead.sign() == Ordering::Equal { format!("({value})") } else { value.clone() };
            let tile = Tile { value: lead.value, label, note: format!("{value} {}", range.unwrap_or_default()) };
            ([place / ODOMETRY_ERRORS.len(), place % ODOMETRY_ERRORS.len()], tile)
        });
        let tiles: Vec<_> = tiles.collect();
        let degrees = |angles: &[f32]| angles.iter().map(|angle| format!("{angle}°")).collect();
        let chart = Chart::HeatMap(HeatMap {
            x_title: "True error of each move".to_owned(),
            y_title: "σ that HMM-dep assumes".to_owned(),
            colour_title: format!("{} (points)", rivals_label(RIVALS[0])),
            columns: degrees(&ODOMETRY_ERRORS),
            rows: degrees(&SIGMAS),
            scale: Scale::Diverging(tiles.iter().map(|(_, tile)| tile.value.abs().ceil()).fold(1.0, f64::max)),
            tiles,
        });
        let views_label = views_label(views);
        let what =
            format!("HMM-dep's lead in macro recall from {views_label}, in brackets where its 95% interval holds zero");
        self.figure(&format!("lead-{views}"), &what, chart)
    }

    /// Recall under each condition of a sweep: both HMMs, and one view for comparison.
    pub fn sweep_figure(&self) -> Figure {
        let on_scale = self.summaries.iter().any(|summary| summary.condition.x.is_some());
        let x = |place: usize, summary: &Summary| {
            if on_scale { summary.condition.x.map(f64::from) } else { Some(place as f64) }
        };
        let placed: Vec<_> = self.summaries.iter().enumerate().filter_map(|(at, it)| Some((x(at, it)?, it))).collect();
        let series = |name: &str, style, scheme, views| Series {
            name: name.to_owned(),
            style,
            stroke: if on_scale { Stroke::Solid } else { Stroke::Points },
            points: placed.iter().map(|(x, summary)| (*x, summary.cell(scheme, views).recall)).collect(),
        };
        let panels = SHOWN_VIEWS.map(|views| {
            let fused = DRAWN[..2].iter().map(|&scheme| series(scheme.label(), scheme as usize, scheme, views));
            let series = [series("One view", NEUTRAL, Scheme::HmmDep, 1)].into_iter().chain(fused).collect();
            Panel { title: views_label(views), series }
        });
        let chart = Chart::Lines(LineChart {
            x_title: self.request.experiment.axis().to_owned(),
            y_title: "Macro recall (%)".to_owned(),
            x_ticks: placed
                .iter()
                .map(|(x, summary)| {
                    (
                        *x,
                        if on_scale {
                            (*x as f32).to_string().replace('-', "−")
                        } else {
                            summary.condition.label.clone()
                        },
                    )
                })
                .collect(),
            decimals: 1,
            panels: panels.into(),
        });
        self.figure("recall", "Macro recall with 95% intervals", chart)
    }
}
