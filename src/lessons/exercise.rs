//! An exercise with one student's numbers, and its marking.

use super::bench::Bench;
use super::coding::Task;
use super::error::{Result, fault, named};
use super::expression::{Values, short};
use super::figures::{self, Fields, assignments, written};
use super::generators::GENERATORS;
use super::number::readings;
use super::progress::Student;
use super::source::{Block, split_code};
use rand::RngExt;

/// Without a `within` line, an answer may be off by this share of itself.
const USUAL_TOLERANCE: f64 = 0.01;

/// How an answer is given.
pub(super) enum Form {
    Number {
        answer: f64,
        within: f64,
    },
    /// The options' places in the Markdown, in the order shown.
    Choice(Vec<usize>),
    /// By setting a figure's controls.
    Figure,
    Code(Task),
}

/// What the engine makes of an answer.
#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    /// It is right.
    Right,
    /// It is wrong, perhaps with a remark in Markdown.
    Wrong(String),
    /// It is no answer, and does not count as a try.
    Unreadable(&'static str),
    /// It is code, which has to be run first.
    Code(Task),
}

/// An exercise as one student gets it.
pub struct Posed<'a> {
    pub(super) block: &'a Block,
    /// Its numbers.
    pub values: Values,
    pub(super) form: Form,
}

impl<'a> Posed<'a> {
    /// The numbers depend on the class, the name and the exercise's id, and on nothing else.
    pub fn new(block: &'a Block, student: &Student, bench: &Bench) -> Result<Self> {
        let (mut random, mut values) = (student.generator(&block.id), Values::default());
        if let Some(name) = block.get("generator") {
            named(&GENERATORS, name, "generator")?(&mut random, bench, &mut values)?;
        }
        define(block, &mut values, Some(&mut random))?;
        let form = if let Some(answer) = block.get("answer") {
            let answer = values.evaluate(answer)?;
            let within =
                block.get("within").map_or(Ok(USUAL_TOLERANCE * answer.abs()), |text| values.evaluate(text))?;
            values.set("answer", answer);
            Form::Number { answer, within }
        } else if let Some(task) = block.get("code") {
            Form::Code(named(&Task::NAMED, task, "coding task")?)
        } else if block.choices.is_empty() {
            Form::Figure
        } else {
            let mut order: Vec<(u32, usize)> = (0..block.choices.len()).map(|place| (random.random(), place)).collect();
            order.sort_unstable();
            Form::Choice(order.into_iter().map(|(_, place)| place).collect())
        };
        Ok(Self { block, values, form })
    }

    pub(super) fn unit(&self) -> &str {
        self.block.get("unit").unwrap_or_default()
    }

    /// Marks a number as typed, an option's number in the Markdown, or a figure's settings as `name = value, …`.
    pub fn mark(&self, given: &str, bench: &Bench) -> Result<Verdict> {
        let remarked = |right: bool, remark: &str| {
            Ok(if right { Verdict::Right } else { Verdict::Wrong(self.values.fill(remark)?) })
        };
        match self.form {
            Form::Number { answer, within } => {
                let readings = readings(given, self.unit());
                // The margin absorbs the rounding of decimals to binary.
                let near = |target: f64| readings.iter().any(|number| (number - target).abs() <= within + 1e-9);
                if readings.is_empty() {
                    return Ok(Verdict::Unreadable(
                        "That does not read as a number. Try something like 0.25, 0,25 or 1/4.",
                    ));
                }
                let mut remark = if near(-answer) { "The size is right, but look at the sign." } else { "" };
                for slip in self.block.all("slip") {
                    let (value, advice) =
                        slip.split_once('|').ok_or_else(|| fault("write \"slip: value | advice\""))?;
                    remark = if near(self.values.evaluate(value)?) { advice } else { remark };
                }
                remarked(near(answer), remark)
            }
            Form::Choice(_) => {
                match given.parse::<usize>().ok().and_then(|number| self.block.choices.get(number.checked_sub(1)?)) {
                    Some(choice) => remarked(choice.right, &choice.remark),
                    None => Ok(Verdict::Unreadable("Pick an option first.")),
                }
            }
            Form::Figure => {
                let mut values = self.values.clone();
                figures::draw(self.block, &assignments(given), &mut values, bench)?;
                remarked(self.meets_goal(&values)?, "")
            }
            Form::Code(task) => Ok(Verdict::Code(task)),
        }
    }

    /// Whether code that reached this recall meets the goal.
    pub(super) fn passes(&self, task: Task, score: f32, bench: &Bench) -> Result<bool> {
        let mut values = self.values.clone();
        values.set("score", score);
        values.set("paper", task.references(bench.sample()?)[0].1);
        self.meets_goal(&values)
    }

    fn meets_goal(&self, values: &Values) -> Result<bool> {
        Ok(values.evaluate(self.block.get("goal").unwrap_or_default())? != 0.0)
    }

    /// A right answer, in the form that [`Self::mark`] takes.
    pub fn solution(&self) -> Result<String> {
        Ok(match self.form {
            Form::Number { answer, within } => {
                // The fewest decimals that stay well inside the tolerance.
                let mut texts = (0..9).map(|decimals| format!("{answer:.decimals$}"));
                let close =
                    |text: &String| text.parse().is_ok_and(|number: f64| (number - answer).abs() <= within / 4.0);
                texts.find(close).unwrap_or_else(|| short(answer))
            }
            Form::Choice(_) => (1 + self.block.choices.iter().take_while(|choice| !choice.right).count()).to_string(),
            Form::Figure => written(&figures::settings(self.block, "example", &self.values)?),
            Form::Code(_) => {
                split_code(&self.block.solution).ok_or_else(|| fault("the solution needs its code"))?.0.to_owned()
            }
        })
    }

    /// A coding exercise's starting code, and its question without that.
    pub(super) fn starter(&self) -> Result<(String, String)> {
        let (code, question) =
            split_code(&self.block.text).ok_or_else(|| fault("the question needs its starting code"))?;
        Ok((code.to_owned(), question))
    }

    /// The answer that a submitted form holds.
    pub(super) fn answer_in(&self, fields: &Fields) -> String {
        match self.form {
            Form::Figure => written(fields),
            _ => fields.get("answer").cloned().unwrap_or_default(),
        }
    }
}

/// Carries out a block's `let: name = expression` lines in order.
pub(super) fn define(
    block: &Block,
    values: &mut Values,
    mut random: Option<&mut crate::random::Generator>,
) -> Result<()> {
    for line in block.all("let") {
        let (name, expression) = line.split_once('=').ok_or_else(|| fault("write \"let: name = expression\""))?;
        let number = values.draw(expression, random.as_deref_mut())?;
        values.set(name.trim(), number);
    }
    Ok(())
}
