//! The Learn pages as HTML. Whatever a person can do is a form with an id, and a button whose value is a verb.

mod blocks;
mod teacher;

pub(super) use blocks::Feedback;
pub(super) use teacher::{TEACHER, desk, teacher};

use super::bench::Bench;
use super::error::Result;
use super::figures::{Fields, cover};
use super::progress::{Student, Workbook};
use super::source::{Kind, Lesson, listed};
use super::typeset;
use crate::project::Address;
use crate::study::figure::escape;
use rand::RngExt;

/// The id of what follows a lesson's last block.
pub(super) const ENDING: &str = "ending";

const PRACTICE: &str = "This is practice, not a secure exam. The answers are worked out in the student's own browser, \
                        and a hand-in is a plain file that anyone can edit.";

/// Tells one student's page from another's.
pub(super) fn fingerprint(student: &Student) -> String {
    student.generator("page").random::<u32>().to_string()
}

/// The address of a page under Learn, within a class.
fn address(page: Option<&str>, class: &str) -> Address {
    let address = Address::new(["learn"].into_iter().chain(page));
    if class.is_empty() { address } else { address.with("class", class) }
}

fn link(page: Option<&str>, class: &str) -> String {
    escape(&address(page, class).to_string())
}

fn button(class: &str, verb: &str, label: &str) -> String {
    format!("<button class=\"{class}\" value=\"{verb}\">{label}</button>")
}

fn file_button(verb: &str, label: &str, attributes: &str) -> String {
    format!(
        "<label class=\"button\">{label}<input class=\"hidden\" type=\"file\" data-verb=\"{verb}\" {attributes}></label>"
    )
}

/// The lessons as one student sees them.
pub(super) struct Reader<'a> {
    pub lessons: &'a [Lesson],
    pub book: &'a Workbook,
    pub bench: &'a Bench,
}

