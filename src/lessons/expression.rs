//! The arithmetic that a lesson's author writes, and the named values that it works on.
//!
//! It reads as on paper, so `-x^2` is negative and `1/2` is a half, and its random draws come from the student's seed.

use super::error::{Result, fault};
use crate::random::Generator;
use crate::study::table::rounded;
use rand::RngExt;
use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq)]
enum Value {
    Number(f64),
    Text(String),
}

/// What a figure, a generator and `let` lines have named.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Values(BTreeMap<String, Value>);

impl Values {
    pub(super) fn set(&mut self, name: &str, number: impl Into<f64>) {
        self.0.insert(name.to_owned(), Value::Number(number.into()));
    }

    pub(super) fn set_text(&mut self, name: &str, text: impl Into<String>) {
        self.0.insert(name.to_owned(), Value::Text(text.into()));
    }

    /// The value of an expression. Comparisons give 1 or 0.
    ///
    /// ```
    /// assert_eq!(vantage::lessons::Values::default().evaluate("-2^2 + max(1, 1/2)"), Ok(-3.0));
    /// ```
    pub fn evaluate(&self, expression: &str) -> Result<f64> {
        self.draw(expression, None)
    }

    /// The same, with `between` and `one_of` allowed if there is a generator.
    pub(super) fn draw(&self, expression: &str, random: Option<&mut Generator>) -> Result<f64> {
        let mut reader = Reader { rest: expression, values: self, random };
        let value = reader.binary(0).and_then(|value| match reader.rest.trim() {
            "" if value.is_finite() => Ok(value),
            "" => Err(fault("it has no finite value")),
            rest => Err(fault(format!("an operator is missing before \"{rest}\""))),
        });
        value.map_err(|error| error.at(&format!("in \"{}\"", expression.trim())))
    }

    /// Replaces each `[[expression]]` or `[[expression:decimals]]` by its value.
    pub(super) fn fill(&self, template: &str) -> Result<String> {
        let mut pieces = template.split("[[");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (inside, after) = piece.split_once("]]").ok_or_else(|| fault("a [[ has no ]]"))?;
            text += &match (self.0.get(inside.trim()), inside.split_once(':')) {
                (Some(Value::Text(text)), _) => text.clone(),
                (_, None) => short(self.evaluate(inside)?),
                (_, Some((expression, decimals))) => {
                    let decimals: u8 = decimals.trim().parse().map_err(|_| fault("a colon takes the decimals"))?;
                    rounded(self.evaluate(expression)?, decimals.into())
                }
            };
            text += after;
        }
        Ok(text)
    }
}

/// A number with up to four decimals, and no zeros at their end.
pub(super) fn short(number: f64) -> String {
    rounded(number, 4).trim_end_matches('0').trim_end_matches('.').to_owned()
}

type Operation = fn(f64, f64) -> f64;

/// Each operator with how tightly it binds. Longer spellings come first.
const OPERATORS: [(&str, u8, Operation); 12] = [
    ("or", 1, |a, b| f64::from(a != 0.0 || b != 0.0)),
    ("and", 2, |a, b| f64::from(a != 0.0 && b != 0.0)),
    ("<=", 3, |a, b| f64::from(a <= b)),
    (">=", 3, |a, b| f64::from(a >= b)),
    ("==", 3, |a, b| f64::from(a == b)),
    ("<", 3, |a, b| f64::from(a < b)),
    (">", 3, |a, b| f64::from(a > b)),
    ("+", 4, |a, b| a + b),
    ("-", 4, |a, b| a - b),
    ("*", 5, |a, b| a * b),
    ("/", 5, |a, b| a / b),
    ("^", POWER, libm::pow),
];
const POWER: u8 = 6;

struct Reader<'a> {
    rest: &'a str,
    values: &'a Values,
    random: Option<&'a mut Generator>,
}

impl Reader<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn close(&mut self) -> Result<()> {
        self.take(")").then_some(()).ok_or_else(|| fault("a bracket is not closed"))
    }

    /// Reads on for as long as operators bind at least as tightly as `least`.
    fn binary(&mut self, least: u8) -> Result<f64> {
        let mut left = if self.take("-") { -self.binary(POWER)? } else { self.term()? };
        while let Some(&(_, binding, apply)) =
            OPERATORS.iter().find(|(token, binding, _)| *binding >= least && self.take(token))
        {
            left = apply(left, self.binary((binding + 1).min(POWER))?);
        }
        Ok(left)
    }

    fn term(&mut self) -> Result<f64> {
        if self.take("(") {
            let value = self.binary(0)?;
            return self.close().map(|()| value);
        }
        let rest = self.rest.trim_start();
        let word;
        (word, self.rest) =
            rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').unwrap_or(rest.len()));
        if self.take("(") {
            let mut arguments = vec![self.binary(0)?];
            while self.take(",") {
                arguments.push(self.binary(0)?);
            }
            self.close()?;
            return self.call(word, &arguments);
        }
        match self.values.0.get(word) {
            Some(Value::Number(number)) => Ok(*number),
            Some(Value::Text(_)) => Err(fault(format!("{word} is text, not a number"))),
            None => word.parse().map_err(|_| {
                let names: Vec<_> = self.values.0.keys().map(String::as_str).collect();
                fault(format!("\"{word}\" is neither a number nor one of the names here ({})", names.join(", ")))
            }),
        }
    }

    fn call(&mut self, function: &str, arguments: &[f64]) -> Result<f64> {
        let mut pick = |count: u32| match &mut self.random {
            Some(random) => Ok(random.random_range(0..count)),
            None => Err(fault(format!("{function} draws at random, so it belongs in an exercise's let line"))),
        };
        Ok(match (function, arguments) {
            ("abs", &[x]) => x.abs(),
            ("sqrt", &[x]) => x.sqrt(),
            ("exp", &[x]) => libm::exp(x),
            ("ln", &[x]) => libm::log(x),
            ("sin", &[x]) => libm::sin(x.to_radians()),
            ("cos", &[x]) => libm::cos(x.to_radians()),
            ("atan", &[x]) => libm::atan(x).to_degrees(),
            ("round", &[x, decimals]) => (x * libm::exp10(decimals)).round() / libm::exp10(decimals),
            ("min", _) => arguments.iter().copied().fold(f64::INFINITY, f64::min),
            ("max", _) => arguments.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            ("if", &[condition, then, otherwise]) => [otherwise, then][usize::from(condition != 0.0)],
            ("one_of", _) => arguments[pick(arguments.len() as u32)? as usize],
            ("between", &[low, high, step]) if low <= high && step > 0.0 => {
                low + step * f64::from(pick(((high - low) / step + 1.000_001) as u32)?)
            }
            _ => {
                return Err(fault(format!(
                    "{function} is not among abs(x), sqrt(x), exp(x), ln(x), sin(x), cos(x), atan(x), round(x, decimals), \
                     min(…), max(…), if(test, a, b), one_of(…) and between(low, high, step)"
                )));
            }
        })
    }
}
