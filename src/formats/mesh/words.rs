//! A cursor over the lines and words of the text formats, which allocates nothing.

use std::borrow::Cow;
use std::str::FromStr;

use super::error::{Fault, MeshProblem, Place, excerpt};

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A number that can be read without first finding the end of its word.
pub trait Number: FromStr {
    /// The value at the start of `bytes` and its length, at least where it is written in the usual way.
    fn prefix(bytes: &[u8]) -> Option<(Self, usize)>;
}

macro_rules! numbers {
    (floats $($float:ty)*, integers $($integer:ty)*) => {
        $(impl Number for $float {
            #[inline(always)]
            fn prefix(bytes: &[u8]) -> Option<(Self, usize)> {
                fast_float2::parse_partial(bytes).ok()
            }
        })*
        $(impl Number for $integer {
            #[inline(always)]
            fn prefix(bytes: &[u8]) -> Option<(Self, usize)> {
                leading_digits(bytes).map(|(value, length)| (value.into(), length))
            }
        })*
    };
}
numbers!(floats f32 f64, integers u32 u64 i64);

/// Up to eight digits, taken in one step, because a loop would mispredict the length of most indices.
#[inline(always)]
fn leading_digits(bytes: &[u8]) -> Option<(u32, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*bytes.first_chunk()?) ^ (EACH * u64::from(b'0'));
    let over_nine = (digits | digits.wrapping_add(EACH * (0x80 - 10))) & (EACH * 0x80);
    let length = over_nine.trailing_zeros() / 8;
    // Neighbours merge into pairs, fours and the whole. The first digit lies lowest.
    let digits = digits.checked_shl(64 - 8 * length)?;
    let pairs = (digits.wrapping_mul(10) + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours as u32) * 10_000 + (fours >> 32) as u32, length as usize))
}

/// Lines end in LF, CRLF or CR unless a backslash continues them, and `#` starts a comment.
pub struct Words<'a> {
    text: &'a str,
    position: usize,
    line: usize,
}

impl<'a> Words<'a> {
    /// Starts at the first word.
    pub fn new(text: &'a str) -> Self {
        let mut words = Self { text, position: 0, line: 1 };
        words.skip_blank_lines();
        words
    }

