//! Curves with their intervals, on shared axes.

use super::canvas::{Anchor, Canvas, text_width};
use crate::study::statistics::Interval;
use crate::study::table::{Value, rounded};
use serde::{Deserialize, Serialize};

/// Colours that show on white and on black, each with its own marker so that colour is never the only cue.
const STYLES: [(&str, &str); 8] = [
    ("#2f7fd6", "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0"),
    ("#e0701a", "m-2.9-2.9h5.8v5.8h-5.8z"),
    ("#169c78", "m0-3.8 3.7 6.6h-7.4z"),
    ("#c263a6", "m0 3.8 3.7-6.6h-7.4z"),
    ("#8a8f98", "m0-4 4 4-4 4-4-4z"),
    ("#b8960c", "m3.8 0-6.6 3.7v-7.4z"),
    ("#8a6fe0", "m-3.8 0 6.6 3.7v-7.4z"),
    ("#d64550", "m-4-1.6h8v3.2h-8z"),
];
/// Room for the y axis's title, and then for each panel's numbers.
const MARGINS: [f64; 2] = [18.0, 34.0];
const ROW: f64 = 20.0;

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stroke {
    /// A line, with its intervals as a band.
    Solid,
    /// A dashed line with hollow markers, for someone else's numbers.
    Dashed,
    /// Markers with error bars and no line, for an axis of names.
    Points,
    /// Markers alone, each at its own x.
    Scatter,
    /// A fitted line and its band, with no markers.
    Trend,
}

/// One curve.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// Which colour and marker it has.
    pub style: usize,
    /// How it is drawn.
    pub stroke: Stroke,
    /// Its x and y, from left to right.
    pub points: Vec<(f64, Interval)>,
}

/// One pair of axes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// Its heading, which may be empty.
    pub title: String,
    /// Its curves. Later ones lie on top.
    pub series: Vec<Series>,
}

/// Panels with the same scales and one legend. They wrap to fit the width.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LineChart {
    /// What x is, with its unit.
    pub x_title: String,
    /// What y is, with its unit.
    pub y_title: String,
    /// The labelled places on the x axis.
    pub x_ticks: Vec<(f64, String)>,
    /// Digits after the point in the notes that show on hover.
    pub decimals: usize,
    /// The panels.
    pub panels: Vec<Panel>,
}

impl LineChart {
    pub(super) fn draw(&self, canvas: &mut Canvas, width: f64) -> [f64; 2] {
        let top = self.draw_legend(canvas, width);
        let count = self.panels.len().max(1);
        let narrowest = if count > 3 { 124.0 } else { 200.0 };
        let rows = count.div_ceil((((width - MARGINS[0]) / narrowest) as usize).max(1));
        let columns = count.div_ceil(rows);
        let across = (width - MARGINS[0]) / columns as f64;
        let down = (0.6 * across).clamp(if count > 3 { 130.0 } else { 190.0 }, 290.0) + 2.0 * ROW;
        for (place, panel) in self.panels.iter().enumerate() {
            let left = MARGINS[0] + across * (place % columns) as f64 + MARGINS[1];
            let heading = top + down * (place / columns) as f64;
            canvas.text([left, heading + 8.0], Anchor::Start, &panel.title, "font-weight=\"bold\"");
            let plot_top = heading + if panel.title.is_empty() { 6.0 } else { ROW + 4.0 };
            self.draw_panel(canvas, panel, [left, left + across - MARGINS[1] - 6.0], [heading + down - 28.0, plot_top]);
        }
        let bottom = top + down * rows as f64;
        canvas.turned_text([7.0, (top + bottom - ROW) / 2.0], Anchor::Middle, 90.0, &self.y_title, "");
        canvas.text([(width + MARGINS[0] + MARGINS[1]) / 2.0, bottom + 4.0], Anchor::Middle, &self.x_title, "");
        [width, bottom + 14.0]
    }

    fn series(&self) -> impl Iterator<Item = &Series> {
        self.panels.iter().flat_map(|panel| &panel.series)
    }

    /// Returns the height that it takes.
    fn draw_legend(&self, canvas: &mut Canvas, width: f64) -> f64 {
        let mut named: Vec<&str> = Vec::new();
        let [mut x, mut y] = [MARGINS[0], ROW / 2.0];
        for series in self.series() {
            if named.contains(&series.name.as_str()) {
                continue;
            }
            named.push(&series.name);
            let length = 28.0 + text_width(&series.name);
            if x + length > width && x > MARGINS[0] {
                [x, y] = [MARGINS[0], y + ROW];
            }
            series.draw_line(canvas, [[x, y], [x + 22.0, y]]);
            series.draw_marker(canvas, [x + 11.0, y]);
            canvas.text([x + 28.0, y], Anchor::Start, &series.name, "");
            x += length + 14.0;
        }
        y + ROW * 0.8
    }

