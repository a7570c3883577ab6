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

/// The form, which takes whatever is dropped on the page.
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
    // The last column's notes are too long for a cell, so each gets a row under its file's.
    let width = table.columns.len() - 1;
    let cells = |tag: &str, texts: &[String]| {
        let class = |column| if table.is_text(column) { "name" } else { "" };
        (0..width)
            .map(|column| format!("<{tag} class=\"{}\"><bdi>{}</bdi></{tag}>", class(column), escape(&texts[column])))
            .collect::<String>()
    };
    let headings = cells("th", &table.columns);
    let texts: Vec<Vec<_>> = table.rows.iter().map(|row| row.iter().map(|value| value.parts(0).0).collect()).collect();
    let rows = texts.iter().map(|row| {
        let notes = format!("<tr class=\"notes\"><td colspan=\"{width}\">{}</td></tr>", escape(&row[width]));
        format!("<tbody><tr>{}</tr>{}</tbody>", cells("td", row), if row[width].is_empty() { "" } else { &notes })
    });
    let noted = texts.iter().filter(|row| !row[width].is_empty()).count();
    format!(
        "<div class=\"row apart\"><p role=\"status\">Files: {}. With a note to read: {noted}.</p>{}</div><div class=\"row\">{code}</div>\
         <div class=\"scroller\" tabindex=\"0\" role=\"region\" aria-label=\"Marks\"><table><thead><tr>{headings}</tr></thead>{}</table></div>\
         <p class=\"note\">A mark is an exercise that was answered rightly before its solution was opened.</p>",
        table.rows.len(),
        button("primary", "csv", "Save as CSV"),
        rows.collect::<String>(),
    )
}
