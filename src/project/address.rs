//! The part of an address after `#`, which no server sees and so any static host serves.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::fmt;

/// Everything but what keeps a link readable and is safe in HTML, Markdown and a shell's quotes.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',').remove(b':').remove(b'+').remove(b'@');

/// A path and its parameters, unescaped.
///
/// ```
/// use vantage::project::Address;
/// let address = Address::parse("#/learn/viterbi?class=Year%202");
/// assert_eq!((address.segment(1), address.get("class")), (Some("viterbi"), Some("Year 2")));
/// assert_eq!(address.with("class", "7").to_string(), "#/learn/viterbi?class=7");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Address {
    /// The page, then whatever lies under it.
    pub path: Vec<String>,
    /// Names and values, in order. A name may stand several times.
    pub query: Vec<(String, String)>,
}

impl Address {
    /// An address without parameters.
    pub fn new(path: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { path: path.into_iter().map(|segment| segment.to_string()).collect(), query: Vec::new() }
    }

    /// Reads a fragment, with or without its `#`. Any text is some address.
    pub fn parse(fragment: &str) -> Self {
        let unescape = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let pairs = query.split('&').filter(|pair| !pair.is_empty());
        Self {
            path: path.split('/').filter(|segment| !segment.is_empty()).map(unescape).collect(),
            query: pairs
                .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
                .map(|(name, value)| (unescape(name), unescape(value)))
                .collect(),
        }
    }

    /// A part of the path. The page is part 0.
    pub fn segment(&self, index: usize) -> Option<&str> {
        self.path.get(index).map(String::as_str)
    }

    /// A parameter's first value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.query.iter().find(|pair| pair.0 == name).map(|pair| pair.1.as_str())
    }

    /// Sets a parameter, in place of any values that it had.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.query.retain(|pair| pair.0 != name);
        self.query.push((name.to_owned(), value.to_string()));
        self
    }
}

impl fmt::Display for Address {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let escape = |text| utf8_percent_encode(text, ESCAPED);
        write!(to, "#")?;
        self.path.iter().try_for_each(|segment| write!(to, "/{}", escape(segment)))?;
        self.query.iter().enumerate().try_for_each(|(index, (name, value))| {
            write!(to, "{}{}={}", if index == 0 { '?' } else { '&' }, escape(name), escape(value))
        })
    }
}
