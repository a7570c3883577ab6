//! The Point Cloud Library's format, as text, binary, or binary compressed with LZF.

use super::cloud::Cloud;
use super::{CaptureProblem, MAX_POINTS};
use crate::formats::MAX_FILE_BYTES;
use nalgebra::{IsometryMatrix3, Quaternion, Translation3, UnitQuaternion};
use std::collections::BTreeMap;
use std::str::FromStr;

/// The header, with its comments, ends within this many bytes.
const LONGEST_HEADER: usize = 1 << 16;

pub(super) fn read(bytes: &[u8]) -> Result<Cloud, CaptureProblem> {
    let (header, body) = Header::split(bytes)?;
    let (width, height): (u64, u64) = (header.number("width")?, header.number("height")?);
    let count = width.saturating_mul(height);
    if count > MAX_POINTS {
        return Err(CaptureProblem::TooManyPoints);
    }
    if header.entries.contains_key("points") && header.number::<u64>("points")? != count {
        return Err(CaptureProblem::malformed("its header's POINTS is not WIDTH times HEIGHT"));
    }
    let (layout, count) = (Layout::new(&header)?, count as usize);
    let records = match header.words("data")? {
        [encoding] if encoding == "ascii" => layout.read_text(body, count, header.lines)?,
        [encoding] if encoding == "binary" => {
            layout.read_binary(body, count, |field, point| point * layout.bytes + field.offset)?
        }
        // The compressed form holds each field for all points, then the next field.
        [encoding] if encoding == "binary_compressed" => {
            let columns = decompress(body, count as u64 * layout.bytes as u64)?;
            layout.read_binary(&columns, count, |field, point| field.offset * count + point * field.size)?
        }
        _ => return Err(CaptureProblem::malformed("its header's DATA is not ascii, binary or binary_compressed")),
    };
    let unpack = |&(_, colour): &Record| [16, 8, 0].map(|shift| (colour >> shift) as u8);
    let colours = layout.colour.map(|_| records.iter().map(unpack).collect());
    let positions = records.into_iter().map(|(position, _)| position).collect();
    Ok(Cloud { width: width as usize, positions, colours, viewpoint: header.viewpoint() })
}

/// A position and a packed colour.
type Record = ([f64; 3], u32);

struct Header {
    /// The words after each keyword, in lower case.
    entries: BTreeMap<String, Vec<String>>,
    lines: usize,
}

impl Header {
    /// Takes exactly one line end after the header, since binary data may begin with another.
    fn split(bytes: &[u8]) -> Result<(Self, &[u8]), CaptureProblem> {
        let (mut header, mut length) = (Self { entries: BTreeMap::new(), lines: 0 }, 0);
        for line in bytes[..bytes.len().min(LONGEST_HEADER)].split_inclusive(|&byte| byte == b'\n') {
            (length, header.lines) = (length + line.len(), header.lines + 1);
            let line = encoding_rs::UTF_8.decode(line).0.to_ascii_lowercase();
            let mut words = line.split('#').next().unwrap_or_default().split_whitespace().map(str::to_owned);
            header.entries.extend(words.next().map(|keyword| (keyword, words.collect())));
            if header.entries.contains_key("data") {
                return Ok((header, &bytes[length..]));
            }
        }
        Err(CaptureProblem::malformed("it has no PCD header in plain ASCII lines that ends in a DATA line"))
    }

    fn words(&self, keyword: &str) -> Result<&[String], CaptureProblem> {
        let missing = || CaptureProblem::Malformed(format!("its header has no {} line", keyword.to_uppercase()));
        self.entries.get(keyword).map(Vec::as_slice).ok_or_else(missing)
    }

    fn numbers<T: FromStr>(&self, keyword: &str, count: usize) -> Result<Vec<T>, CaptureProblem> {
        let numbers: Option<Vec<T>> = self.words(keyword)?.iter().map(|word| word.parse().ok()).collect();
        let wrong = || format!("its header's {} line should hold {count} whole number(s)", keyword.to_uppercase());
        numbers.filter(|numbers| numbers.len() == count).ok_or_else(|| CaptureProblem::Malformed(wrong()))
    }

    fn number<T: FromStr>(&self, keyword: &str) -> Result<T, CaptureProblem> {
        Ok(self.numbers(keyword, 1)?.remove(0))
    }

    fn viewpoint(&self) -> Option<IsometryMatrix3<f32>> {
        let [x, y, z, w, i, j, k] = self.numbers::<f32>("viewpoint", 7).ok()?.try_into().ok()?;
        let rotation = UnitQuaternion::try_new(Quaternion::new(w, i, j, k), 1e-6)?.to_rotation_matrix();
        Some(IsometryMatrix3::from_parts(Translation3::new(x, y, z), rotation))
    }
}

/// Where one value lies in a point's bytes, and among its words.
#[derive(Clone, Copy)]
struct Field {
    offset: usize,
    column: usize,
    size: usize,
}

struct Layout {
    position: [Field; 3],
    colour: Option<Field>,
    /// A point's length in bytes and in words.
    bytes: usize,
    columns: usize,
}

