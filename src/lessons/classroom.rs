//! What happens when a student or a teacher does something on the Learn page.

use super::action::{Action, Reaction, Verb};
use super::bench::Bench;
use super::coding::Outcome;
use super::error::{LessonError, Result, fault};
use super::exercise::{Form, Posed, Verdict};
use super::figures::{Fields, assignments};
use super::marking::Pile;
use super::pages::{self, Feedback, Reader};
use super::progress::{Progress, Stored, Student, Work, Workbook, tidied};
use super::sample::Sample;
use super::source::{Block, Kind, Lesson, listed};
use crate::project::Address;
use std::collections::BTreeMap;

const INDEX: &str = "lessons/index.md";
const PYTHON: &str = "lessons/exercise.py";
/// The id of the element that holds a whole page.
const PAGE: &str = "learn";
/// The most bytes in an answer, which keeps a hand-in under its own limit.
const LONGEST_ANSWER: usize = 20_000;

/// The lessons, and the hand-ins that a teacher has given.
#[derive(Default)]
pub struct Classroom {
    texts: BTreeMap<String, String>,
    lessons: Vec<Lesson>,
    bench: Bench,
    pile: Pile,
}

impl Classroom {
    /// The most bytes that are read of a hand-in. A larger file is none.
    pub const LARGEST_HAND_IN: u64 = 1_000_000;

    /// The most files that are marked at once.
    pub const MOST_HAND_INS: usize = 1000;

    /// Takes a file that a [`Reaction`] has asked for.
    pub fn supply(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        if path.ends_with(Sample::FILE) {
            return self.bench.load_sample(bytes);
        }
        let text = String::from_utf8(bytes.to_vec()).map_err(|_| fault("save it as UTF-8").at(path))?;
        self.texts.insert(path.to_owned(), text);
        Ok(())
    }

    /// Answers an action, given the progress that the browser has kept and the bytes of the action's files.
    pub fn act(&mut self, action: &Action, kept: Option<&[u8]>, files: &[Vec<u8>]) -> Result<Reaction> {
        let missing = self.read_lessons()?;
        if !missing.is_empty() {
            return Ok(Reaction { missing, ..Reaction::default() });
        }
        let read = kept.map(Progress::from_json).transpose();
        let before = read.clone().ok().flatten().unwrap_or_default();
        let mut progress = before.clone();
        match self.route(action, &mut progress, files) {
            Err(LessonError::Missing(path)) => Ok(Reaction { missing: vec![path], ..Reaction::default() }),
            reaction => {
                let progress = (progress != before || read.is_err()).then(|| progress.to_json());
                Ok(Reaction { progress, unreadable: read.is_err(), ..reaction? })
            }
        }
    }

    /// Parses the lessons once their files are here, and otherwise returns the paths that are not.
    fn read_lessons(&mut self) -> Result<Vec<String>> {
        let Some(index) = self.texts.get(INDEX) else { return Ok(vec![INDEX.to_owned()]) };
        let files: Vec<_> = listed(index).into_iter().map(|name| (name, format!("lessons/{name}.md"))).collect();
        let missing: Vec<_> =
            files.iter().map(|file| &file.1).filter(|&path| !self.texts.contains_key(path)).cloned().collect();
        if missing.is_empty() && self.lessons.is_empty() {
            self.lessons =
                files.iter().map(|(name, path)| Lesson::parse(name, &self.texts[path])).collect::<Result<_>>()?;
        }
        Ok(missing)
    }

