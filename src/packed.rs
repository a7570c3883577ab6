//! Serialises a vector of plain numbers as one run of bytes, for `#[serde(with = "crate::packed")]`.
//! Between page and worker it then travels as a typed array instead of number by number.

use bytemuck::Pod;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(values))
}

pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    Ok(bytemuck::pod_collect_to_vec(&serde_bytes::ByteBuf::deserialize(deserializer)?))
}
