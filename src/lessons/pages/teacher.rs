//! The teacher's page: a class's link, and its marks.

use super::{PRACTICE, button, file_button, link};
use crate::lessons::bench::Bench;
use crate::lessons::error::Result;
use crate::lessons::marking::Pile;
use crate::lessons::progress::Student;
use crate::lessons::source::Lesson;
use crate::study::figure::escape;
use crate::study::table::Table;

/// The page's place under `#/learn`, and the id of its form.
pub const TEACHER: &str = "teacher";

pub fn teacher(pile: &Pile, class: &str, lessons: &[Lesson], bench: &Bench) -> Result<String> {
    Ok(format!(
        "<article id=\"learn\" class=\"overview\"><header><p class=\"kicker\"><a href=\"#/learn\">All lessons</a></p>\
         <h1 tabindex=\"-1\">For teachers</h1><p>There are no accounts, and nothing is uploaded. {PRACTICE}</p></header>{}</article>",
        desk(pile, class, lessons, bench)?
    ))
}

/// The form, which takes a drop anywhere on it.
pub fn desk(pile: &Pile, class: &str, lessons: &[Lesson], bench: &Bench) -> Result<String> {
    let invitation = if class.is_empty() {
        "<p class=\"note\">The link appears here as you type.</p>".to_owned()
    } else {
        let link = link(None, class);
        format!(
            "<div class=\"row\"><a class=\"invitation\" href=\"{link}\" data-spell-out></a><button type=\"button\" data-copy>Copy the link</button></div>"
        )
    };
    let marks = if pile.is_empty() { String::new() } else { marks(pile, &pile.table(class, lessons, bench)?) };
    Ok(format!(
        "<form id=\"{TEACHER}\" class=\"stack\" tabindex=\"-1\" data-live data-drop=\"mark\"><button hidden value=\"adjust\"></button>\
         <section class=\"card stack\"><h2>1. Make a class link</h2>\
         <p>The class's name is the seed. With each student's name it decides their numbers, so use a new one each year.</p>\
         <label class=\"entry\"><span>Class</span><input name=\"class\" value=\"{}\" maxlength=\"{}\" placeholder=\"Robotics, spring\" autocomplete=\"off\"></label>\
         {invitation}</section><section class=\"card stack\"><h2>2. Mark the hand-ins</h2>\
         <p>Each student saves a hand-in and sends it to you. Every answer is marked again here, with that student's numbers.</p>\
         <div class=\"landing\"><p>Drop a folder of hand-ins here</p><div class=\"row\">{}{}</div></div>{marks}</section></form>",
        escape(class),
        Student::LONGEST_NAME,
        file_button("mark", "Choose a folder", "webkitdirectory"),
        file_button("mark", "Choose files", "multiple"),
    ))
}

fn marks(pile: &Pile, table: &Table) -> String {
    let waiting = pile.waiting().len();
    let code = match (waiting, pile.running) {
        (0, _) => String::new(),
        (_, true) => format!("<p class=\"remark\">Running the students' code: {waiting} to go.</p>"),
        (_, false) => format!(
            "<p class=\"remark\">The coding exercises earn no marks until their code has run. Each program runs on its own, \
             with no network, no storage and a time limit.</p>{}",
            button("", "run-code", &format!("Run the students' code ({waiting})"))
        ),
    };
    let cell = |tag: &str, column: usize, text: &str| {
        let class = if column + 1 == table.columns.len() {
            "name notes"
        } else if table.is_text(column) {
            "name"
        } else {
            ""
        };
        format!("<{tag} class=\"{class}\"><bdi>{}</bdi></{tag}>", escape(text))
    };
    let headings: String =
        table.columns.iter().enumerate().map(|(column, heading)| cell("th", column, heading)).collect();
    let rows = table.rows.iter().map(|row| {
        format!(
            "<tr>{}</tr>",
            row.iter().enumerate().map(|(column, value)| cell("td", column, &value.parts(0).0)).collect::<String>()
        )
    });
    let noted = table.rows.iter().filter(|row| row.last().is_some_and(|notes| !notes.parts(0).0.is_empty())).count();
    format!(
        "<div class=\"row apart\"><p role=\"status\">Files: {}. With a note to read: {noted}.</p>{}</div><div class=\"row\">{code}</div>\
         <div class=\"scroller\" tabindex=\"0\" role=\"region\" aria-label=\"Marks\"><table><thead><tr>{headings}</tr></thead><tbody>{}</tbody></table></div>\
         <p class=\"note\">A mark is an exercise that was answered rightly before its solution was opened.</p>",
        table.rows.len(),
        button("primary", "csv", "Save as CSV"),
        rows.collect::<String>(),
    )
}
