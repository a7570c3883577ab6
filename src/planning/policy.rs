//! The order in which a sensor visits the ring.

use crate::random::Generator;
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

/// A way to pick viewpoints of the ring.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Policy {
    /// Distinct viewpoints at random, as in the paper. A shorter draw is the start of a longer one.
    #[default]
    Random,
    /// Evenly spaced from a random start.
    Spread,
    /// A random start, and then wherever [`super::expected_gains`] is highest.
    Active,
}

impl Policy {
    /// Its name for people.
    pub fn label(self) -> &'static str {
        match self {
            Self::Random => "Random",
            Self::Spread => "Evenly spread",
            Self::Active => "Active",
        }
    }

    /// `count` distinct places on a ring of `viewpoints`, or all of them if there are fewer. The active policy follows
    /// only the first, which is the random policy's.
    pub fn choose(self, viewpoints: usize, count: usize, generator: &mut Generator) -> Vec<usize> {
        let count = count.min(viewpoints);
        match self {
            Self::Random | Self::Active => {
                let mut order: Vec<usize> = (0..viewpoints).collect();
                order.shuffle(generator);
                order.truncate(count);
                order
            }
            Self::Spread => {
                let start = generator.random_range(0..viewpoints);
                (0..count).map(|view| (start + (view * viewpoints + count / 2) / count) % viewpoints).collect()
            }
        }
    }
}