impl Reader<'_> {
    fn link(&self, page: Option<&str>) -> String {
        link(page, &self.book.student.class)
    }

    fn page(&self, class: &str, content: &str) -> String {
        format!(
            "<article id=\"learn\" class=\"{class}\" data-student=\"{}\">{content}</article>",
            fingerprint(&self.book.student)
        )
    }

    /// A dot for each exercise, and the count in words.
    fn standing(&self, lesson: &Lesson) -> String {
        let works: Vec<_> = lesson.each(Kind::Exercise).map(|block| self.book.at(&block.id)).collect();
        let dots = works.iter().map(|work| {
            format!(
                "<i class=\"{}\"></i>",
                if work.counts() {
                    "done"
                } else if work.right {
                    "helped"
                } else {
                    ""
                }
            )
        });
        let (solved, helped) = (
            works.iter().filter(|work| work.right).count(),
            works.iter().filter(|work| work.right && work.peeked).count(),
        );
        let aside = if helped > 0 { format!(", {helped} after the solution") } else { String::new() };
        format!("<span class=\"standing\">{}{solved} of {} solved{aside}</span>", dots.collect::<String>(), works.len())
    }

    /// Asks for the name, or shows it with the hand-in.
    fn identity(&self) -> String {
        let Student { class, name } = &self.book.student;
        let input = format!(
            "<div class=\"row\"><label class=\"entry\"><span>Your name</span><input name=\"name\" value=\"{}\" maxlength=\"{}\" \
             autocomplete=\"name\"></label>{}</div>",
            escape(name),
            Student::LONGEST_NAME,
            button(if name.is_empty() && !class.is_empty() { "primary" } else { "" }, "name", "Use this name")
        );
        let resume = file_button("resume", "Go on from a hand-in", "accept=\".json\"");
        let content = match (class.is_empty(), name.is_empty()) {
            (true, true) => format!(
                "<details><summary>Add your name, to hand in your work</summary><p class=\"note\">Your exercises' numbers come from \
                 your name, so give it before you start. In a class, open your teacher's link first.</p>{input}<div class=\"row\">{resume}</div></details>"
            ),
            (false, true) => format!(
                "<h2>Welcome to <bdi>{}</bdi></h2><p class=\"note\">Your exercises' numbers come from your name. It stays in this \
                 browser and in the file that you hand in.</p>{input}<div class=\"row\">{resume}<a href=\"#/learn?class=\">Learn without a class</a></div>",
                escape(class)
            ),
            (alone, false) => format!(
                "<div class=\"row apart\"><p><b><bdi>{}</bdi></b>{}</p>{}</div><details><summary>Not you, or on another computer?</summary>\
                 <p class=\"note\">Each name has its own numbers and its own progress, and none is lost when you switch.</p>{input}\
                 <div class=\"row\">{resume}{}</div></details>",
                escape(name),
                if alone { String::new() } else { format!(" in <bdi>{}</bdi>", escape(class)) },
                "<button type=\"button\" value=\"hand-in\">Save my hand-in</button>",
                if alone { "" } else { "<a href=\"#/learn?class=\">Learn without a class</a>" },
            ),
        };
        format!("<form id=\"identity\" class=\"card identity\">{content}</form>")
    }

    /// The list of lessons, under the index's own text. `unknown` is a lesson that the address names in vain.
    pub fn overview(&self, index: &str, unknown: Option<&str>) -> Result<String> {
        let text: Vec<_> =
            index.trim_start_matches('\u{feff}').lines().filter(|line| listed(line).is_empty()).collect();
        let mut html = format!("<header>{}</header>", typeset::blocks(&text.join("\n"))?);
        html.extend(unknown.map(|name| {
            format!("<p role=\"alert\" class=\"remark wrong\">There is no lesson called “{}”.</p>", escape(name))
        }));
        html += &self.identity();
        html += "<ol class=\"syllabus\">";
        for (number, lesson) in (1..).zip(self.lessons) {
            let goal = lesson.each(Kind::Goal).next();
            let picture = goal
                .and_then(|goal| Some(cover(goal.get("cover")?, self.bench).map_err(|error| error.at(&goal.place))));
            html += &format!(
                "<li class=\"card\">{}<p class=\"kicker\">{}</p><h2><a href=\"{}\">{}</a></h2>{}{}</li>",
                picture.transpose()?.unwrap_or_default(),
                kicker(number, lesson),
                self.link(Some(&lesson.name)),
                escape(&lesson.title),
                typeset::blocks(goal.map_or("", |goal| &goal.text))?,
                self.standing(lesson),
            );
        }
        html += &format!(
            "</ol><div class=\"pair\"><form id=\"python\" class=\"card stack\"><h2>Go on in Python</h2><p>Write the matching and the \
             fusion yourself in NumPy, on the 150 objects that these lessons use. The script checks each step.</p><div class=\"row\">{}{}</div></form>\
             <div class=\"card stack\"><h2>For teachers</h2><p>Make a link for your class, and mark a folder of hand-ins. {PRACTICE}</p>\
             <p><a href=\"{}\">Open the teacher's page</a></p></div></div>",
            button("", "python", "Save exercise.py"),
            button("", "arrays", "Save descriptors.npz"),
            self.link(Some(TEACHER)),
        );
        Ok(self.page("overview", &html))
    }

    /// A lesson. In a class it waits for the name, so that no work is done on somebody else's numbers.
    pub fn lesson(&self, lesson: &Lesson) -> Result<String> {
        let mut html = format!(
            "<header><p class=\"kicker\"><a href=\"{}\">All lessons</a> · {}</p><h1 tabindex=\"-1\">{}</h1></header>",
            self.link(None),
            kicker(self.place(lesson) + 1, lesson),
            escape(&lesson.title)
        );
        if self.book.student.name.is_empty() && !self.book.student.class.is_empty() {
            return Ok(self.page("lesson", &(html + &self.identity())));
        }
        for at in 0..lesson.blocks.len() {
            html += &self.block(lesson, at, &Fields::new(), &Feedback::None)?;
        }
        Ok(self.page("lesson", &(html + &self.ending(lesson))))
    }

    fn place(&self, lesson: &Lesson) -> usize {
        self.lessons.iter().take_while(|other| other.name != lesson.name).count()
    }

    /// How far the student is, and where to go on.
    pub fn ending(&self, lesson: &Lesson) -> String {
        let onwards = match self.lessons.get(self.place(lesson) + 1) {
            Some(next) => format!(
                "<a class=\"button primary\" href=\"{}\">Next: {}</a>",
                self.link(Some(&next.name)),
                escape(&next.title)
            ),
            None => format!("<a class=\"button primary\" href=\"{}\">Back to all lessons</a>", self.link(None)),
        };
        let hand_in =
            if self.book.student.name.is_empty() { String::new() } else { button("", "hand-in", "Save my hand-in") };
        format!(
            "<form id=\"{ENDING}\" class=\"row apart\">{}<div class=\"row\">{hand_in}{onwards}</div></form>",
            self.standing(lesson)
        )
    }
}

fn kicker(number: usize, lesson: &Lesson) -> String {
    let minutes = lesson.each(Kind::Goal).find_map(|goal| goal.get("minutes"));
    format!("Lesson {number}{}", minutes.map(|minutes| format!(" · {} minutes", escape(minutes))).unwrap_or_default())
}