    fn route(&mut self, action: &Action, progress: &mut Progress, files: &[Vec<u8>]) -> Result<Reaction> {
        let address = Address::parse(&action.address);
        let class = address.get("class").map(shortened);
        if address.segment(1) == Some(pages::TEACHER) {
            return self.teach(
                action,
                &action.fields.get("class").map(|typed| shortened(typed)).or(class).unwrap_or_default(),
                files,
            );
        }
        if let Some(class) = class {
            progress.join(&class);
        }
        let student = progress.current.student.clone();
        match action.verb {
            Verb::Open => {}
            Verb::Name => progress.switch(Student { name: shortened(field(action, "name")), ..student }),
            Verb::Resume => self.resume(progress, &action.paths, files, address.get("class").is_some())?,
            Verb::HandIn => {
                let name: String = student
                    .name
                    .chars()
                    .map(|letter| if letter.is_alphanumeric() { letter } else { '-' })
                    .take(40)
                    .collect();
                return Ok(Reaction::download(&format!("hand-in-{name}.json"), progress.current.to_json()));
            }
            Verb::Python => {
                let script = self.texts.get(PYTHON).ok_or_else(|| LessonError::Missing(PYTHON.to_owned()))?;
                return Ok(Reaction::download("exercise.py", script.as_str()));
            }
            Verb::Arrays => return Ok(Reaction::download("descriptors.npz", self.bench.sample()?.to_npz())),
            _ if action.student != pages::fingerprint(&student) => {}
            _ => return self.work(action, &mut progress.current),
        }
        let reader = Reader { lessons: &self.lessons, book: &progress.current, bench: &self.bench };
        let lesson = self.lessons.iter().find(|lesson| Some(lesson.name.as_str()) == address.segment(1));
        let page = match lesson {
            Some(lesson) => reader.lesson(lesson)?,
            None => reader.overview(&self.texts[INDEX], address.segment(1))?,
        };
        Ok(Reaction::patch(PAGE, page))
    }

    /// Takes up a hand-in's work, wherever this browser has no right answer of its own.
    fn resume(&self, progress: &mut Progress, paths: &[String], files: &[Vec<u8>], in_class: bool) -> Result<()> {
        let (path, bytes) = paths.first().zip(files.first()).ok_or_else(|| fault("choose a hand-in"))?;
        let book = Workbook::from_json(bytes).map_err(|cause| fault(cause.to_string()).at(path))?;
        if in_class
            && !book.student.is(&Student { name: book.student.name.clone(), ..progress.current.student.clone() })
        {
            return Err(fault("it belongs to another class; open that class's link first").at(path));
        }
        progress.switch(book.student);
        for (id, work) in book.work {
            let here = progress.current.at_mut(&id);
            if !here.right {
                *here = Work { peeked: work.peeked || (here.peeked && !work.right), ..work };
            }
        }
        Ok(())
    }

    /// An action on a block of a lesson.
    fn work(&self, action: &Action, book: &mut Workbook) -> Result<Reaction> {
        let place = |lesson: &Lesson| lesson.blocks.iter().position(|block| block.id == action.block);
        let found = self.lessons.iter().find_map(|lesson| Some((lesson, place(lesson)?)));
        let (lesson, at) = found.ok_or_else(|| fault("this lesson has changed; reload the page"))?;
        let (block, mut reaction) = (&lesson.blocks[at], Reaction::default());
        let (mut fields, mut feedback) = (action.fields.clone(), Feedback::None);
        if block.kind != Kind::Figure {
            let answered = self.answer(block, action, book, &mut fields, &mut reaction);
            let Some(given) = answered.map_err(|error| error.at(&block.place))? else { return Ok(reaction) };
            feedback = given;
        }
        let reader = Reader { lessons: &self.lessons, book, bench: &self.bench };
        reaction.patches.push((block.id.clone(), reader.block(lesson, at, &fields, &feedback)?));
        if block.kind == Kind::Predict && lesson.blocks.get(at + 1).is_some_and(|next| next.kind == Kind::Figure) {
            let revealed = reader.block(lesson, at + 1, &Fields::new(), &Feedback::None)?;
            reaction.patches.push((lesson.blocks[at + 1].id.clone(), revealed));
        }
        reaction.patches.push((pages::ENDING.to_owned(), reader.ending(lesson)));
        Ok(reaction)
    }

