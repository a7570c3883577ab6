//! The learned model as it is stored and shipped.

use super::Experience;
use crate::formats::Label;
use crate::observation::{Classifier, LibraryError};
use crate::sealed::Seal;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

const SEAL: Seal = Seal { signature: b"VANTNET\n", version: 1 };

/// A trained network, and what is needed to use it and to score it fairly.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LearnedModel {
    /// The network.
    pub classifier: Classifier,
    /// Its classes' names, sorted.
    pub classes: Vec<String>,
    /// Whose meshes it learned from, and on what terms.
    pub credit: String,
    /// The [`Self::fingerprint`] of each of them.
    #[serde(with = "crate::packed")]
    pub trained_on: Vec<u64>,
    /// What the validation objects showed.
    pub experience: Experience,
}

impl LearnedModel {
    /// The model that is built in, trained on ModelNet10's training split.
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<LearnedModel>> = LazyLock::new(|| {
            Arc::new(LearnedModel::from_bytes(include_bytes!("../../static/recogniser.vnet")).expect("it is tested"))
        });
        SHIPPED.clone()
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        SEAL.close(self)
    }

    /// Reads and checks what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LibraryError> {
        let model: Self = SEAL.open(bytes)?;
        let classes = model.classes.len();
        let fits = model.classifier.classes() == classes
            && model.experience.discernment.fits(classes, Classifier::ring().size);
        if fits && classes > 0 { Ok(model) } else { Err(LibraryError::Damaged) }
    }

    /// Stands for an object's class and name, whichever split's folder it has been moved into.
    pub fn fingerprint(label: &Label) -> u64 {
        let hash = |text: &str| u64::from(crc32fast::hash(text.to_lowercase().as_bytes()));
        hash(&label.class) << 32 | hash(&label.name)
    }

    /// Refuses objects that it learned from, since a score on them would mean nothing.
    pub fn check_unseen<'a>(&self, labels: impl Iterator<Item = &'a Label>) -> Result<(), TrainedOn> {
        let seen: Vec<_> = labels.filter(|label| self.trained_on.contains(&Self::fingerprint(label))).collect();
        seen.first().map_or(Ok(()), |first| Err(TrainedOn { count: seen.len(), first: first.to_string() }))
    }
}

/// A model was to be scored on its own training objects.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error(
    "the learned model was trained on {count} of these objects, such as {first}, and is not scored on them; use \
     --protocol split with the training meshes in train folders"
)]
pub struct TrainedOn {
    count: usize,
    first: String,
}
