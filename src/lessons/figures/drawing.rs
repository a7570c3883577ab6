//! What figures are drawn with. Charts are 340 units wide, so their text keeps its size on a phone.

use crate::formats::transparent_png;
use crate::lessons::expression::short;
use crate::paint::Painting;
use base64::prelude::{BASE64_STANDARD, Engine};

pub const ACCENT: &str = "var(--accent)";
pub const WARM: &str = "var(--warm)";
pub const MUTED: &str = "var(--muted)";

pub fn class_colour(class: usize) -> String {
    format!("var(--class-{})", class % 10)
}

pub fn address(painting: &Painting) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(transparent_png(painting)))
}

/// A titled part of a figure. A `small` one shares a phone's width with another.
pub fn panel(size: &str, title: &str, content: &str) -> String {
    format!("<div class=\"panel {size}\"><p class=\"heading\">{title}</p>{content}</div>")
}

/// Attributes that let a pointer set two sliders, which run from left to right and from top to bottom.
pub fn pad([across, down]: [&str; 2], [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> String {
    format!("data-pad=\"{across} {left} {right} {down} {top} {bottom}\"")
}

/// An image on dark film, under some SVG in its own pixels.
pub fn picture(painting: &Painting, label: &str, attributes: &str, overlay: &str) -> String {
    let (width, height) = (painting.width(), painting.height());
    let coarse = if width < 100 { " coarse" } else { "" };
    format!(
        "<svg class=\"film{coarse}\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{label}\" {attributes}>\
         <image width=\"{width}\" height=\"{height}\" href=\"{}\"/>{overlay}</svg>",
        address(painting)
    )
}

/// A ring around a pixel.
pub fn probe(column: f32, row: f32, radius: f32) -> String {
    ["halo", "probe"]
        .map(|class| format!("<circle class=\"{class}\" cx=\"{}\" cy=\"{}\" r=\"{radius}\"/>", column + 0.5, row + 0.5))
        .concat()
}

/// The key to a map of colours.
pub fn legend(label: &str, [low, high]: [String; 2], colour: impl Fn(f32) -> [u8; 4]) -> String {
    let stops = (0..=8_u8)
        .map(|stop| colour(f32::from(stop) / 8.0))
        .map(|[red, green, blue, _]| format!("rgb({red} {green} {blue})"));
    format!(
        "<div class=\"legend\"><span>{label}</span><span>{low}</span><i style=\"background:linear-gradient(90deg,{})\"></i><span>{high}</span></div>",
        stops.collect::<Vec<_>>().join(",")
    )
}

/// The names of some colours.
pub fn key<'a>(entries: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let tags = entries
        .into_iter()
        .map(|(name, colour)| format!("<span class=\"tag\" style=\"--class:{colour}\">{name}</span>"));
    format!("<p class=\"key\">{}</p>", tags.collect::<String>())
}

/// One row of [`bars`]. `length` runs from 0 to 1.
pub fn bar(label: &str, colour: &str, length: f32, value: &str, strong: bool) -> String {
    format!(
        "<li{} style=\"--class:{colour}\"><span>{label}</span><span class=\"track\"><i style=\"width:{:.1}%\"></i></span><span>{value}</span></li>",
        if strong { " class=\"strong\"" } else { "" },
        100.0 * length.clamp(0.0, 1.0)
    )
}

pub fn bars(rows: impl IntoIterator<Item = String>) -> String {
    format!("<ol class=\"ranking\">{}</ol>", rows.into_iter().collect::<String>())
}

/// A chart's numbers, folded away. The first row and the first column are headings.
pub fn numbers(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let cell = |row: usize, (column, text): (usize, &String)| match row == 0 || column == 0 {
        true => format!("<th>{text}</th>"),
        false => format!("<td>{text}</td>"),
    };
    let line = |(row, cells): (usize, Vec<String>)| {
        format!("<tr>{}</tr>", cells.iter().enumerate().map(|at| cell(row, at)).collect::<String>())
    };
    let table: String = rows.into_iter().enumerate().map(line).collect();
    format!(
        "<details><summary>The numbers</summary><div class=\"scroller\" tabindex=\"0\"><table>{table}</table></div></details>"
    )
}

/// A chart's axis: what it shows, its ends, and its ticks.
#[derive(Clone, Copy)]
pub struct Axis<'a>(pub &'a str, pub [f32; 2], pub &'a [f32]);

/// A chart with two axes. Marks are placed in the axes' own units.
pub struct Plot {
    across: [f32; 2],
    up: [f32; 2],
    /// The left, right, top and bottom of the area inside the axes.
    frame: [f32; 4],
    svg: String,
}

impl Plot {
    pub fn new(height: f32, across: Axis, up: Axis) -> Self {
        Self::indented(42.0, height, across, up)
    }

    /// With room at the left for labels of one's own.
    pub fn indented(left: f32, height: f32, across: Axis, up: Axis) -> Self {
        let frame @ [_, right, top, bottom] = [left, 330.0, 8.0, height - 34.0];
        let mut plot = Self { across: across.1, up: up.1, frame, svg: String::new() };
        for &tick in across.2 {
            plot.text([plot.at([tick, 0.0])[0], bottom + 11.0], "", &short(tick.into()));
        }
        for &tick in up.2 {
            let y = plot.at([0.0, tick])[1];
            plot.svg += &format!("<path class=\"grid\" d=\"M{left} {y:.1}H{right}\"/>");
            plot.text([left - 5.0, y], "class=\"end\"", &short(tick.into()));
        }
        plot.text([left.midpoint(right), height - 7.0], "", across.0);
        plot.text([-top.midpoint(bottom), 6.0], "transform=\"rotate(-90)\"", up.0);
        plot
    }

    fn at(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let [left, right, top, bottom] = self.frame;
        let share = |value: f32, [from, to]: [f32; 2]| ((value - from) / (to - from)).clamp(0.0, 1.0);
        [left + share(x, self.across) * (right - left), bottom - share(y, self.up) * (bottom - top)]
    }

    fn text(&mut self, [x, y]: [f32; 2], attributes: &str, text: &str) {
        self.svg += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{text}</text>");
    }

    /// A label left of the frame.
    pub fn row_label(&mut self, y: f32, text: &str) {
        self.text([self.frame[0] - 5.0, self.at([0.0, y])[1]], "class=\"end\"", text);
    }

    /// Names curves to the right of their ends, each moved down as far as it takes to clear the one above.
    pub fn end_labels(&mut self, x: f32, mut ends: Vec<(f32, &str)>) {
        ends.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut free = 0.0_f32;
        for (end, name) in ends {
            let [x, y] = self.at([x, end]);
            self.text([x + 7.0, y.max(free)], "class=\"start\"", name);
            free = y.max(free) + 12.0;
        }
    }

    /// `class` is `line`, `line dashed` or `line thin`.
    pub fn line(&mut self, points: impl IntoIterator<Item = [f32; 2]>, colour: &str, class: &str) {
        let points: Vec<_> =
            points.into_iter().map(|point| self.at(point)).map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
        if !points.is_empty() {
            self.svg += &format!("<path class=\"{class}\" style=\"stroke:{colour}\" d=\"M{}\"/>", points.join("L"));
        }
    }

    pub fn dot(&mut self, point: [f32; 2], radius: f32, colour: &str) {
        let [x, y] = self.at(point);
        self.svg += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" style=\"fill:{colour}\"/>");
    }

    /// A lettered marker that shows on any ground.
    pub fn pin(&mut self, point: [f32; 2], class: &str, letter: &str) {
        let [x, y] = self.at(point);
        self.svg += &format!(
            "<g class=\"pin {class}\" transform=\"translate({x:.1} {y:.1})\"><circle r=\"8\"/><text>{letter}</text></g>"
        );
    }

    /// A column from the axis's foot.
    pub fn column(&mut self, [from, to]: [f32; 2], height: f32, colour: &str) {
        let ([left, top], [right, bottom]) = (self.at([from, height]), self.at([to, self.up[0]]));
        self.svg +=
            &format!("<path style=\"fill:{colour}\" d=\"M{left:.1} {top:.1}H{right:.1}V{bottom:.1}H{left:.1}z\"/>");
    }

    fn area(&self) -> String {
        let [left, right, top, bottom] = self.frame;
        format!("x=\"{left}\" y=\"{top}\" width=\"{}\" height=\"{}\"", right - left, bottom - top)
    }

    /// Fills the frame with a grid of colours.
    pub fn cells(&mut self, painting: &Painting) {
        self.svg += &format!(
            "<image class=\"coarse\" {} preserveAspectRatio=\"none\" href=\"{}\"/>",
            self.area(),
            address(painting)
        );
    }

    /// Lets a pointer inside the frame set two sliders. A name of `_` sets none.
    pub fn pad(&mut self, names: [&str; 2]) {
        self.svg += &format!(
            "<rect fill=\"transparent\" {} {}/>",
            self.area(),
            pad(names, self.across, [self.up[1], self.up[0]])
        );
    }

    /// `label` says in words what the chart shows.
    pub fn finish(self, label: &str) -> String {
        chart(self.frame[3] + 34.0, label, &self.svg)
    }
}

pub fn chart(height: f32, label: &str, marks: &str) -> String {
    format!("<svg class=\"plot\" viewBox=\"0 0 340 {height}\" role=\"img\" aria-label=\"{label}\">{marks}</svg>")
}

/// The least and the greatest of some values.
pub fn extent(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    values.into_iter().fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
}

/// A value's place between two others, from 0 to 1.
pub fn between(value: f32, [low, high]: [f32; 2]) -> f32 {
    (value - low) / (high - low).max(f32::MIN_POSITIVE)
}
