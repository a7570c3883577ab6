//! A report's figures.

use super::{Cell, Contrast, Report, paper};
use crate::study::figure::{Chart, Figure, LineChart, Panel, Series, Stroke};
use crate::study::statistics::{Interval, mean};
use crate::study::table::views_label;

impl Report {
    /// Fig. 2, and Table 2 against kept views and against captures, as far as they were computed.
    pub fn figures(&self) -> Vec<Figure> {
        [self.figure_2(), self.against_views(), self.against_captures()].into_iter().flatten().collect()
    }

    fn figure_2(&self) -> Option<Figure> {
        let panels =
            paper::TABLE_1.iter().map(|row| Some(scatter(self.contrast(row.views)?))).collect::<Option<Vec<_>>>()?;
        let goodness = || self.cells.iter().flat_map(|cell| &cell.goodness).map(|goodness| 5.0 * goodness);
        let [first, last] = [goodness().fold(f64::MAX, f64::min).floor(), goodness().fold(0.0, f64::max).ceil()];
        let x_ticks =
            (first as u32..=last as u32).map(|fifths| f64::from(fifths) / 5.0).map(|x| (x, format!("{x:.1}")));
        let title = "Fig. 2: each part's AP against the goodness of its views, with a regression line and its 95% band";
        Some(figure("figure-2", title, ["Goodness of the kept views, G", "AP"], x_ticks.collect(), panels))
    }

    /// A curve for each planner.
    fn curves(&self, x: impl Fn(&Cell) -> f64) -> Option<Vec<Series>> {
        let curve = |(style, row): (usize, &[Cell])| {
            let points = row.iter().map(|cell| (x(cell), over_runs(cell))).collect();
            Series { name: row[0].arm.planner.label(), style, stroke: Stroke::Solid, points }
        };
        Some(self.rows().enumerate().map(curve).collect::<Vec<_>>()).filter(|curves| !curves.is_empty())
    }

    fn against_views(&self) -> Option<Figure> {
        let ours = self.curves(|cell| cell.arm.views as f64)?;
        let published = |(row, curve): (&[Cell], &Series)| {
            let points: Vec<_> =
                row.iter().filter_map(|cell| Some((cell.arm.views as f64, paper::map(cell.arm)?.into()))).collect();
            (!points.is_empty()).then(|| Series { stroke: Stroke::Dashed, points, ..curve.clone() })
        };
        let theirs = self.rows().zip(&ours).filter_map(published).collect();
        let mut panels = vec![
            Panel { title: "Ours".into(), series: ours },
            Panel { title: "Paper, on T-LESS".into(), series: theirs },
        ];
        panels.retain(|panel| !panel.series.is_empty());
        let x_ticks = self.settings.budgets.iter().map(|&views| (views as f64, views.to_string())).collect();
        let title = "mAP against kept views. A band spans the runs";
        Some(figure("kept-views", title, ["Kept views a part, K", "mAP"], x_ticks, panels))
    }

    fn against_captures(&self) -> Option<Figure> {
        let series = self.curves(|cell| libm::log10(cell.captures))?;
        let most = self.rows().flatten().map(|cell| cell.captures).fold(1.0, f64::max);
        let ticks = [1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0].into_iter().filter(|&tick| tick < 2.0 * most);
        let x_ticks = ticks.map(|tick| (libm::log10(tick), tick.to_string())).collect();
        let title = "mAP against the frames taken, kept or not. A curve's points are its values of K, and its band spans the runs";
        let panels = vec![Panel { title: String::new(), series }];
        Some(figure("captures", title, ["Captures a part (log scale)", "mAP"], x_ticks, panels))
    }
}

/// mAP between its least and greatest in any run. Intervals over the parts are far wider than the gaps between
/// planners, because the same parts are hard for all of them.
fn over_runs(cell: &Cell) -> Interval {
    let maps = || cell.maps.iter().copied();
    Interval { value: mean(&cell.maps), low: maps().fold(1.0, f64::min), high: maps().fold(0.0, f64::max) }
}

fn scatter(contrast: Contrast) -> Panel {
    let goodness = || contrast.low.goodness.iter().chain(&contrast.high.goodness).copied();
    let (least, most) = (goodness().fold(f64::MAX, f64::min), goodness().fold(0.0, f64::max));
    let at: Vec<f64> = (0..=4).map(|step| least + (most - least) * f64::from(step) / 4.0).collect();
    let line = at.iter().copied().zip(contrast.regression(&at)).collect();
    let mut series = vec![Series { name: "Regression".into(), style: 4, stroke: Stroke::Trend, points: line }];
    for (style, cell) in [contrast.low, contrast.high].into_iter().enumerate() {
        let points = cell.goodness.iter().zip(&cell.precisions).map(|(&x, &y)| (x, y.into())).collect();
        series.push(Series { name: cell.arm.planner.label(), style, stroke: Stroke::Scatter, points });
    }
    Panel { title: views_label(contrast.low.arm.views), series }
}

fn figure(name: &str, title: &str, axes: [&str; 2], x_ticks: Vec<(f64, String)>, panels: Vec<Panel>) -> Figure {
    let [x_title, y_title] = axes.map(str::to_owned);
    let chart = Chart::Lines(LineChart { x_title, y_title, x_ticks, decimals: 3, panels });
    Figure { name: format!("olive-{name}"), title: title.to_owned(), chart }
}
