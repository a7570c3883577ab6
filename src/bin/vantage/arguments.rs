//! Options and values that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::ops::RangeInclusive;
use std::str::FromStr;
use strum::VariantArray;
use vantage::descriptor::Model;
use vantage::geometry::Ring;
use vantage::observation::Setup;

/// Parses one of an enum's names, and lists them in `--help`.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + FromStr<Err = strum::ParseError> + Into<&'static str> + Copy + Send + Sync,
{
    among(T::VARIANTS)
}

/// The same for only some of its variants.
pub fn among<T>(variants: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = strum::ParseError> + Into<&'static str> + Copy + Send + Sync,
{
    PossibleValuesParser::new(variants.iter().map(|&variant| variant.into())).try_map(|name| name.parse::<T>())
}

/// What `--model` names.
#[derive(Clone, Copy, PartialEq)]
pub enum ModelName {
    Learned,
    /// The paper's model, with this descriptor.
    Paper(Model),
}

pub fn model_name() -> impl TypedValueParser<Value = ModelName> {
    let names = ["learned"].into_iter().chain(Model::VARIANTS.iter().map(|&model| model.into()));
    PossibleValuesParser::new(names).map(|name| name.parse().map_or(ModelName::Learned, ModelName::Paper))
}

/// Parses a number within a range.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + std::fmt::Display + Clone,
{
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// Parses so many numbers with commas between them.
pub fn listed<T: FromStr, const COUNT: usize>(text: &str) -> Option<[T; COUNT]> {
    text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}

#[derive(clap::Args)]
pub struct RingArguments {
    /// Viewpoints on the ring
    #[arg(long, value_name = "N", default_value_t = Ring::default().size, value_parser = within(1..=Setup::MAX_VIEWPOINTS))]
    ring: usize,
    /// The ring's degrees above the horizon
    #[arg(long, value_name = "DEGREES", default_value_t = Ring::default().pitch, allow_negative_numbers = true, value_parser = within(-90.0_f32..=90.0))]
    pitch: f32,
}

impl RingArguments {
    pub fn ring(&self) -> Ring {
        Ring { size: self.ring, pitch: self.pitch }
    }
}
