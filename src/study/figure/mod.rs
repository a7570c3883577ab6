//! Figures as SVG, the same on the page and in a paper. Text and axes take the colour of the text around them.

mod canvas;
mod heat_map;
mod lines;
mod raster;

pub(crate) use canvas::escape;
pub use heat_map::{HeatMap, Scale, Tile};
pub use lines::{LineChart, Panel, Series, Stroke};
pub use raster::{PRINT_SCALE, png};

use super::Provenance;
use canvas::Canvas;

/// The width of an exported figure in CSS pixels: 7 inches, which spans two columns of a paper.
pub const PRINT_WIDTH: f64 = 672.0;

/// A kind of picture.
#[derive(Debug, Clone, PartialEq)]
pub enum Chart {
    /// Curves with intervals, in one panel or several.
    Lines(LineChart),
    /// A grid of coloured numbers.
    HeatMap(HeatMap),
}

/// A picture with a caption.
#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    /// A name for its files, without an extension.
    pub name: String,
    /// Its caption, which is not drawn.
    pub title: String,
    /// What is drawn.
    pub chart: Chart,
}

impl Figure {
    /// An SVG document laid out for `width` pixels, so that its text keeps its size on any screen. Only a heat map
    /// with very many columns comes out wider.
    pub fn to_svg(&self, width: f64, provenance: &Provenance) -> String {
        let mut canvas = Canvas::default();
        let [width, height] = match &self.chart {
            Chart::Lines(chart) => chart.draw(&mut canvas, width),
            Chart::HeatMap(map) => map.draw(&mut canvas, width),
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" aria-label=\"{}\" fill=\"currentColor\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\"><metadata>{}</metadata>{}</svg>",
            escape(&self.title),
            escape(&provenance.to_string()),
            canvas.finish()
        )
    }
}
