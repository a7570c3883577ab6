//! Live figures. Each reads its controls, runs the engine, names some values for its caption, and returns HTML.

pub(super) mod contest;
mod controls;
mod describing;
pub(super) mod drawing;
mod exploring;
mod fusing;
mod matching;
mod seeing;
mod trellis;

pub(super) use contest::Score;
pub(super) use controls::furniture;
pub(super) use seeing::cover;
pub(super) use trellis::{SMALL_RING, quarter_turn, small_trellis};

use super::bench::Bench;
use super::error::{Result, named};
use super::expression::Values;
use super::source::Block;
use controls::Sheet;
use std::collections::BTreeMap;

/// A form's fields by name.
pub type Fields = BTreeMap<String, String>;

type Draw = fn(&mut Sheet, &Bench) -> Result<String>;

const FIGURES: [(&str, Draw); 18] = [
    ("depth", seeing::depth),
    ("normals", seeing::normal_image),
    ("haar", describing::haar),
    ("pyramid", describing::pyramid),
    ("compare", matching::compare),
    ("term", matching::term),
    ("neighbours", matching::neighbours),
    ("ring", fusing::ring),
    ("fusion", fusing::fusion),
    ("recall", fusing::recall),
    ("trellis", trellis::by_hand),
    ("real-trellis", trellis::real),
    ("transition", trellis::transition),
    ("odometry", fusing::odometry),
    ("goodness", exploring::goodness),
    ("olive", exploring::climb),
    ("planners", contest::planners),
    ("contest", contest::contest),
];

/// Draws a block's figure with its controls as `given`, and adds what it names to `values`.
pub(super) fn draw(block: &Block, given: &Fields, values: &mut Values, bench: &Bench) -> Result<String> {
    let figure = named(&FIGURES, block.get("figure").unwrap_or_default(), "figure")?;
    let (start, fixed) = (settings(block, "start", values)?, settings(block, "fix", values)?);
    let mut sheet = Sheet::new(&start, given, &fixed, values);
    let panels = figure(&mut sheet, bench)?;
    Ok(format!("<div><div class=\"panels\">{panels}</div><div class=\"dials\">{}</div></div>", sheet.finish()?))
}

/// What a block's lines with this key assign.
pub(super) fn settings(block: &Block, key: &str, values: &Values) -> Result<Fields> {
    Ok(assignments(&values.fill(&block.all(key).collect::<Vec<_>>().join(","))?.replace('−', "-")))
}

/// Reads `name = value, name = value`.
pub(super) fn assignments(text: &str) -> Fields {
    let pairs =
        text.split(',').filter(|pair| !pair.trim().is_empty()).map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    pairs.map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned())).collect()
}

/// Writes what [`assignments`] reads.
pub(super) fn written(fields: &Fields) -> String {
    fields.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}