    /// Updates the work on a question. Without feedback, nothing needs drawing again.
    fn answer(
        &self,
        block: &Block,
        action: &Action,
        book: &mut Workbook,
        fields: &mut Fields,
        reaction: &mut Reaction,
    ) -> Result<Option<Feedback>> {
        let posed = Posed::new(block, &book.student, &self.bench)?;
        let (given, work) = (posed.answer_in(fields), book.at_mut(&block.id));
        if given.len() > LONGEST_ANSWER {
            return Ok(Some(Feedback::Verdict(Verdict::Unreadable("An answer may have at most 20,000 characters."))));
        }
        match (action.verb, &posed.form) {
            (Verb::Adjust, Form::Code(_)) => {
                work.draft = given;
                return Ok(None);
            }
            (Verb::Answer, Form::Code(task)) => {
                reaction.job = Some(task.job(&given, self.bench.sample()?));
                work.draft = given;
                return Ok(Some(Feedback::Running));
            }
            (Verb::Ran, &Form::Code(task)) => {
                let score = match outcome(action) {
                    Ok(decisions) => task.score(&decisions, self.bench.sample()?),
                    Err(message) => return Ok(Some(Feedback::Crashed(message))),
                };
                let passed = posed.passes(task, score, &self.bench)?;
                work.record(&given, passed);
                return Ok(Some(Feedback::Scored { score, passed }));
            }
            (Verb::Answer, _) if block.kind == Kind::Exercise || work.tries == 0 => {
                let verdict = posed.mark(&given, &self.bench)?;
                if !matches!(verdict, Verdict::Unreadable(_)) {
                    work.record(&given, verdict == Verdict::Right);
                }
                return Ok(Some(Feedback::Verdict(verdict)));
            }
            (Verb::Hint, _) => work.hints = work.hints.saturating_add(1).min(block.hints.len() as u32),
            (Verb::Solution, _) => work.peeked |= !work.right,
            (Verb::Example, Form::Figure) if work.right || work.peeked => {
                fields.extend(assignments(&posed.solution()?))
            }
            (Verb::Example, Form::Code(_)) if work.right || work.peeked => work.draft = posed.solution()?,
            (Verb::Reset, Form::Code(_)) => work.draft = posed.starter()?.0,
            _ => {}
        }
        Ok(Some(Feedback::None))
    }

    /// An action on the teacher's page.
    fn teach(&mut self, action: &Action, class: &str, files: &[Vec<u8>]) -> Result<Reaction> {
        let (lessons, bench) = (&self.lessons, &self.bench);
        match action.verb {
            Verb::Open => {
                self.pile.running = false;
                return Ok(Reaction::patch(PAGE, pages::teacher(&self.pile, class, lessons, bench)?));
            }
            Verb::Mark => self.pile.replace(action.paths.iter().zip(files), lessons, bench)?,
            Verb::Csv => return Ok(Reaction::download("marks.csv", self.pile.csv(class, lessons, bench)?)),
            Verb::RunCode => self.pile.running = true,
            Verb::Ran => {
                self.pile.record(field(action, "answer"), field(action, "task"), outcome(action), bench.sample()?)
            }
            _ => {}
        }
        let mut job = None;
        if self.pile.running && matches!(action.verb, Verb::RunCode | Verb::Ran) {
            job = self
                .pile
                .waiting()
                .first()
                .map(|(task, code)| bench.sample().map(|sample| task.job(code, sample)))
                .transpose()?;
            self.pile.running = job.is_some();
        }
        Ok(Reaction { job, ..Reaction::patch(pages::TEACHER, pages::desk(&self.pile, class, lessons, bench)?) })
    }
}

fn field<'a>(action: &'a Action, name: &str) -> &'a str {
    action.fields.get(name).map_or("", String::as_str)
}

fn shortened(name: &str) -> String {
    tidied(&tidied(name).chars().take(Student::LONGEST_NAME).collect::<String>())
}

/// The sandbox's decisions, or why there are none.
fn outcome(action: &Action) -> std::result::Result<Vec<u32>, String> {
    match serde_json::from_str(field(action, "outcome")) {
        Ok(Outcome::Decisions(decisions)) => Ok(decisions),
        Ok(Outcome::Error(message)) => Err(message),
        Err(_) => Err("The code's report could not be read.".to_owned()),
    }
}
