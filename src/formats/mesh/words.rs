//! A cursor over the lines and words of the text formats, which allocates nothing.

use std::borrow::Cow;
use std::str::FromStr;

use super::error::{Fault, MeshProblem, Place, excerpt};

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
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
    pub fn next_line(&mut self) {
        self.skip_while(|byte| !is_line_end(byte));
        self.skip_blank_lines();
    }

    /// The next word of this line.
    #[inline]
    pub fn word(&mut self) -> Option<&'a str> {
        loop {
            self.skip_while(|byte| byte <= b' ' && !is_line_end(byte));
            if self.rest().first() != Some(&b'\\') {
                break;
            }
            self.next_line();
        }
        let start = self.position;
        let word = self.skip_while(|byte| byte > b' ' && byte != b'#' && byte != b'\\');
        // Microsoft's C library prints NaN as `1.#QNAN`, which must not pass for 1 and a comment.
        if self.rest().first() == Some(&b'#') && word.ends_with("1.") {
            self.skip_while(|byte| byte > b' ');
        }
        Some(&self.text[start..self.position]).filter(|word| !word.is_empty())
    }

    /// The letters that come next, even if a number follows without a space.
    pub fn letters(&mut self) -> &'a str {
        self.skip_while(|byte| byte.is_ascii_alphabetic())
    }

    /// The word that [`Self::word`] would return next.
    pub fn peek(&self) -> Option<&'a str> {
        Self { ..*self }.word()
    }

    /// Moves to the line of element `index`, counted from 0, of the `count` that a header announced.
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
        self.skip_while(|byte| !is_line_end(byte)).trim()
    }

    /// The next word of this line as a number. `expected` names it in the message.
    #[inline]
    pub fn number<T: FromStr>(&mut self, expected: &'static str) -> Result<T, MeshProblem> {
        let word = self.word();
        word.and_then(|word| word.parse().ok()).ok_or_else(|| self.unexpected(expected, word))
    }

    pub fn position(&mut self) -> Result<[f64; 3], MeshProblem> {
        Ok([self.number("a number for x")?, self.number("a number for y")?, self.number("a number for z")?])
    }

    /// Reads the rest of this line, which must be numbers, into `numbers`.
    #[inline]
    pub fn trailing_numbers(&mut self, numbers: &mut Vec<f32>) -> Result<(), MeshProblem> {
        numbers.clear();
        while let Some(word) = self.word() {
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
                [b'#', ..] => _ = self.skip_while(|byte| !is_line_end(byte)),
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
    #[inline]
    fn skip_while(&mut self, skip: impl Fn(u8) -> bool) -> &'a str {
        let start = self.position;
        self.position += self.rest().iter().take_while(|&&byte| skip(byte)).count();
        &self.text[start..self.position]
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}