impl Layout {
    fn new(header: &Header) -> Result<Self, CaptureProblem> {
        let (names, kinds) = (header.words("fields")?, header.words("type")?);
        let sizes: Vec<u8> = header.numbers("size", names.len())?;
        let counts: Vec<u16> = if header.entries.contains_key("count") {
            header.numbers("count", names.len())?
        } else {
            vec![1; names.len()]
        };
        let (mut fields, mut offset, mut column) = (BTreeMap::new(), 0, 0);
        for (((name, kind), size), count) in names.iter().zip(kinds).zip(sizes).zip(counts) {
            let (size, count) = (usize::from(size), usize::from(count));
            if count == 1 && (matches!((kind.as_str(), size), ("f", 4 | 8)) || name.starts_with("rgb")) {
                fields.insert(name.as_str(), Field { offset, column, size });
            }
            (offset, column) = (offset + size * count, column + count);
            if offset.max(column) > LONGEST_HEADER {
                return Err(CaptureProblem::malformed("its header gives each point more than 64 kB"));
            }
        }
        let [Some(x), Some(y), Some(z)] = ["x", "y", "z"].map(|axis| fields.get(axis).copied()) else {
            return Err(CaptureProblem::malformed("its header gives the points no x, y and z of TYPE F"));
        };
        let colour = fields.get("rgb").or(fields.get("rgba")).copied().filter(|field| field.size == 4);
        Ok(Self { position: [x, y, z], colour, bytes: offset, columns: column })
    }

    fn read_binary(
        &self,
        data: &[u8],
        count: usize,
        start: impl Fn(Field, usize) -> usize,
    ) -> Result<Vec<Record>, CaptureProblem> {
        if (data.len() as u64) < count as u64 * self.bytes as u64 {
            return Err(CaptureProblem::Truncated);
        }
        let bits = |field: Field, point: usize| {
            data[start(field, point)..][..field.size].iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
        };
        let number = |field: Field, point: usize| match field.size {
            4 => f64::from(f32::from_bits(bits(field, point) as u32)),
            _ => f64::from_bits(bits(field, point)),
        };
        let record = |point| {
            (self.position.map(|field| number(field, point)), self.colour.map_or(0, |field| bits(field, point) as u32))
        };
        Ok((0..count).map(record).collect())
    }

    fn read_text(&self, body: &[u8], count: usize, lines_before: usize) -> Result<Vec<Record>, CaptureProblem> {
        let text = String::from_utf8_lossy(body);
        let (mut records, mut words) = (Vec::new(), Vec::new());
        for (number, line) in (lines_before + 1..).zip(text.lines()) {
            words.clear();
            words.extend(line.split_whitespace().take_while(|word| !word.starts_with('#')).take(self.columns + 1));
            if words.is_empty() {
                continue;
            }
            let fault = |cause: String| CaptureProblem::Malformed(format!("line {number} {cause}"));
            if records.len() == count {
                return Err(fault(format!("comes after the {count} points that the header counts")));
            }
            let not_numbers = || fault(format!("should hold {} numbers with spaces between them", self.columns));
            records.push(self.record(&words).ok_or_else(not_numbers)?);
        }
        if records.len() < count { Err(CaptureProblem::Truncated) } else { Ok(records) }
    }

    fn record(&self, words: &[&str]) -> Option<Record> {
        let words = Some(words).filter(|words| words.len() == self.columns)?;
        let [x, y, z] = self.position.map(|field| words[field.column].parse::<f64>().ok());
        // A colour is written as a whole number, or as the float that has the same bits.
        let colour = |word: &str| word.parse().ok().or_else(|| word.parse().ok().map(f32::to_bits));
        Some(([x?, y?, z?], self.colour.map_or(Some(0), |field| colour(words[field.column]))?))
    }
}

/// The output grows only as the input fills it, so a lying header costs no memory.
fn decompress(body: &[u8], expected: u64) -> Result<Vec<u8>, CaptureProblem> {
    if expected > MAX_FILE_BYTES {
        return Err(CaptureProblem::TooManyPoints);
    }
    let (&[a, b, c, d, ..], rest) = body.split_first_chunk::<8>().ok_or(CaptureProblem::Truncated)?;
    let packed = rest.get(..u32::from_le_bytes([a, b, c, d]) as usize).ok_or(CaptureProblem::Truncated)?;
    let unpacked = unpack_lzf(packed, expected as usize).filter(|bytes| bytes.len() as u64 == expected);
    unpacked
        .ok_or_else(|| CaptureProblem::malformed("its compressed data is damaged, or not what its header describes"))
}

/// A control byte under 32 announces that many bytes and one more. Any other repeats earlier output.
fn unpack_lzf(packed: &[u8], most: usize) -> Option<Vec<u8>> {
    let (mut input, mut output) = (packed.iter().copied(), Vec::new());
    while let Some(control) = input.next().map(usize::from) {
        let length = match control >> 5 {
            0 => {
                output.extend(input.by_ref().take(control + 1));
                continue;
            }
            7 => 9 + usize::from(input.next()?),
            short => 2 + short,
        };
        let start = output.len().checked_sub(((control & 31) << 8) + usize::from(input.next()?) + 1)?;
        if output.len() + length > most {
            return None;
        }
        (start..start + length).for_each(|earlier| output.push(output[earlier]));
    }
    Some(output)
}
