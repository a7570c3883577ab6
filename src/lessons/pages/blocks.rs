//! A lesson's prose, figures, predictions and exercises.

use super::{Reader, button};
use crate::lessons::error::Result;
use crate::lessons::exercise::{Form, Posed, Verdict, define};
use crate::lessons::expression::Values;
use crate::lessons::figures::drawing::{ACCENT, MUTED, bar, bars};
use crate::lessons::figures::{self, Fields, assignments};
use crate::lessons::progress::Work;
use crate::lessons::source::{Block, Kind, Lesson};
use crate::lessons::typeset;
use crate::study::figure::escape;

/// What a student is told about the answer that they have just given.
pub enum Feedback {
    None,
    Verdict(Verdict),
    Running,
    Scored { score: f32, passed: bool },
    Crashed(String),
}

fn remark(class: &str, heading: &str, html: &str) -> String {
    format!("<p class=\"remark {class}\"><b>{heading}</b> {html}</p>")
}

impl Reader<'_> {
    /// A lesson's block, with its form filled in as `fields`.
    pub fn block(&self, lesson: &Lesson, at: usize, fields: &Fields, feedback: &Feedback) -> Result<String> {
        let block = &lesson.blocks[at];
        let number = 1 + lesson.blocks[..at].iter().filter(|earlier| earlier.kind == block.kind).count();
        let before = lesson.blocks[..at].last();
        let html = match block.kind {
            Kind::Prose => typeset::blocks(&block.text),
            Kind::Goal => typeset::blocks(&block.text)
                .map(|text| format!("<div class=\"goal\"><p class=\"kicker\">Goal</p>{text}</div>")),
            Kind::Figure
                if before.is_some_and(|before| before.kind == Kind::Predict && self.book.at(&before.id).tries == 0) =>
            {
                Ok(format!(
                    "<form id=\"{}\" class=\"figure veiled\"><p>Figure {number} shows once you have made your prediction.</p></form>",
                    escape(&block.id)
                ))
            }
            Kind::Figure => self.figure(block, number, fields),
            Kind::Predict => self.prediction(block, fields, feedback),
            Kind::Exercise => self.exercise(block, number, fields, feedback),
        };
        html.map_err(|error| error.at(&block.place))
    }

    fn figure(&self, block: &Block, number: usize, fields: &Fields) -> Result<String> {
        let mut values = Values::default();
        let drawn = figures::draw(block, fields, &mut values, self.bench)?;
        define(block, &mut values, None)?;
        let caption = typeset::blocks(&format!("**Figure {number}.** {}", values.fill(block.text.trim())?))?;
        Ok(format!(
            "<form id=\"{}\" class=\"figure card\" data-live><figure>{drawn}<figcaption>{caption}</figcaption></figure></form>",
            escape(&block.id)
        ))
    }

    fn prediction(&self, block: &Block, fields: &Fields, feedback: &Feedback) -> Result<String> {
        let (posed, work) = (Posed::new(block, &self.book.student, self.bench)?, self.book.at(&block.id));
        let question = typeset::blocks(&posed.values.fill(&block.text)?)?;
        let options =
            options(&posed, fields.get("answer").filter(|_| work.tries == 0).unwrap_or(&work.answer), work.tries > 0)?;
        let (action, status) = if work.tries == 0 {
            (
                format!("<div class=\"row\">{}</div>", button("primary", "answer", "Commit to it")),
                self.feedback(&posed, &work, feedback)?,
            )
        } else {
            let heading = if work.right { "As you predicted." } else { "Not what you predicted." };
            (String::new(), typeset::blocks(&format!("**{heading}** {}", posed.values.fill(block.solution.trim())?))?)
        };
        Ok(format!(
            "<form id=\"{}\" class=\"predict\" tabindex=\"-1\"><p class=\"kicker\">Predict first · not marked</p>{question}{options}\
             <div role=\"status\">{status}</div>{action}</form>",
            escape(&block.id)
        ))
    }

    fn exercise(&self, block: &Block, number: usize, fields: &Fields, feedback: &Feedback) -> Result<String> {
        let (posed, work) = (Posed::new(block, &self.book.student, self.bench)?, self.book.at(&block.id));
        let (mut values, mut question) = (posed.values.clone(), block.text.clone());
        let typed = fields.get("answer").unwrap_or(&work.answer);
        let (input, check) = match posed.form {
            Form::Number { .. } => {
                let input = format!(
                    "<label class=\"entry\"><span>Your answer</span><input name=\"answer\" value=\"{}\" autocomplete=\"off\" \
                     autocapitalize=\"off\" spellcheck=\"false\" maxlength=\"60\"><span>{}</span></label>",
                    escape(typed),
                    escape(posed.unit())
                );
                (input, "Check")
            }
            Form::Choice(_) => (options(&posed, typed, false)?, "Check"),
            Form::Figure => {
                let kept = assignments(&work.answer);
                (
                    figures::draw(block, if fields.is_empty() { &kept } else { fields }, &mut values, self.bench)?,
                    "Check",
                )
            }
            Form::Code(_) => {
                let starter;
                (starter, question) = posed.starter()?;
                let code = if work.draft.is_empty() { &starter } else { &work.draft };
                let input = format!(
                    "<textarea name=\"answer\" aria-label=\"Your JavaScript\" rows=\"12\"  spellcheck=\"false\" autocapitalize=\"off\" \
                     autocorrect=\"off\">\n{}</textarea><p class=\"note\">It runs only when you say so, with no network, no storage and a time limit.</p>",
                    code.split('\n').map(escape).collect::<Vec<_>>().join("\n")
                );
                (input, "Run and score")
            }
        };
        let text = |markdown: &str| typeset::blocks(&values.fill(markdown)?);
        let mut actions = button("primary", "answer", check);
        if (work.hints as usize) < block.hints.len() {
            actions += &button("", "hint", if work.hints == 0 { "Hint" } else { "Another hint" });
        }
        if let Form::Code(_) = posed.form {
            actions += &button("link", "reset", "Start again");
        }
        let hints =
            block.hints.iter().take(work.hints as usize).map(|hint| text(&format!("**Hint.** {}", hint.trim())));
        let (state, label) = match (work.right, work.peeked) {
            (true, false) => (" done", "✓ Solved"),
            (true, true) => (" helped", "✓ Solved after the solution"),
            (false, _) => ("", ""),
        };
        Ok(format!(
            "<form id=\"{}\" class=\"exercise card{state}\" tabindex=\"-1\"{}><header><h3>Exercise {number}</h3><span>{label}</span></header>\
             {}{input}<div class=\"row\">{actions}</div><div role=\"status\">{}</div><div class=\"hints\" aria-live=\"polite\">{}</div>{}</form>",
            escape(&block.id),
            if matches!(posed.form, Form::Figure | Form::Code(_)) { " data-live" } else { "" },
            text(&question)?,
            self.feedback(&posed, &work, feedback)?,
            hints.collect::<Result<String>>()?,
            solution(&posed, &work, &values)?,
        ))
    }

    fn feedback(&self, posed: &Posed, work: &Work, feedback: &Feedback) -> Result<String> {
        let stands = if work.right { " Your earlier, right answer still counts." } else { "" };
        Ok(match feedback {
            Feedback::None | Feedback::Verdict(Verdict::Code(_)) => String::new(),
            Feedback::Verdict(Verdict::Right) => {
                remark("right", "Right.", "Compare your way with the worked solution.")
            }
            Feedback::Verdict(Verdict::Wrong(advice)) => {
                let tries = if work.right { String::new() } else { format!(" That was try {}.", work.tries) };
                remark("wrong", "Not yet.", &format!("{}{tries}{stands}", typeset::line(advice)?))
            }
            Feedback::Verdict(Verdict::Unreadable(advice)) => remark("", "", advice),
            Feedback::Running => remark("", "Running…", ""),
            Feedback::Crashed(message) => remark("wrong", "Your code stopped.", &escape(message)),
            &Feedback::Scored { score, passed } => {
                let Form::Code(task) = posed.form else { return Ok(String::new()) };
                let row = |label: &str, colour, recall: f32| {
                    bar(label, colour, recall / 100.0, &format!("{recall:.1}%"), colour == ACCENT)
                };
                let references =
                    task.references(self.bench.sample()?).into_iter().map(|(label, recall)| row(label, MUTED, recall));
                let verdict = match passed {
                    true => {
                        remark("right", "Right.", "Your recall, beside that of the paper's method on the same cases:")
                    }
                    false => remark("wrong", "Not yet.", &format!("Your recall is short of the goal.{stands}")),
                };
                verdict + &bars([row("Yours", ACCENT, score)].into_iter().chain(references))
            }
        })
    }
}

