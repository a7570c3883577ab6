//! Calls that make and use a person's own classes.
//!
//! The page keeps each specimen as a library of one, so that adding a mesh rewrites nothing.

use super::{Attachments, Bytes, Call, Engine, Failure, Judge, ModelSummary, Recipe, Trace};
use crate::geometry::{Object, Unit, UpAxis};
use crate::observation::{LibraryError, Specimen, Taught};
use crate::recognition::Recogniser;
use serde::{Deserialize, Serialize};

/// A specimen, as the page keeps it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Packed {
    /// Its mesh's name.
    pub name: String,
    /// Its class's name.
    pub class: String,
    /// A library that holds it alone.
    pub file: Bytes,
}

impl From<Specimen> for Packed {
    fn from(specimen: Specimen) -> Self {
        let (name, class) = (specimen.name.clone(), specimen.class.clone());
        Self { name, class, file: Taught { specimens: vec![specimen], kept_size: None }.to_bytes().into() }
    }
}

/// Makes a specimen of an object, for the class of this name.
#[derive(Serialize, Deserialize)]
pub struct Examine(pub Recipe, pub String);

impl Call for Examine {
    type Reply = Packed;

    fn answer(self, _: &mut Engine, files: &dyn Attachments) -> Result<Packed, Failure> {
        let (name, file) = self.0.read(files, 0)?;
        Ok(Specimen::new(name.to_owned(), self.1, &Object::new(&file.mesh, UpAxis::Z), (&file).into()).into())
    }
}

/// Takes the attached taught library apart. The reply is `None` if the file is of another kind.
#[derive(Serialize, Deserialize)]
pub struct Unpack;

impl Call for Unpack {
    type Reply = Option<(Vec<Packed>, Option<Unit>)>;

    fn answer(self, _: &mut Engine, files: &dyn Attachments) -> Result<Self::Reply, Failure> {
        match Taught::from_bytes(&files.read_named(0, "The library")?) {
            Ok(taught) => Ok(Some((taught.specimens.into_iter().map(Packed::from).collect(), taught.kept_size))),
            Err(LibraryError::NotALibrary) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

/// A taught library whose specimens are attached.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shelf {
    /// Each specimen's class, which the person may have renamed since it was packed.
    pub classes: Vec<String>,
    /// [`Taught::kept_size`].
    pub kept_size: Option<Unit>,
}

impl Shelf {
    fn read(self, files: &dyn Attachments) -> Result<Taught, Failure> {
        let mut taught = Taught { specimens: Vec::new(), kept_size: self.kept_size };
        for (file, class) in self.classes.into_iter().enumerate() {
            let found = Taught::from_bytes(&files.read_all(file)?)?.specimens.into_iter();
            taught.specimens.extend(found.map(|specimen| specimen.in_class(class.clone())));
        }
        Ok(taught)
    }
}

/// Makes a shelf the model of [`Judge::Taught`].
#[derive(Serialize, Deserialize)]
pub struct LoadTaught(pub Shelf);

impl Call for LoadTaught {
    type Reply = ModelSummary;

    fn answer(self, engine: &mut Engine, files: &dyn Attachments) -> Result<ModelSummary, Failure> {
        Ok(engine.appoint(Judge::Taught, Recogniser::taught(self.0.read(files)?)))
    }

    fn trace(&self) -> Trace {
        Trace::Replaces("taught")
    }
}

/// Makes one file of a shelf.
#[derive(Serialize, Deserialize)]
pub struct ExportTaught(pub Shelf);

impl Call for ExportTaught {
    type Reply = Bytes;

    fn answer(self, _: &mut Engine, files: &dyn Attachments) -> Result<Bytes, Failure> {
        Ok(self.0.read(files)?.to_bytes().into())
    }
}