    /// Runs `read` on `text`, and blames any problem on the line at which it stopped.
    pub fn parse<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T, MeshProblem>) -> Result<T, Fault> {
        let mut words = Self::new(text);
        read(&mut words).map_err(|problem| problem.at(words.place()))
    }

    pub fn place(&self) -> Place {
        Place::Line(self.line)
    }

    pub fn at_end(&self) -> bool {
        self.position == self.text.len()
    }

    /// Drops the rest of this line and moves to the next that has a word.
    #[inline(always)]
    pub fn next_line(&mut self) {
        if !self.at_line_end() {
            self.position += memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len());
        }
        match self.rest() {
            [b'\n', b'$'..=u8::MAX, ..] => (self.position, self.line) = (self.position + 1, self.line + 1),
            _ => self.skip_blank_lines(),
        }
    }

    /// The next word of this line.
    #[inline(always)]
    pub fn word(&mut self) -> Option<&'a str> {
        loop {
            self.skip_while(|byte| byte <= b' ' && !is_line_end(byte));
            if self.rest().first() != Some(&b'\\') {
                break;
            }
            self.next_line();
        }
        let start = self.position;
        self.skip_while(is_in_word);
        // Microsoft's C library prints NaN as `1.#QNAN`, which must not pass for 1 and a comment.
        if self.rest().first() == Some(&b'#') && self.since(start).ends_with("1.") {
            self.skip_while(|byte| byte > b' ');
        }
        (start < self.position).then(|| self.since(start))
    }

    /// Passes `keyword`, which is lower-case letters, if the cursor is at that word in any letter case.
    #[inline(always)]
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let is_next = self.rest().split_at_checked(keyword.len()).is_some_and(|(word, after)| {
            word.iter().zip(keyword.bytes()).all(|(byte, letter)| byte | 0x20 == letter)
                && after.first().is_none_or(|&byte| !is_in_word(byte))
        });
        self.position += if is_next { keyword.len() } else { 0 };
        is_next
    }

    /// The letters that come next, even if a number follows without a space.
    pub fn letters(&mut self) -> &'a str {
        let start = self.position;
        self.skip_while(|byte| byte.is_ascii_alphabetic());
        self.since(start)
    }

    /// The word that [`Self::word`] would return next.
    pub fn peek(&self) -> Option<&'a str> {
        Self { ..*self }.word()
    }

    /// Moves to the line of element `index`, counted from 0, of the `count` that a header announced.
    #[inline(always)]
    pub fn start_element(&mut self, name: &str, index: u64, count: u64) -> Result<(), MeshProblem> {
        self.next_line();
        if self.at_end() { Err(MeshProblem::ends_before(name, index, count)) } else { Ok(()) }
    }

    /// Refuses a face after the last announced element, where a wrong count would leave a part of the mesh out.
    /// Shorter lines pass, because some OFF files list their edges there.
    pub fn finish_elements(&mut self) -> Result<(), MeshProblem> {
        self.next_line();
        let first = self.peek();
        if (0..4).all(|_| self.number::<f64>("").is_ok()) {
            return Err(self.unexpected("no more lines than the header counts", first));
        }
        Ok(())
    }

    /// The rest of this line, for names that may contain spaces.
    pub fn name(&mut self) -> &'a str {
        let start = self.position;
        self.skip_while(|byte| !is_line_end(byte));
        self.since(start).trim()
    }

    /// The next word of this line as a number. `expected` names it in the message.
    #[inline(always)]
    pub fn number<T: Number>(&mut self, expected: &'static str) -> Result<T, MeshProblem> {
        if let Some(number) = self.plain_number() { Ok(number) } else { self.any_number(expected) }
    }

    /// The next word if it is a number in the usual form. Otherwise the cursor stays.
    #[inline(always)]
    pub fn plain_number<T: Number>(&mut self) -> Option<T> {
        let start = self.position + usize::from(self.rest().first() == Some(&b' '));
        let rest = &self.text.as_bytes()[start..];
        let (number, length) = T::prefix(rest).filter(|&(_, length)| rest.get(length) <= Some(&b' '))?;
        self.position = start + length;
        Some(number)
    }

    /// The corners of a line that is exactly `3 a b c`, as most lines of an OFF file are. Otherwise the cursor stays.
    #[inline(always)]
    pub fn plain_triangle(&mut self) -> Option<[u32; 3]> {
        let line: &[u8; 32] = self.rest().first_chunk().filter(|line| line.starts_with(b"3 "))?;
        let (mut corners, mut end) = ([0; 3], 1);
        for corner in &mut corners {
            let (index, length) = leading_digits(&line[end + 1..]).filter(|_| line[end] == b' ')?;
            (*corner, end) = (index, end + 1 + length);
        }
        is_line_end(line[end]).then(|| {
            self.position += end;
            corners
        })
    }

    #[cold]
    fn any_number<T: Number>(&mut self, expected: &'static str) -> Result<T, MeshProblem> {
        let word = self.word();
        word.and_then(|word| word.parse().ok()).ok_or_else(|| self.unexpected(expected, word))
    }

    #[inline(always)]
    pub fn position(&mut self) -> Result<[f64; 3], MeshProblem> {
        Ok([self.number("a number for x")?, self.number("a number for y")?, self.number("a number for z")?])
    }

    /// Reads the rest of this line, which must be numbers, into `numbers`.
    #[inline(always)]
    pub fn trailing_numbers(&mut self, numbers: &mut Vec<f32>) -> Result<(), MeshProblem> {
        numbers.clear();
        while !self.at_line_end()
            && let Some(word) = self.word()
        {
            numbers.push(word.parse().map_err(|_| self.unexpected("a number", Some(word)))?);
        }
        Ok(())
    }

    #[cold]
    pub fn unexpected(&self, expected: &'static str, word: Option<&str>) -> MeshProblem {
        match word {
            Some(word) => MeshProblem::Unexpected { expected, found: format!("{:?}", excerpt(word, 30)) },
            None if self.at_end() => MeshProblem::Truncated(expected.to_owned()),
            None => MeshProblem::Unexpected { expected, found: "the end of the line".to_owned() },
        }
    }

    /// The only way past a line end, so lines are counted here.
    fn skip_blank_lines(&mut self) {
        loop {
            match self.rest() {
                [b'#', ..] => self.skip_while(|byte| !is_line_end(byte)),
                [b'\r', b'\n', ..] => self.position += 1,
                &[byte, ..] if byte <= b' ' => {
                    self.line += usize::from(is_line_end(byte));
                    self.position += 1;
                }
                _ => return,
            }
        }
    }

    /// `skip` must treat all bytes beyond ASCII alike, so that the cursor stays between characters.
    #[inline(always)]
    fn skip_while(&mut self, skip: impl Fn(u8) -> bool) {
        self.position += self.rest().iter().take_while(|&&byte| skip(byte)).count();
    }

    #[inline(always)]
    fn at_line_end(&self) -> bool {
        self.rest().first().is_none_or(|&byte| is_line_end(byte))
    }

    #[inline(always)]
    fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.position]
    }

    #[inline(always)]
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }
}

fn is_in_word(byte: u8) -> bool {
    byte > b' ' && byte != b'#' && byte != b'\\'
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}
