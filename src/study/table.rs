//! Tables for a terminal, a spreadsheet, a script and a paper. Text stays text in each.

use super::Provenance;
use super::statistics::Interval;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The version of the JSON export.
const FORMAT: u32 = 1;

/// What a cell holds. JSON has a string, a number, `{value, low, high}` or null.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// A name.
    Text(String),
    /// A whole number.
    Count(usize),
    /// A measurement.
    Number(f64),
    /// A measurement with its 95% interval.
    Interval(Interval),
    /// Nothing.
    Empty,
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Option<f64>> for Value {
    fn from(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }
}

impl Value {
    /// The value as a person reads it, and its interval if that has any width.
    pub fn parts(&self, decimals: usize) -> (String, Option<String>) {
        match *self {
            Self::Text(ref text) => (text.clone(), None),
            Self::Count(count) => (count.to_string(), None),
            Self::Number(number) => (rounded(number, decimals), None),
            Self::Interval(Interval { value, low, high }) => {
                let range = format!("[{}, {}]", rounded(low, decimals), rounded(high, decimals));
                (rounded(value, decimals), (low < high).then_some(range))
            }
            Self::Empty => (String::new(), None),
        }
    }
}

/// A number with a true minus sign, and none on what rounds to zero.
pub fn rounded(number: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    if number < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) { format!("−{digits}") } else { digits }
}

/// "1 view", "2 views" and so on.
pub fn views_label(views: usize) -> String {
    format!("{views} view{}", if views == 1 { "" } else { "s" })
}

/// Rows of values under named columns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// A name for its files, without an extension.
    pub name: String,
    /// Its caption.
    pub title: String,
    /// The columns' headings.
    pub columns: Vec<String>,
    /// The rows, each with a value for every column.
    pub rows: Vec<Vec<Value>>,
    /// Digits after the point, for people. CSV and JSON keep them all.
    pub decimals: usize,
}

impl Table {
    /// Whether a column holds names, which are set flush left.
    pub fn is_text(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Value::Text(_)))
    }

    /// The title and aligned columns, for a terminal.
    pub fn to_text(&self) -> String {
        let cell = |value: &Value| match value.parts(self.decimals) {
            (value, Some(range)) => format!("{value} {range}"),
            (value, None) => value.replace(char::is_control, " "),
        };
        let mut rows = vec![self.columns.clone()];
        rows.extend(self.rows.iter().map(|row| row.iter().map(cell).collect()));
        for column in 0..self.columns.len() {
            let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
            for cell in rows.iter_mut().map(|row| &mut row[column]) {
                *cell = if self.is_text(column) { format!("{cell:<width$}") } else { format!("{cell:>width$}") };
            }
        }
        rows.iter().fold(self.title.clone(), |text, row| text + "\n" + row.join("  ").trim_end())
    }

    /// RFC 4180. A column with intervals becomes three, and a last column has the provenance in its first row.
    pub fn to_csv(&self, provenance: &Provenance) -> String {
        let mut rows = vec![Vec::new(); self.rows.len() + 1];
        for (column, heading) in self.columns.iter().enumerate() {
            let has_intervals = self.rows.iter().any(|row| matches!(row[column], Value::Interval(_)));
            let width = if has_intervals { 3 } else { 1 };
            rows[0].extend(["", " low", " high"][..width].iter().map(|end| csv_text(&format!("{heading}{end}"))));
            for (fields, row) in rows[1..].iter_mut().zip(&self.rows) {
                let end = fields.len() + width;
                match row[column] {
                    Value::Text(ref text) => fields.push(csv_text(text)),
                    Value::Count(count) => fields.push(count.to_string()),
                    Value::Number(number) => fields.push(number.to_string()),
                    Value::Interval(Interval { value, low, high }) => {
                        fields.extend([value, low, high].map(|number| number.to_string()));
                    }
                    Value::Empty => {}
                }
                fields.resize(end, String::new());
            }
        }
        let mut last = [csv_text("provenance"), csv_text(&provenance.to_string())].into_iter();
        rows.iter().map(|fields| format!("{},{}\r\n", fields.join(","), last.next().unwrap_or_default())).collect()
    }

    /// `{format, title, provenance, columns, rows}`.
    pub fn to_json(&self, provenance: &Provenance) -> String {
        let Self { title, columns, rows, .. } = self;
        json!({ "format": FORMAT, "title": title, "provenance": provenance, "columns": columns, "rows": rows })
            .to_string()
    }

    /// A `table` environment that needs the booktabs package. Intervals stand in a smaller row under their values.
    pub fn to_latex(&self, provenance: &Provenance) -> String {
        let line = |cells: Vec<String>| format!("    {} \\\\\n", cells.join(" & "));
        let mut body = String::new();
        for row in &self.rows {
            let (values, ranges): (Vec<_>, Vec<_>) = row.iter().map(|value| value.parts(self.decimals)).unzip();
            body += &line(values.iter().map(|value| latex_text(value)).collect());
            if ranges.iter().any(Option::is_some) {
                let small = |range: String| format!("{{\\scriptsize {}}}", latex_text(&range));
                body += &line(ranges.into_iter().map(|range| range.map(small).unwrap_or_default()).collect());
            }
        }
        let alignment: String = (0..self.columns.len()).map(|at| if self.is_text(at) { 'l' } else { 'r' }).collect();
        let (caption, headings) = (latex_text(&self.title), line(self.columns.iter().map(|c| latex_text(c)).collect()));
        format!(
            "% {provenance}\n% Needs \\usepackage{{booktabs}}.\n\\begin{{table}}\n  \\centering\\small\n  \
             \\caption{{{caption}}}\n  \\begin{{tabular}}{{{alignment}}}\n    \\toprule\n{headings}    \\midrule\n\
             {body}    \\bottomrule\n  \\end{{tabular}}\n\\end{{table}}\n"
        )
    }
}

/// Quoted, and with an apostrophe before what a spreadsheet would run as a formula.
fn csv_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

fn latex_text(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
        // After a row's end these would be read as its arguments.
        '[' | '*' => format!("{{{letter}}}"),
        '<' | '>' | '|' => format!("${letter}$"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '−' => "$-$".to_owned(),
        '×' => "$\\times$".to_owned(),
        '°' => "$^\\circ$".to_owned(),
        'σ' => "$\\sigma$".to_owned(),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
