//! Takes out of a file what may name its author, and leaves what Vantage computes from it as it was.

use serde_json::Value;

/// Stands in a report for the name of the person's data.
const WITHHELD: &str = "the authors' own data";
const STL_HEADER_BYTES: usize = 80;
/// In an STL header, this decides how the triangles' colours are read.
const STL_COLOUR_MARK: &[u8] = b"COLOR=";

/// A mesh file that has no companions, without its comments and the names in it. `None` for a format that is not known
/// well enough to promise that.
///
/// ```
/// let bare = vantage::project::without_remarks("off", b"OFF # from our lab\n0 0 0\n");
/// assert_eq!(bare.unwrap(), b"OFF \n0 0 0\n");
/// ```
pub fn without_remarks(extension: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    match extension.to_ascii_lowercase().as_str() {
        // UTF-16.
        _ if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => None,
        "off" if !bytes.contains(&0) => Some(edit_lines(bytes, before_comment)),
        "obj" => Some(edit_lines(bytes, |line| {
            if starts_with(line, &["o", "g", "mtllib", "usemtl"]) { b"" } else { before_comment(line) }
        })),
        "ply" => {
            let (header, body) = bytes.split_at(bytes.array_windows().position(|word| word == b"end_header")?);
            let is_kept = |line: &&[u8]| starts_with(line, &["ply", "format", "element", "property"]);
            Some(lines(header).filter(is_kept).chain([body]).collect::<Vec<_>>().concat())
        }
        "stl" if bytes.get(..STL_HEADER_BYTES + size_of::<u32>()).is_some_and(|start| start.contains(&0)) => {
            let (header, body) = bytes.split_at(STL_HEADER_BYTES);
            let mut bare = header
                .windows(STL_COLOUR_MARK.len())
                .find(|&word| word == STL_COLOUR_MARK)
                .unwrap_or_default()
                .to_vec();
            bare.resize(STL_HEADER_BYTES, 0);
            Some([&bare, body].concat())
        }
        // A solid's name runs to the end of its line, unless the whole file is that one line.
        "stl" if lines(bytes).nth(2).is_some() => Some(edit_lines(bytes, |line| {
            ["solid", "endsolid"].into_iter().find(|keyword| starts_with(line, &[keyword])).map_or(line, str::as_bytes)
        })),
        _ => None,
    }
}

/// A study's report without the names of the collection and of the person's own model. The meshes' and the classes'
/// names are results, and stay.
pub fn without_source(report: &[u8]) -> Option<Vec<u8>> {
    let mut report: Value = serde_json::from_slice(report).ok()?;
    *report.pointer_mut("/provenance/data")? = WITHHELD.into();
    serde_json::to_vec(&report).ok()
}

fn is_line_end(byte: &u8) -> bool {
    b"\r\n".contains(byte)
}

/// Each with its end, and without the mark that may start a file in UTF-8.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).split_inclusive(is_line_end)
}

fn edit_lines(text: &[u8], edit: impl Fn(&[u8]) -> &[u8]) -> Vec<u8> {
    let mut edited = Vec::new();
    for line in lines(text) {
        let (words, end) = line.split_at(line.iter().position(is_line_end).unwrap_or(line.len()));
        edited.extend_from_slice(edit(words));
        edited.extend_from_slice(end);
    }
    edited
}

fn starts_with(line: &[u8], keywords: &[&str]) -> bool {
    let first = line.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    keywords.iter().any(|keyword| first.eq_ignore_ascii_case(keyword.as_bytes()))
}

fn before_comment(line: &[u8]) -> &[u8] {
    line.split(|&byte| byte == b'#').next().unwrap_or_default()
}
