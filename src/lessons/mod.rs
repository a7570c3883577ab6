//! The lessons: reading them from Markdown, giving each student their own exercises, and marking the answers.
//!
//! A [`Classroom`] turns what a person does into HTML and saved progress, so the page only passes messages on.
//! `docs/teaching.md` describes the Markdown.

mod action;
mod bench;
mod classroom;
mod coding;
mod error;
mod exercise;
mod expression;
mod figures;
mod generators;
mod marking;
mod memo;
mod number;
mod pages;
mod progress;
mod sample;
mod source;
mod typeset;

pub use action::{Action, Reaction, Verb};
pub use bench::Bench;
pub use classroom::Classroom;
pub use coding::{Job, Task};
pub use error::LessonError;
pub use exercise::{Posed, Verdict};
pub use expression::Values;
pub use figures::Fields;
pub use progress::Student;
pub use sample::Sample;
pub use source::{Block, Kind, Lesson};
