//! Marking a class's hand-ins again. Only their names and answers are believed, never their own marks.

use super::bench::Bench;
use super::coding::Task;
use super::error::Result;
use super::exercise::{Posed, Verdict};
use super::progress::{Stored, Unreadable, Work, Workbook, folded, tidied};
use super::sample::Sample;
use super::source::{Block, Kind, Lesson};
use crate::study::Provenance;
use crate::study::table::{Table, Value};
use std::collections::BTreeMap;

struct HandIn {
    path: String,
    book: std::result::Result<Workbook, Unreadable>,
    /// By exercise.
    verdicts: BTreeMap<String, Verdict>,
}

/// Some code that has been run, with its recall or why it has none.
struct Run {
    task: Task,
    code: String,
    score: std::result::Result<f32, String>,
}

/// The hand-ins on a teacher's desk.
#[derive(Default)]
pub(super) struct Pile {
    hand_ins: Vec<HandIn>,
    runs: Vec<Run>,
    /// Whether the teacher has asked for the code to be run, and some is left.
    pub running: bool,
}

/// What one hand-in has earned.
#[derive(Default)]
struct Tally {
    lessons: Vec<usize>,
    first_try: usize,
    after_solution: usize,
    notes: Vec<String>,
}

fn exercises(lessons: &[Lesson]) -> impl Iterator<Item = &Block> {
    lessons.iter().flat_map(|lesson| lesson.each(Kind::Exercise))
}

