//! NumPy's `.npz`: a zip archive with a `.npy` file for each named array.

use super::{Archive, ArchiveError, FileError, Files};
use npyz::{DType, NpyFile, NpyHeader, Order, WriteOptions, WriterBuilder};
use std::io::{self, Cursor};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const IN_MEMORY: &str = "the values fill their shape, and memory takes any write";

/// Builds a file that `numpy.load` opens without pickling.
pub struct NpzWriter(ZipWriter<Cursor<Vec<u8>>>);

impl Default for NpzWriter {
    fn default() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }
}

impl NpzWriter {
    /// Adds an array of `float32`, with the last index running fastest.
    pub fn numbers(self, name: &str, shape: &[usize], values: impl IntoIterator<Item = f32>) -> Self {
        self.array(name, "<f4", shape, values)
    }

    /// Adds a list of strings.
    pub fn strings(self, name: &str, values: &[String]) -> Self {
        self.unicode(name, &[values.len()], values)
    }

    /// Adds one string, as an array with no dimensions.
    pub fn text(self, name: &str, value: String) -> Self {
        self.unicode(name, &[], &[value])
    }

    /// The file.
    pub fn finish(self) -> Vec<u8> {
        self.0.finish().expect(IN_MEMORY).into_inner()
    }

    fn unicode(self, name: &str, shape: &[usize], values: &[String]) -> Self {
        let longest = values.iter().map(|value| value.chars().count()).fold(1, usize::max);
        self.array(name, &format!("<U{longest}"), shape, values.iter().map(String::as_str))
    }

    fn array<T: npyz::Serialize>(
        mut self,
        name: &str,
        kind: &str,
        shape: &[usize],
        values: impl IntoIterator<Item = T>,
    ) -> Self {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(1))
            .large_file(true);
        self.0.start_file(format!("{name}.npy"), options).expect("each array has its own name");
        let shape: Vec<u64> = shape.iter().map(|&length| length as u64).collect();
        let kind = DType::Plain(kind.parse().expect("the type is one of NumPy's"));
        let buffered = io::BufWriter::with_capacity(1 << 16, &mut self.0);
        let mut writer = WriteOptions::new().dtype(kind).shape(&shape).writer(buffered).begin_nd().expect(IN_MEMORY);
        writer.extend(values).and_then(|()| writer.finish()).expect(IN_MEMORY);
        self
    }
}

/// Why an array could not be read.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ArrayError {
    /// The file is no zip archive.
    #[error("this is not a whole .npz file; write it with numpy.savez")]
    NotNpz(#[from] ArchiveError),
    /// The archive would not give up the array.
    #[error(transparent)]
    File(#[from] FileError),
    /// There is no array of that name.
    #[error("it has no array called `{0}`; add it with numpy.savez(file, {0}=…)")]
    Missing(String),
    /// The array is damaged, or of another type.
    #[error("cannot read the array `{name}` ({cause}); save it as numpy.asarray({name}, dtype={wanted})")]
    Unreadable {
        /// The array.
        name: String,
        /// What is wrong with it.
        cause: String,
        /// A type that is read, as Python writes it.
        wanted: &'static str,
    },
}

/// Reads what `numpy.savez` and `numpy.savez_compressed` write.
pub struct NpzReader<'a>(Archive<Cursor<&'a [u8]>>);

impl<'a> NpzReader<'a> {
    /// Opens a file.
    pub fn new(bytes: &'a [u8]) -> Result<Self, ArrayError> {
        Ok(Self(Archive::new(Cursor::new(bytes))?))
    }

    /// Whether it has an array of that name.
    pub fn has(&self, name: &str) -> bool {
        self.0.paths().contains(&format!("{name}.npy"))
    }

    /// The shape and values of an array of `float32` or `float64`, with the last index running fastest.
    pub fn numbers(&mut self, name: &str) -> Result<(Vec<usize>, Vec<f32>), ArrayError> {
        self.read(name, "\"float32\"", |file| {
            let shape: Vec<usize> = file.shape().iter().map(|&length| length as usize).collect();
            let header = file.header().clone();
            let stored: Vec<f32> = match file.try_data::<f64>() {
                Ok(doubles) => doubles.map(|value| value.map(|value| value as f32)).collect::<Result<_, _>>()?,
                Err(file) => file.into_vec()?,
            };
            Ok((shape, in_row_order(&header, stored)))
        })
    }

    /// An array of strings.
    pub fn strings(&mut self, name: &str) -> Result<Vec<String>, ArrayError> {
        self.read(name, "str", |file| file.into_vec())
    }

    fn read<T>(
        &mut self,
        name: &str,
        wanted: &'static str,
        parse: impl FnOnce(NpyFile<&[u8]>) -> io::Result<T>,
    ) -> Result<T, ArrayError> {
        if !self.has(name) {
            return Err(ArrayError::Missing(name.to_owned()));
        }
        let bytes = self.0.read(&format!("{name}.npy"))?;
        let parsed = open_npy(&bytes).and_then(|file| {
            let size = file.dtype().num_bytes().filter(|&size| size > 0).map(|size| size as u64);
            let fits = size.is_some_and(|size| file.len().max(1).saturating_mul(size) <= bytes.len() as u64);
            if fits { parse(file) } else { Err(io::Error::other("it holds less than its header says, or is pickled")) }
        });
        parsed.map_err(|error| ArrayError::Unreadable { name: name.to_owned(), cause: error.to_string(), wanted })
    }
}

/// Opens a `.npy` file of one plain type. `npyz` allocates whatever length a header claims, parses nested brackets in
/// exponential time and multiplies a shape unchecked, so it sees only headers like those that NumPy writes.
pub(super) fn open_npy(bytes: &[u8]) -> io::Result<NpyFile<&[u8]>> {
    /// NumPy writes 128 bytes.
    const LONGEST_HEADER: u32 = 512;
    let is_plain = || {
        let (length, rest) = match *bytes.get(6..)? {
            [1, _, a, b, ref rest @ ..] => ([a, b, 0, 0], rest),
            [_, _, a, b, c, d, ref rest @ ..] => ([a, b, c, d], rest),
            _ => return None,
        };
        let length = Some(u32::from_le_bytes(length)).filter(|&length| length <= LONGEST_HEADER)?;
        let header = str::from_utf8(rest.get(..length as usize)?).ok()?;
        let mut shape = header.split_once('(')?.1.split_once(')')?.0.split(',').map(str::trim);
        let side = |side: &str| if side.is_empty() { Some(1) } else { side.parse::<u64>().ok() };
        shape.try_fold(1_u64, |count, text| count.checked_mul(side(text)?.max(1)))?;
        (header.matches(['{', '(', '[']).count() == 2).then_some(())
    };
    is_plain().ok_or_else(|| io::Error::other("it is not a plain array"))?;
    NpyFile::new(bytes)
}

/// An array's values with the last index running fastest, however they are stored.
pub(super) fn in_row_order<T: Copy>(header: &NpyHeader, stored: Vec<T>) -> Vec<T> {
    let stored_at = |mut place: u64| {
        let offsets = header.shape().iter().zip(header.strides()).rev().map(|(&length, &stride)| {
            let index = place % length;
            place /= length;
            index * stride
        });
        stored[offsets.sum::<u64>() as usize]
    };
    if header.order() == Order::Fortran { (0..stored.len() as u64).map(stored_at).collect() } else { stored }
}
