//! The models that are built in, and those in files.

use crate::arguments::ModelName;
use crate::disk::parse_file;
use anyhow::{Result, bail, ensure};
use std::path::Path;
use vantage::detection::Network;
use vantage::recognition::{Observer, Recogniser};

static DEFAULT_LIBRARY: &[u8] = include_bytes!("../../../static/modelnet10-train.vlib");

/// The model in a file, or else the built-in one of that name.
pub fn load_recogniser(model: Option<ModelName>, path: Option<&Path>) -> Result<Recogniser> {
    let recogniser = match (path, model) {
        (Some(path), _) => parse_file(path, Recogniser::from_bytes)?,
        (None, Some(ModelName::Paper(_))) => Recogniser::from_bytes(DEFAULT_LIBRARY)?,
        (None, _) => Recogniser::shipped(),
    };
    match (model, recogniser.observer()) {
        (None, _) | (Some(ModelName::Learned), Observer::Learned(_)) => {}
        (Some(ModelName::Paper(model)), Observer::Paper(library, _)) => {
            let held = library.setup.descriptor.model();
            ensure!(
                model == held,
                "the library holds {held} descriptors; make one with `vantage library build --model {model}` and pass it as --library"
            );
        }
        _ => bail!("the library is for another model; leave out --model"),
    }
    Ok(recogniser)
}

/// The detector's pre-trained part.
pub fn shipped_network() -> Result<Network> {
    Ok(Network::from_bytes(include_bytes!("../../../static/detector.vdet"))?)
}
