//! One vertex or face of a PLY file.
//!
//! The header's parser can read these too, but it matches names and allocates for each, and its grammar for text
//! refuses `.5`, blank lines and the `nan` that scanners write as normals.

use ply_rs_bw::ply::{ElementDef, PropertyType, ScalarType};

use super::builder::Colour;
use super::error::{MeshProblem, Place};
use super::words::Words;
use crate::geometry::last_vertex;

/// What a mesh needs from one vertex or face.
#[derive(Clone, Default)]
pub struct Record {
    pub position: [f64; 3],
    pub colour: Option<Colour>,
    pub texture_point: Option<[f32; 2]>,
    pub corners: Vec<i64>,
    /// Two for each corner.
    pub texture_coordinates: Vec<f32>,
    pub texture: usize,
}

impl Record {
    /// Takes a property's value, or the next of its list.
    #[inline(always)]
    fn set(&mut self, role: Role, value: f64) {
        match role {
            Role::Position(axis) => self.position[axis] = value,
            Role::TexturePoint(axis) => self.texture_point.get_or_insert_default()[axis] = value as f32,
            Role::Colour { channel, white } => self.colour.get_or_insert_default()[channel] = (value / white) as f32,
            Role::Texture => self.texture = value as usize,
            Role::TextureCoordinates => self.texture_coordinates.push(value as f32),
            Role::Corners | Role::Unused => {}
        }
    }

    fn clear_lists(&mut self) {
        self.corners.clear();
        self.texture_coordinates.clear();
    }
}

#[derive(Clone, Copy)]
enum Role {
    Position(usize),
    TexturePoint(usize),
    Colour { channel: usize, white: f64 },
    Texture,
    Corners,
    TextureCoordinates,
    Unused,
}

/// A property, with its meaning looked up once for all records.
pub struct Field<'a> {
    role: Role,
    kind: &'a ScalarType,
    /// The type of its length, if it is a list.
    length: Option<&'a ScalarType>,
}

impl<'a> Field<'a> {
    pub fn all_of(element: &'a ElementDef) -> Vec<Self> {
        element.properties.iter().map(|(name, property)| Self::new(name, &property.data_type)).collect()
    }

    fn new(name: &str, data_type: &'a PropertyType) -> Self {
        let (length, kind) = match data_type {
            PropertyType::Scalar(kind) => (None, kind),
            PropertyType::List(length, kind) => (Some(length), kind),
        };
        let white = match kind {
            ScalarType::UChar => 255.0,
            ScalarType::UShort => 65535.0,
            _ => 1.0,
        };
        let role = match (name.strip_prefix("diffuse_").unwrap_or(name), length) {
            ("x", None) => Role::Position(0),
            ("y", None) => Role::Position(1),
            ("z", None) => Role::Position(2),
            ("s" | "u" | "texture_u", None) => Role::TexturePoint(0),
            ("t" | "v" | "texture_v", None) => Role::TexturePoint(1),
            ("red", None) => Role::Colour { channel: 0, white },
            ("green", None) => Role::Colour { channel: 1, white },
            ("blue", None) => Role::Colour { channel: 2, white },
            ("texnumber", None) => Role::Texture,
            ("vertex_indices" | "vertex_index", Some(_)) => Role::Corners,
            ("texcoord", Some(_)) => Role::TextureCoordinates,
            _ => Role::Unused,
        };
        Self { role, kind, length }
    }
}

/// A file's body.
pub trait Source {
    /// Reads record `index` of an element over the one before it.
    fn read(
        &mut self,
        record: &mut Record,
        fields: &[Field],
        element: &ElementDef,
        index: u64,
    ) -> Result<(), MeshProblem>;

    /// All of `count` vertices at once, if they have one size and hold nothing of use beside their positions.
    fn plain_vertices(&mut self, _fields: &[Field], _count: usize) -> Option<Vec<[f64; 3]>> {
        None
    }

    /// All of `count` faces at once, if they are bare triangles on the first `vertices` vertices.
    fn plain_triangles(&mut self, _fields: &[Field], _count: usize, _vertices: usize) -> Option<Vec<[u32; 3]>> {
        None
    }

    /// Where the record stands that has just been read.
    fn place(&self, kind: &'static str, index: u64) -> Place;
}

impl Source for Words<'_> {
    #[inline(always)]
    fn read(
        &mut self,
        record: &mut Record,
        fields: &[Field],
        element: &ElementDef,
        index: u64,
    ) -> Result<(), MeshProblem> {
        self.start_element(&element.name, index, element.count as u64)?;
        record.clear_lists();
        for field in fields {
            let length = match field.length {
                None => 1,
                // Some writers declare a list for the vertices and never write it.
                Some(_) if element.name == "vertex" && self.peek().is_none() => 0,
                Some(_) => self.number::<u32>("the length of a list")?,
            };
            for _ in 0..length {
                match field.role {
                    Role::Corners => record.corners.push(self.number("a vertex index")?),
                    role => record.set(role, self.number("a number")?),
                }
            }
        }
        match self.word() {
            None => Ok(()),
            extra => Err(self.unexpected("no more values than the header lists", extra)),
        }
    }

    fn place(&self, _: &'static str, _: u64) -> Place {
        self.place()
    }
}

fn bytes_of(kind: &ScalarType) -> usize {
    match kind {
        ScalarType::Char | ScalarType::UChar => 1,
        ScalarType::Short | ScalarType::UShort => 2,
        ScalarType::Int | ScalarType::UInt | ScalarType::Float => 4,
        ScalarType::Double => 8,
    }
}