    fn draw_panel(&self, canvas: &mut Canvas, panel: &Panel, [left, right]: [f64; 2], [bottom, top]: [f64; 2]) {
        let points = || self.series().flat_map(|series| &series.points);
        let [first, last] = extent(points().map(|point| point.0).chain(self.x_ticks.iter().map(|tick| tick.0)));
        let named_axis = self.series().any(|series| series.stroke == Stroke::Points);
        let inset = if named_axis { (right - left) / (2 * self.x_ticks.len().max(1)) as f64 } else { 8.0 };
        let x = |value: f64| left + inset + (value - first) / (last - first) * (right - left - 2.0 * inset);
        let [least, most] = extent(points().flat_map(|(_, y)| [y.low, y.high]));
        let (step, decimals) = round_step((most - least) / ((bottom - top) / 32.0));
        let [lowest, highest] = [(least / step).floor(), (most / step).ceil()];
        let y = |value: f64| bottom + (value / step - lowest) / (highest - lowest) * (top - bottom);

        for tick in lowest as i64..=highest as i64 {
            let (value, opacity) = (tick as f64 * step, if tick == 0 { 0.6 } else { 0.13 });
            let line = format!("stroke=\"currentColor\" stroke-opacity=\"{opacity}\"");
            canvas.path([[left, y(value)], [right, y(value)]], &line);
            canvas.text([left - 5.0, y(value)], Anchor::End, &rounded(value, decimals), TICK);
        }
        let mut free_from = f64::NEG_INFINITY;
        for (value, label) in &self.x_ticks {
            if x(*value) - text_width(label) / 2.0 >= free_from {
                canvas.text([x(*value), bottom + 11.0], Anchor::Middle, label, TICK);
                free_from = x(*value) + text_width(label) / 2.0;
            }
        }
        for (place, series) in panel.series.iter().enumerate() {
            let aside = if named_axis { 9.0 * (place as f64 - (panel.series.len() - 1) as f64 / 2.0) } else { 0.0 };
            series.draw(canvas, |value| x(value) + aside, y, self.decimals);
        }
    }
}

const TICK: &str = "font-size=\"11\" fill-opacity=\"0.75\"";

impl Series {
    /// A style's colour, as CSS.
    pub fn colour(style: usize) -> &'static str {
        STYLES[style % STYLES.len()].0
    }

    fn draw(&self, canvas: &mut Canvas, x: impl Fn(f64) -> f64, y: impl Fn(f64) -> f64, decimals: usize) {
        let colour = Self::colour(self.style);
        let lows = self.points.iter().map(|(at, interval)| [x(*at), y(interval.low)]);
        let highs = self.points.iter().map(|(at, interval)| [x(*at), y(interval.high)]);
        if self.stroke == Stroke::Points {
            let bar = format!("stroke=\"{colour}\" stroke-width=\"1.5\"");
            lows.zip(highs).for_each(|(low, high)| canvas.path([low, high], &bar));
        } else {
            canvas.path(lows.chain(highs.rev()), &format!("fill=\"{colour}\" fill-opacity=\"0.13\""));
        }
        self.draw_line(canvas, self.points.iter().map(|(at, interval)| [x(*at), y(interval.value)]));
        for &(at, interval) in &self.points {
            let (value, range) = Value::Interval(interval).parts(decimals);
            let note = format!("{}: {value} {}", self.name, range.unwrap_or_default());
            canvas.noted(note.trim_end(), "", |canvas| self.draw_marker(canvas, [x(at), y(interval.value)]));
        }
    }

    fn draw_line(&self, canvas: &mut Canvas, points: impl IntoIterator<Item = [f64; 2]>) {
        let pattern = match self.stroke {
            Stroke::Solid | Stroke::Trend => "stroke-width=\"1.8\"",
            Stroke::Dashed => "stroke-width=\"1.3\" stroke-dasharray=\"4 3\"",
            Stroke::Points | Stroke::Scatter => return,
        };
        canvas.path(points, &format!("fill=\"none\" stroke=\"{}\" {pattern}", Self::colour(self.style)));
    }

    fn draw_marker(&self, canvas: &mut Canvas, [x, y]: [f64; 2]) {
        if self.stroke == Stroke::Trend {
            return;
        }
        let (colour, shape) = STYLES[self.style % STYLES.len()];
        let hollow = format!(" fill-opacity=\"0\" stroke=\"{colour}\"");
        let paint = if self.stroke == Stroke::Dashed { hollow.as_str() } else { "" };
        canvas.markup(&format!("<path d=\"M{x:.1} {y:.1}{shape}\" fill=\"{colour}\"{paint}/>"));
    }
}

/// The least and the greatest of the finite values, moved apart if they are the same.
fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let ends = values.filter(|value| value.is_finite()).map(|value| [value, value]);
    let [least, most] = ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    if least < most { [least, most] } else { [least - 1.0, most + 1.0] }
}

/// The least of 1, 2, 5 and 10 times a power of ten that reaches `least`, and the decimals that it needs.
fn round_step(least: f64) -> (f64, usize) {
    let unit = libm::exp10(libm::log10(least).floor());
    let step = unit * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * unit >= least).unwrap_or(10.0);
    (step, (-libm::log10(step) - 1e-9).ceil() as usize)
}
