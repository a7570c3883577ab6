//! Typed arrays in a glTF file's buffer views. The crate's own readers take positions only as floats, and panic
//! where an accessor overruns its view.

use std::collections::BTreeMap;

use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::{Checked, USize64};

use super::super::MeshProblem;
use super::super::builder::check_counts;
use super::document::{Document, invalid, item};
use super::views::Views;

/// The most elements that an accessor may leave at zero. They take no bytes, so a tiny file could claim millions.
const MOST_ZEROS: u64 = 1 << 16;

/// The first `N` components of each element of an accessor, whatever type stores them.
pub struct Accessor<'a, const N: usize> {
    pub count: usize,
    /// Without a view, the elements are zero.
    dense: Option<Elements<'a>>,
    sparse: BTreeMap<usize, [f64; N]>,
    normalised: Option<ComponentType>,
}

impl<'a, const N: usize> Accessor<'a, N> {
    pub fn new(document: &Document, views: &'a Views, index: usize) -> Result<Self, MeshProblem> {
        let accessor = item(&document.accessors, index, "accessor")?;
        let wrong_type = || invalid(format!("accessor {index} has the wrong type"));
        let (component, width) = match (accessor.component_type, accessor.type_) {
            (Checked::Valid(GenericComponentType(component)), Checked::Valid(shape)) if shape.multiplicity() >= N => {
                (component, shape.multiplicity())
            }
            _ => return Err(wrong_type()),
        };
        let elements = |view: usize, offset: USize64, count: USize64, component: ComponentType, width: usize| {
            check_counts(count.0, 0)?;
            let size = component.size() * width;
            let stride = item(&document.buffer_views, view, "buffer view")?.byte_stride.map_or(0, |stride| stride.0);
            let stride = stride.max(size);
            let length =
                count.0.checked_sub(1).map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
            let bytes = views.get(view)?;
            if offset.0.saturating_add(length) > bytes.len() as u64 {
                return Err(invalid(format!("accessor {index} reaches past the end of its buffer view")));
            }
            Ok(Elements { bytes: &bytes[offset.0 as usize..], stride, component })
        };

        check_counts(accessor.count.0, 0)?;
        let offset = accessor.byte_offset.unwrap_or_default();
        let dense = accessor.buffer_view.map(|view| elements(view.value(), offset, accessor.count, component, width));
        let mut sparse = BTreeMap::new();
        if let Some(changes) = &accessor.sparse {
            let (indices, values, count) = (&changes.indices, &changes.values, changes.count);
            let Checked::Valid(IndexComponentType(index_type)) = indices.component_type else {
                return Err(wrong_type());
            };
            let indices = elements(indices.buffer_view.value(), indices.byte_offset, count, index_type, 1)?;
            let values = elements(values.buffer_view.value(), values.byte_offset, count, component, width)?;
            sparse.extend((0..count.0 as usize).map(|at| (indices.get::<1>(at)[0] as usize, values.get(at))));
        }
        if dense.is_none() && accessor.count.0 > sparse.len() as u64 + MOST_ZEROS {
            return Err(invalid(format!("accessor {index} has no data")));
        }
        let normalised = accessor.normalized.then_some(component);
        Ok(Self { count: accessor.count.0 as usize, dense: dense.transpose()?, sparse, normalised })
    }

    pub fn gather(&self, indices: &[u32]) -> Result<Vec<[f64; N]>, MeshProblem> {
        indices.iter().map(|&index| self.get(index as usize)).collect()
    }

    pub fn get(&self, index: usize) -> Result<[f64; N], MeshProblem> {
        if index >= self.count {
            return Err(MeshProblem::MissingVertex { index: index as i64, vertices: self.count });
        }
        let dense = || self.dense.as_ref().map_or([0.0; N], |elements| elements.get(index));
        let stored = self.sparse.get(&index).copied().unwrap_or_else(dense);
        Ok(self.normalised.map_or(stored, |component| stored.map(|value| normalise(value, component))))
    }
}

/// Maps an integer to the range from 0, or from -1 if it is signed, to 1 (glTF 2.0, section 3.11).
pub fn normalise(value: f64, component: ComponentType) -> f64 {
    match component {
        ComponentType::I8 => (value / 127.0).max(-1.0),
        ComponentType::U8 => value / 255.0,
        ComponentType::I16 => (value / 32767.0).max(-1.0),
        ComponentType::U16 => value / 65535.0,
        ComponentType::U32 | ComponentType::F32 => value,
    }
}

struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
}

impl Elements<'_> {
    fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let bytes = &self.bytes[index * self.stride..];
        std::array::from_fn(|at| match self.component {
            ComponentType::I8 => bytes[at].cast_signed().into(),
            ComponentType::U8 => bytes[at].into(),
            ComponentType::I16 => i16::from_le_bytes(bytes.as_chunks().0[at]).into(),
            ComponentType::U16 => u16::from_le_bytes(bytes.as_chunks().0[at]).into(),
            ComponentType::U32 => u32::from_le_bytes(bytes.as_chunks().0[at]).into(),
            ComponentType::F32 => f32::from_le_bytes(bytes.as_chunks().0[at]).into(),
        })
    }
}