/// The bytes that have not been read yet.
pub struct Binary<'a, const BIG_ENDIAN: bool>(pub &'a [u8]);

impl<const BIG_ENDIAN: bool> Binary<'_, BIG_ENDIAN> {
    /// The next bytes, with the least significant first.
    #[inline(always)]
    fn take<const LENGTH: usize>(&mut self) -> Option<[u8; LENGTH]> {
        let (&(mut bytes), rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        if BIG_ENDIAN {
            bytes.reverse();
        }
        Some(bytes)
    }

    /// `None` for a float, which can be neither a length nor an index.
    #[inline(always)]
    fn integer(&mut self, kind: &ScalarType) -> Option<i64> {
        Some(match kind {
            ScalarType::Char => i8::from_le_bytes(self.take()?).into(),
            ScalarType::UChar => u8::from_le_bytes(self.take()?).into(),
            ScalarType::Short => i16::from_le_bytes(self.take()?).into(),
            ScalarType::UShort => u16::from_le_bytes(self.take()?).into(),
            ScalarType::Int => i32::from_le_bytes(self.take()?).into(),
            ScalarType::UInt => u32::from_le_bytes(self.take()?).into(),
            ScalarType::Float | ScalarType::Double => return None,
        })
    }

    #[inline(always)]
    fn number(&mut self, kind: &ScalarType) -> Option<f64> {
        Some(match kind {
            ScalarType::Float => f32::from_le_bytes(self.take()?).into(),
            ScalarType::Double => f64::from_le_bytes(self.take()?),
            _ => self.integer(kind)? as f64,
        })
    }

    /// The first three numbers of each record.
    #[inline(always)]
    fn triples(records: &[u8], size: usize, number: impl Fn(&mut Binary<BIG_ENDIAN>) -> Option<f64>) -> Vec<[f64; 3]> {
        Vec::from_iter(records.chunks_exact(size).map(|record| {
            let mut record = Binary(record);
            let mut next = || number(&mut record).expect("a record holds its fields");
            [next(), next(), next()]
        }))
    }

    #[inline(always)]
    fn fill(&mut self, record: &mut Record, fields: &[Field]) -> Option<()> {
        for &Field { role, kind, length } in fields {
            let Some(length) = length else {
                record.set(role, self.number(kind)?);
                continue;
            };
            let length = u32::try_from(self.integer(length)?).ok()?;
            if matches!(role, Role::Corners) && !matches!(kind, ScalarType::Float | ScalarType::Double) {
                for _ in 0..length {
                    record.corners.push(self.integer(kind)?);
                }
            } else {
                for _ in 0..length {
                    record.set(role, self.number(kind)?);
                }
            }
        }
        Some(())
    }
}

impl<const BIG_ENDIAN: bool> Source for Binary<'_, BIG_ENDIAN> {
    #[inline(always)]
    fn read(
        &mut self,
        record: &mut Record,
        fields: &[Field],
        element: &ElementDef,
        index: u64,
    ) -> Result<(), MeshProblem> {
        record.clear_lists();
        self.fill(record, fields).ok_or_else(|| MeshProblem::ends_before(&element.name, index, element.count as u64))
    }

    fn plain_vertices(&mut self, fields: &[Field], count: usize) -> Option<Vec<[f64; 3]>> {
        let ([x, y, z], others) = fields.split_first_chunk()?;
        let is_plain = matches!([x.role, y.role, z.role], [Role::Position(0), Role::Position(1), Role::Position(2)])
            && [y.kind, z.kind] == [x.kind; 2]
            && others.iter().all(|field| matches!(field.role, Role::Unused) && field.length.is_none());
        let size = fields.iter().map(|field| bytes_of(field.kind)).sum();
        let (records, rest) = self.0.split_at_checked(count.checked_mul(size)?).filter(|_| is_plain)?;
        let positions = match x.kind {
            ScalarType::Float if size == 12 => Self::triples(records, 12, |record| record.number(&ScalarType::Float)),
            ScalarType::Float => Self::triples(records, size, |record| record.number(&ScalarType::Float)),
            ScalarType::Double => Self::triples(records, size, |record| record.number(&ScalarType::Double)),
            _ => return None,
        };
        self.0 = rest;
        Some(positions)
    }

    fn plain_triangles(&mut self, fields: &[Field], count: usize, vertices: usize) -> Option<Vec<[u32; 3]>> {
        let [Field { role: Role::Corners, kind: ScalarType::Int | ScalarType::UInt, length: Some(ScalarType::UChar) }] =
            fields
        else {
            return None;
        };
        let (records, rest) = self.0.split_at_checked(count * 13)?;
        let mut other_lengths = 0;
        let triangles = Vec::from_iter(records.as_chunks::<13>().0.iter().map(|&[length, ref corners @ ..]| {
            other_lengths |= length ^ 3;
            let [a, b, c]: [u32; 3] = bytemuck::pod_read_unaligned(corners);
            let order = if BIG_ENDIAN { u32::from_be } else { u32::from_le };
            [order(a), order(b), order(c)]
        }));
        let is_plain = other_lengths == 0 && (last_vertex(&triangles) as usize) < vertices;
        is_plain.then(|| {
            self.0 = rest;
            triangles
        })
    }

    fn place(&self, kind: &'static str, index: u64) -> Place {
        Place::Index(kind, index + 1)
    }
}
