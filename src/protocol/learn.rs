//! Calls behind the Learn page.

use super::{Attachments, Bytes, Call, Engine, Failure};
use crate::lessons::{Action, Classroom, Reaction};
use serde::{Deserialize, Serialize};

/// Hands over the attached files of the site, which a [`Reaction`] has asked for by these paths.
#[derive(Serialize, Deserialize)]
pub struct SupplyLessons(pub Vec<String>);

impl Call for SupplyLessons {
    type Reply = ();

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<(), Failure> {
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(file, path)| Ok(engine.classroom.supply(path, &files.read_all(file)?)?))
    }
}

/// Something that a student or a teacher does. The action's files are attached.
#[derive(Serialize, Deserialize)]
pub struct Learn {
    /// What is done.
    pub action: Action,
    /// What the browser has kept of earlier work.
    pub progress: Option<Bytes>,
}

impl Call for Learn {
    type Reply = Reaction;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<Reaction, Failure> {
        let (count, most) = (self.action.paths.len(), Classroom::MOST_HAND_INS);
        if count > most {
            return Err(Failure::Message(format!(
                "That is {count} files, and at most {most} are marked at once. Is it the right folder?"
            )));
        }
        // A file that is too large or cannot be read is marked as a damaged one, so that the others still are.
        let read = |file| (files.size(file) <= Classroom::LARGEST_HAND_IN).then(|| files.read_all(file).ok()).flatten();
        let given: Vec<_> = (0..count).map(|file| read(file).unwrap_or_default()).collect();
        Ok(engine.classroom.act(&self.action, self.progress.as_ref().map(|bytes| bytes.as_slice()), &given)?)
    }
}