/// A question's options. Once `revealed`, the right one is marked and none can be picked.
fn options(posed: &Posed, picked: &str, revealed: bool) -> Result<String> {
    let Form::Choice(order) = &posed.form else { return Ok(String::new()) };
    let mut html =
        format!("<fieldset class=\"options\" aria-label=\"Options\"{}>", if revealed { " disabled" } else { "" });
    for &place in order {
        let (choice, number) = (&posed.block.choices[place], (place + 1).to_string());
        html += &format!(
            "<label><input type=\"radio\" name=\"answer\" value=\"{number}\"{}><span>{}</span>{}</label>",
            if number == picked { " checked" } else { "" },
            typeset::line(&posed.values.fill(&choice.text)?)?,
            if revealed && choice.right { "<b>✓ This one</b>" } else { "" },
        );
    }
    Ok(html + "</fieldset>")
}

/// The worked solution, which takes a second click for as long as it would cost the mark.
fn solution(posed: &Posed, work: &Work, values: &Values) -> Result<String> {
    let content = if work.right || work.peeked {
        let answer = match &posed.form {
            Form::Number { .. } => {
                format!("<p>Answer: <b data-answer>{}</b> {}</p>", posed.solution()?, escape(posed.unit()))
            }
            Form::Choice(_) => {
                let right = posed.block.choices.iter().find(|choice| choice.right).map_or("", |choice| &choice.text);
                format!("<p>Answer: <b data-answer>{}</b></p>", typeset::line(&values.fill(right)?)?)
            }
            Form::Figure => button("", "example", "Show it in the figure"),
            Form::Code(_) => button("", "example", "Put it in the editor"),
        };
        typeset::blocks(&values.fill(&posed.block.solution)?)? + &answer
    } else {
        format!(
            "<p class=\"note\">Once you have seen it, this exercise earns no mark in your hand-in.</p>{}",
            button("", "solution", "Show it anyway")
        )
    };
    Ok(format!("<details class=\"solution\"><summary>Worked solution</summary>{content}</details>"))
}
