//! What people pass to each other: links, project files, lessons and hand-ins.

use serde_json::json;
use std::cell::RefCell;
use vantage::lessons::{Action, Bench, Classroom, Kind, Lesson, Posed, Student, Verb};
use vantage::project::{Address, Contents, FileMark, Project};

const LINKS: [&str; 4] = [
    "#/recognise?object=table&seed=3&scheme=maxs&sigma=20&views=0:30,18:-5&camera=1,2,1&v=1",
    "#/explore?file=a%20b.stl:3:0000abcd&up=-y&seed=0&budget=3&robot-centre=1,2&robot-unit=in&v=1",
    "#/studies/fusion?seed=1&protocol=split&v=1",
    "#/studies/olive?seed=1&v=1",
];
const LESSON: &str = include_str!("../../www/lessons/viterbi.md");

/// Whatever was read of a link, the link that the page then writes must be whole and mean the same.
fn survives_a_link(project: &Project) {
    let (link, mut again) = (project.link(project.page).to_string(), Project::default());
    assert_eq!(again.follow(&Address::parse(&link)), Ok(()), "{link}");
    assert_eq!(again.link(again.page).to_string(), link);
}

pub fn link(bytes: &[u8]) -> bool {
    let mut project = Project::default();
    let followed = project.follow(&Address::parse(&String::from_utf8_lossy(bytes)));
    survives_a_link(&project);
    followed.is_ok() && project != Project::default()
}

pub fn link_seeds() -> Vec<Vec<u8>> {
    LINKS.map(Into::into).to_vec()
}

pub fn project(bytes: &[u8]) -> bool {
    let Ok(contents) = Contents::read(bytes, bytes.len() as u64) else { return false };
    assert!(contents.files.iter().all(|(_, range)| range.end <= bytes.len() as u64));
    survives_a_link(&contents.project);
    true
}

pub fn project_seeds() -> Vec<Vec<u8>> {
    let mut project = Project::default();
    LINKS.iter().for_each(|link| project.follow(&Address::parse(link)).unwrap());
    vec![(project.header(&[FileMark::of("a b.stl", b"abc")]) + "abc").into()]
}

/// A course of one lesson, without the sample library that only some figures need.
fn classroom(lesson: &[u8]) -> Option<Classroom> {
    let mut classroom = Classroom::default();
    classroom.supply("lessons/index.md", b"# Course\n\n1. [Own](own.md)").unwrap();
    classroom.supply("lessons/own.md", lesson).ok().map(|()| classroom)
}

fn action(verb: Verb, address: &str) -> Action {
    Action { verb, address: address.to_owned(), paths: vec!["a.json".to_owned()], ..Action::default() }
}

pub fn lesson(bytes: &[u8]) -> bool {
    let Ok(lesson) = Lesson::parse("own", &String::from_utf8_lossy(bytes)) else { return false };
    let bench = Bench::default();
    for posed in lesson.each(Kind::Exercise).flat_map(|block| Posed::new(block, &Student::default(), &bench)) {
        let _ = posed.solution().map(|solution| posed.mark(&solution, &bench));
    }
    classroom(bytes).is_some_and(|mut classroom| classroom.act(&action(Verb::Open, "#/learn/own"), None, &[]).is_ok())
}

pub fn lesson_seeds() -> Vec<Vec<u8>> {
    vec![LESSON.into()]
}

/// The bytes go to a teacher, to a student who resumes, and into the browser's store of progress.
pub fn hand_in(bytes: &[u8]) -> bool {
    thread_local!(static CLASSROOM: RefCell<Classroom> = classroom(LESSON.as_bytes()).unwrap().into());
    CLASSROOM.with_borrow_mut(|classroom| {
        let files = [bytes.to_vec()];
        for verb in [Verb::Mark, Verb::Csv] {
            classroom
                .act(&action(verb, "#/learn/teacher?class=c"), None, &files)
                .expect("a bad hand-in is only listed");
        }
        let kept = classroom.act(&action(Verb::Open, "#/learn"), Some(bytes), &[]).expect("bad progress is put aside");
        classroom.act(&action(Verb::Resume, "#/learn"), None, &files).is_ok() || !kept.unreadable
    })
}

pub fn hand_in_seeds() -> Vec<Vec<u8>> {
    let step = json!({"answer": "-1.5 * (2 + 1e-3)", "right": true, "tries": 2, "hints": 1, "peeked": false});
    let book = json!({"class": "c", "name": "n", "work": {"own/step": step, "own/greedy": {"answer": "1"}}});
    let progress = json!({"format": "vantage-progress", "version": 1, "current": book, "others": [book]});
    let mut hand_in = book;
    (hand_in["format"], hand_in["version"]) = (json!("vantage-hand-in"), json!(1));
    vec![hand_in.to_string().into(), progress.to_string().into()]
}
