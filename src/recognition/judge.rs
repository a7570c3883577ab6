//! The models that a page can ask.

use serde::{Deserialize, Serialize};

/// Which model is asked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Judge {
    /// The learned model, which is built in.
    #[default]
    Learned,
    /// The paper's model with the shipped view library, or a model from a person's file.
    Paper,
    /// A person's own classes.
    Taught,
}
