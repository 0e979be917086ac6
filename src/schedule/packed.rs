//! Long lists of numbers cross between workers as bytes, which the page's thread copies without reading.

use bytemuck::Pod;
use serde::{Deserializer, Serializer};
use serde_bytes::ByteBuf;

pub fn serialize<T: Pod, S: Serializer>(numbers: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(numbers))
}

pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let bytes: ByteBuf = serde::Deserialize::deserialize(deserializer)?;
    Ok(bytemuck::pod_collect_to_vec(&bytes))
}
