//! Reports as JSON, each with the number of its format.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A file of results is not one that this version reads.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("these results are damaged or from another version of Vantage ({0}); compute them again")]
pub struct UnreadableReport(String);

pub(super) fn to_json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("every key is a string")
}

/// Reads a report, if the format that it states is the `known` one.
pub(super) fn from_json<T: DeserializeOwned>(
    bytes: &[u8],
    known: u32,
    stated: fn(&T) -> u32,
) -> Result<T, UnreadableReport> {
    let report = serde_json::from_slice(bytes).map_err(|error| UnreadableReport(error.to_string()))?;
    match stated(&report) {
        format if format == known => Ok(report),
        format => Err(UnreadableReport(format!("format {format}"))),
    }
}
