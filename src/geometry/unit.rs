//! Units of length, for the files that state none.

use serde::{Deserialize, Serialize};

/// What a mesh's coordinates count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[strum(ascii_case_insensitive)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Unit {
    #[strum(to_string = "mm")]
    Millimetre,
    #[strum(to_string = "cm")]
    Centimetre,
    #[strum(to_string = "m")]
    Metre,
    #[strum(to_string = "in")]
    Inch,
}

impl Unit {
    /// Its length in metres.
    pub fn metres(self) -> f64 {
        match self {
            Self::Millimetre => 0.001,
            Self::Centimetre => 0.01,
            Self::Metre => 1.0,
            Self::Inch => 0.0254,
        }
    }
}
