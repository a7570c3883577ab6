//! A grid of numbers, each on its own colour.

use super::canvas::{Anchor, Canvas, text_width};
use crate::study::table::rounded;

const ABOVE_ZERO: &str = "#2f7fd6";
const BELOW_ZERO: &str = "#e0701a";
/// The longest name that is written in full.
const LONGEST_NAME: usize = 18;

/// How values become colours.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scale {
    /// From clear at zero to blue at this value.
    Sequential(f64),
    /// From orange at minus this value, through clear at zero, to blue.
    Diverging(f64),
}

/// One square of the grid.
#[derive(Debug, Clone, PartialEq)]
pub struct Tile {
    /// What decides its colour.
    pub value: f64,
    /// What is written on it.
    pub label: String,
    /// What shows on hover.
    pub note: String,
}

/// A heat map. Each tile's element has `data-tile="row column"`, so that a page can tell which was clicked.
#[derive(Debug, Clone, PartialEq)]
pub struct HeatMap {
    /// What the columns are.
    pub x_title: String,
    /// What the rows are.
    pub y_title: String,
    /// What the colours are, with the unit.
    pub colour_title: String,
    /// The columns' names.
    pub columns: Vec<String>,
    /// The rows' names.
    pub rows: Vec<String>,
    /// The tiles by row and column. Those left out stay empty.
    pub tiles: Vec<([usize; 2], Tile)>,
    /// The colours.
    pub scale: Scale,
}

impl HeatMap {
    pub(super) fn draw(&self, canvas: &mut Canvas, width: f64) -> [f64; 2] {
        let widest = |names: &[String]| names.iter().map(|name| text_width(&shortened(name))).fold(0.0, f64::max);
        let (columns, rows) = (self.columns.len() as f64, self.rows.len() as f64);
        let names = 24.0 + widest(&self.rows);
        let across = ((width - names) / columns).clamp(14.0, 72.0);
        let down = across.clamp(18.0, 36.0);
        let left = names + ((width - names - across * columns) / 2.0).max(0.0);
        let [right, bottom] = [left + across * columns, down * rows];

        canvas.rectangle([left, 0.0], [right - left, bottom], "fill-opacity=\"0.035\"");
        for ([row, column], tile) in &self.tiles {
            let [x, y] = [left + across * *column as f64, down * *row as f64];
            canvas.noted(&tile.note, &format!("data-tile=\"{row} {column}\""), |canvas| {
                canvas.rectangle([x + 0.5, y + 0.5], [across - 1.0, down - 1.0], &self.fill(tile.value));
                let size = (12.0 * (across - 2.0) / text_width(&tile.label)).min(12.0);
                let font = format!("font-size=\"{size:.1}\"");
                canvas.text([x + across / 2.0, y + down / 2.0], Anchor::Middle, &tile.label, &font);
            });
        }
        for (row, name) in self.rows.iter().enumerate() {
            canvas.text([left - 6.0, down * (row as f64 + 0.5)], Anchor::End, &shortened(name), "");
        }
        let slanted = widest(&self.columns) > across;
        let (anchor, turn) = if slanted { (Anchor::End, 50.0) } else { (Anchor::Middle, 0.0) };
        for (column, name) in self.columns.iter().enumerate() {
            let at = [left + across * (column as f64 + 0.5), bottom + 10.0];
            canvas.turned_text(at, anchor, turn, &shortened(name), "");
        }
        let below = bottom + if slanted { 20.0 + 0.75 * widest(&self.columns) } else { 30.0 };
        canvas.turned_text([left - names + 7.0, bottom / 2.0], Anchor::Middle, 90.0, &self.y_title, BOLD);
        canvas.text([(left + right) / 2.0, below], Anchor::Middle, &self.x_title, BOLD);
        self.draw_legend(canvas, [(left + right) / 2.0, below + 22.0]);
        [width.max(right), below + 56.0]
    }

    fn draw_legend(&self, canvas: &mut Canvas, [middle, top]: [f64; 2]) {
        const STEPS: u8 = 21;
        const STEP_WIDTH: f64 = 7.0;
        let (least, most) = match self.scale {
            Scale::Sequential(most) => (0.0, most),
            Scale::Diverging(most) => (-most, most),
        };
        let half = STEP_WIDTH * f64::from(STEPS) / 2.0;
        for step in (0..STEPS).map(f64::from) {
            let fill = self.fill(least + (most - least) * step / f64::from(STEPS - 1));
            canvas.rectangle([(middle - half).round() + STEP_WIDTH * step, top], [STEP_WIDTH, 10.0], &fill);
        }
        canvas.text([middle - half - 5.0, top + 5.0], Anchor::End, &rounded(least, 0), "font-size=\"11\"");
        canvas.text([middle + half + 5.0, top + 5.0], Anchor::Start, &rounded(most, 0), "font-size=\"11\"");
        canvas.text([middle, top + 23.0], Anchor::Middle, &self.colour_title, "font-size=\"11\"");
    }

    /// The square root lets small values show. Colours stay light enough for the text on them.
    fn fill(&self, value: f64) -> String {
        let (Scale::Sequential(most) | Scale::Diverging(most)) = self.scale;
        let colour = if value < 0.0 { BELOW_ZERO } else { ABOVE_ZERO };
        format!("fill=\"{colour}\" fill-opacity=\"{:.3}\"", 0.75 * (value.abs() / most).min(1.0).sqrt())
    }
}

const BOLD: &str = "font-weight=\"bold\"";

fn shortened(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        return name.to_owned();
    }
    name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
}