impl Pile {
    /// Reads and marks files by their paths. Only the hidden files that systems leave in a folder are passed over.
    pub fn replace<'a>(
        &mut self,
        files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>,
        lessons: &[Lesson],
        bench: &Bench,
    ) -> Result<()> {
        let mut hand_ins = Vec::new();
        for (path, bytes) in files {
            let (book, mut verdicts) = (Workbook::from_json(bytes), BTreeMap::new());
            if let Ok(book) = &book {
                for block in exercises(lessons).filter(|block| !book.at(&block.id).answer.is_empty()) {
                    let verdict = Posed::new(block, &book.student, bench)
                        .and_then(|posed| posed.mark(&book.at(&block.id).answer, bench));
                    verdicts.insert(block.id.clone(), verdict.map_err(|error| error.at(&block.place))?);
                }
            }
            if book.is_ok() || !path.rsplit('/').next().is_some_and(|name| name.starts_with('.')) {
                hand_ins.push(HandIn { path: path.clone(), book, verdicts });
            }
        }
        hand_ins.sort_by_key(|file| {
            (file.book.is_err(), file.book.as_ref().map(|book| folded(&book.student.name)).ok(), file.path.clone())
        });
        (self.hand_ins, self.running) = (hand_ins, false);
        // Code that ran out of time on a busy machine gets another chance.
        self.runs.retain(|run| run.score.is_ok());
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.hand_ins.is_empty()
    }

    fn run(&self, task: Task, code: &str) -> Option<&Run> {
        self.runs.iter().find(|run| run.task == task && run.code == code)
    }

    /// The code that has not been run. What several students have in common runs once.
    pub fn waiting(&self) -> Vec<(Task, &str)> {
        let mut waiting = Vec::new();
        for file in &self.hand_ins {
            for (id, verdict) in &file.verdicts {
                if let (&Verdict::Code(task), Ok(book)) = (verdict, &file.book) {
                    let job = (task, book.work[id].answer.as_str());
                    waiting.extend((self.run(job.0, job.1).is_none() && !waiting.contains(&job)).then_some(job));
                }
            }
        }
        waiting
    }

    pub fn record(&mut self, code: &str, task: &str, outcome: std::result::Result<Vec<u32>, String>, sample: &Sample) {
        if let Some(&(_, task)) = Task::NAMED.iter().find(|named| named.0 == task) {
            self.runs.push(Run {
                task,
                code: code.to_owned(),
                score: outcome.map(|decisions| task.score(&decisions, sample)),
            });
        }
    }

    fn books(&self) -> impl Iterator<Item = (&HandIn, &Workbook)> {
        self.hand_ins.iter().filter_map(|file| Some((file, file.book.as_ref().ok()?)))
    }

    /// The class that the teacher has typed or, without one, the commonest.
    fn class(&self, typed: &str) -> String {
        let classes: Vec<_> = self.books().map(|(_, book)| folded(&book.student.class)).collect();
        let commonest = classes
            .iter()
            .max_by_key(|&class| (classes.iter().filter(|&other| other == class).count(), !class.is_empty()));
        commonest.filter(|_| typed.is_empty()).cloned().unwrap_or_else(|| folded(typed))
    }

    fn tally(&self, file: &HandIn, book: &Workbook, lessons: &[Lesson], bench: &Bench) -> Result<Tally> {
        let mut tally = Tally::default();
        for lesson in lessons {
            let mut marks = 0;
            for block in lesson.each(Kind::Exercise) {
                let (id, work) = (&block.id, book.at(&block.id));
                let right = match file.verdicts.get(id) {
                    Some(&Verdict::Code(task)) => match self.run(task, &work.answer).map(|run| &run.score) {
                        Some(&Ok(score)) => Posed::new(block, &book.student, bench)?.passes(task, score, bench)?,
                        unscored => {
                            let cause = unscored.and_then(|score| score.as_ref().err());
                            tally.notes.push(cause.map_or_else(
                                || format!("The code for {id} has not been run."),
                                |cause| format!("{id}: {cause}"),
                            ));
                            continue;
                        }
                    },
                    verdict => verdict == Some(&Verdict::Right),
                };
                if work.right && !right {
                    tally.notes.push(format!("The file calls {id} right, and it is not."));
                }
                let work = Work { right, ..work };
                marks += usize::from(work.counts());
                tally.first_try += usize::from(work.counts() && work.tries <= 1);
                tally.after_solution += usize::from(right && work.peeked);
            }
            tally.lessons.push(marks);
        }
        let is_known = |id: &&String| lessons.iter().flat_map(|lesson| &lesson.blocks).any(|block| block.id == **id);
        if let Some(id) = book.work.keys().find(|id| !is_known(id)) {
            tally.notes.push(format!("It has work on {id}, which these lessons lack."));
        }
        Ok(tally)
    }

    /// A row for every file, whatever is wrong with it. The last column says what is.
    pub fn table(&self, class: &str, lessons: &[Lesson], bench: &Bench) -> Result<Table> {
        let headings =
            ["Name", "Class", "Total", "Out of"].into_iter().chain(lessons.iter().map(|lesson| lesson.name.as_str()));
        let columns: Vec<_> =
            headings.chain(["At first try", "After the solution", "File", "Notes"]).map(str::to_owned).collect();
        let (class, mut rows) = (self.class(class), Vec::new());
        for file in &self.hand_ins {
            let (mut row, mut notes) = (Vec::new(), Vec::new());
            match &file.book {
                Err(cause) => notes.push(format!("Not marked: {cause}.")),
                Ok(book) => {
                    let (student, tally) = (&book.student, self.tally(file, book, lessons, bench)?);
                    if folded(&student.class) != class {
                        notes.push("Another class: marked with that class's numbers.".to_owned());
                    }
                    for (twin, other) in self
                        .books()
                        .filter(|(twin, other)| !std::ptr::eq(*twin, file) && other.student.is(student))
                        .take(3)
                    {
                        let work = if other.work == book.work { "the same" } else { "different" };
                        notes.push(format!("Duplicate: {} has this name and {work} work.", twin.path));
                    }
                    notes.extend(tally.notes);
                    row.extend([&student.name, &student.class].map(|text| Value::Text(tidied(text))));
                    let totals = [tally.lessons.iter().sum(), exercises(lessons).count()];
                    row.extend(
                        totals
                            .into_iter()
                            .chain(tally.lessons)
                            .chain([tally.first_try, tally.after_solution])
                            .map(Value::Count),
                    );
                }
            }
            row.resize(columns.len() - 2, Value::Empty);
            row.extend([file.path.clone(), notes.join(" ")].map(Value::Text));
            rows.push(row);
        }
        Ok(Table { name: "marks".to_owned(), title: "Marks".to_owned(), columns, rows, decimals: 0 })
    }

    /// The table for a spreadsheet, which needs the byte order mark to read names as UTF-8.
    pub fn csv(&self, class: &str, lessons: &[Lesson], bench: &Bench) -> Result<String> {
        let provenance = Provenance::new(
            "Learn, For teachers".to_owned(),
            "hand-ins from practice, not from a secure exam".to_owned(),
        );
        Ok(format!("\u{feff}{}", self.table(class, lessons, bench)?.to_csv(&provenance)))
    }
}
