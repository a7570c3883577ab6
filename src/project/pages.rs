//! The object, and what has been done with it on Recognise and Explore.

use super::FileMark;
use super::form::{Form, Text, by_name};
use crate::detection::Gov;
use crate::formats::{Calibration, GivenLens, Pick};
use crate::fusion::Scheme;
use crate::geometry::{Unit, UpAxis, Viewpoint};
use crate::observation::Setup;
use crate::planning::robot::Cell;
use crate::planning::{Criterion, DEFAULT_BUDGET, Method, Policy};
use crate::recognition::{Judge, Settings};
use crate::sensor::{Lens, Region};
use crate::shapes::Shape;

by_name!(Gov, Goal, Judge, Method, Policy, Scheme, Shape, Unit, UpAxis);

/// Where an object comes from.
#[derive(Debug, Clone, PartialEq)]
pub enum Origin {
    /// A generator and its sliders' values.
    BuiltIn(Shape, Vec<f32>),
    /// One or more of the person's files.
    Files(Vec<FileMark>),
}

/// The object on show.
#[derive(Debug, Clone, PartialEq)]
pub struct ObjectState {
    /// From what.
    pub origin: Origin,
    /// The up axis, if the person has chosen one.
    pub up: Option<UpAxis>,
    /// What the person has said of the sensor, if the files are a capture.
    pub calibration: Calibration,
    /// Which of a capture's objects.
    pub pick: Pick,
}

impl Default for ObjectState {
    fn default() -> Self {
        Self {
            origin: Origin::BuiltIn(Shape::Chair, Shape::Chair.defaults()),
            up: None,
            calibration: Calibration::default(),
            pick: Pick::default(),
        }
    }
}

impl ObjectState {
    /// The files that it is made from.
    pub fn files(&self) -> &[FileMark] {
        if let Origin::Files(files) = &self.origin { files } else { &[] }
    }

    pub(super) fn visit(&mut self, form: &mut Form) {
        let mut files = self.files().to_vec();
        form.files("file", &mut files);
        match &mut self.origin {
            Origin::BuiltIn(shape, values) if files.is_empty() => {
                let mut reshaped = (*values != shape.defaults()).then(|| values.clone());
                form.field("object", shape);
                let fits = |values: &Vec<f32>| {
                    values.len() == shape.sliders().len()
                        && shape
                            .sliders()
                            .iter()
                            .zip(values)
                            .all(|(slider, value)| (slider.min..=slider.max).contains(value))
                };
                form.checked("sliders", &mut reshaped, |values| values.as_ref().is_some_and(fits));
                *values = reshaped.unwrap_or_else(|| shape.defaults());
            }
            origin => *origin = Origin::Files(files),
        }
        form.field("up", &mut self.up);
        form.field("sensor", &mut self.calibration.lens);
        form.checked("depth-unit", &mut self.calibration.unit, |unit| {
            unit.is_some_and(|unit| Calibration::UNITS.contains(&unit))
        });
        let (mut place, mut region) = (Pick { region: None, ..self.pick }, self.pick.region.map(|region| region.0));
        form.field("pick", &mut place);
        form.field("box", &mut region);
        self.pick = Pick { region: region.map(Region), ..place };
    }
}

impl Text for GivenLens {
    fn print(&self) -> String {
        match self {
            Self::Preset(sensor) => sensor.to_string(),
            Self::Exact(Lens { focal, centre }) => [*focal, *centre].concat().print(),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let exact = |[fx, fy, cx, cy]: [f32; 4]| Self::Exact(Lens { focal: [fx, fy], centre: [cx, cy] });
        text.parse().ok().map(Self::Preset).or_else(|| Text::parse(text).map(exact))
    }
}

/// Counted from 1, as the page shows them.
impl Text for Pick {
    fn print(&self) -> String {
        [self.frame, self.level, self.thing].map(|place| place + 1).print()
    }

    fn parse(text: &str) -> Option<Self> {
        let [frame, level, thing] = <[usize; 3]>::parse(text)?.map(|number| number.checked_sub(1));
        Some(Self { frame: frame?, level: level?, thing: thing?, region: None })
    }
}

/// Where the person looks at a stage from: azimuth and elevation in degrees, and the zoom.
pub type Eye = [f32; 3];

impl Text for Viewpoint {
    fn print(&self) -> String {
        format!("{}:{}", self.azimuth.degrees(), self.elevation)
    }

    fn parse(text: &str) -> Option<Self> {
        let (azimuth, elevation) = text.split_once(':')?;
        Some(Self::new(f32::parse(azimuth)?, f32::parse(elevation).filter(|degrees| degrees.abs() <= 90.0)?))
    }
}

/// `#/recognise`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RecogniseState {
    /// The model.
    pub judge: Judge,
    /// How views are chosen and fused.
    pub settings: Settings,
    /// The views in the order taken, or `None` for those that the seed gives.
    pub views: Option<Vec<Viewpoint>>,
    /// The view whose pipeline is open.
    pub opened: Option<Viewpoint>,
    /// The class whose trellis is shown in place of the winner's, counted from 0.
    pub followed: Option<usize>,
    /// The model's file, if it is the person's own or their classes.
    pub library: Option<FileMark>,
    /// The stage's camera, if it has been moved.
    pub camera: Option<Eye>,
}

impl RecogniseState {
    pub(super) fn visit(&mut self, form: &mut Form) {
        let Self { judge, settings, views, opened, followed, library, camera } = self;
        let Settings { policy, scheme, sigma, odometry_noise, seed } = settings;
        form.seed(seed);
        form.field("model", judge);
        form.field("library", library);
        form.field("policy", policy);
        form.field("scheme", scheme);
        form.within("sigma", sigma, 0.1..=360.0);
        form.within("odometry-noise", odometry_noise, 0.0..=360.0);
        let can_be_taken = |all: &Vec<Viewpoint>| {
            all.len() <= Setup::MAX_VIEWPOINTS && (0..all.len()).all(|view| !all[..view].contains(&all[view]))
        };
        form.checked("views", views, |views| views.as_ref().is_some_and(can_be_taken));
        form.field("open", opened);
        form.field("follow", followed);
        form.field("camera", camera);
    }
}

/// How far the person has asked to go in comparing planners.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Goal {
    /// Nowhere.
    #[default]
    Nothing,
    /// Each planner's views.
    Plans,
    /// And a detector from each planner's views.
    Detectors,
}

/// What has been entered to plan for a robot.
#[derive(Debug, Clone, PartialEq)]
pub struct RobotState {
    /// The camera and its reach. Its distance is not used.
    pub cell: Cell,
    /// The working distance in metres, if the person has set one.
    pub distance: Option<f32>,
    /// The unit of files that state none.
    pub unit: Unit,
    /// The planner.
    pub method: Method,
    /// Look-alike parts.
    pub others: Vec<FileMark>,
}

impl Default for RobotState {
    fn default() -> Self {
        Self {
            cell: Cell::default(),
            distance: None,
            unit: Unit::Millimetre,
            method: Method::Coverage,
            others: Vec::new(),
        }
    }
}

impl RobotState {
    /// Any numbers will do, since [`Cell::check`] explains those that make no sense.
    fn visit(&mut self, form: &mut Form) {
        let Self { cell: Cell { intrinsics, distance: _, elevation, azimuth }, distance, unit, method, others } = self;
        form.field("robot-width", &mut intrinsics.width);
        form.field("robot-height", &mut intrinsics.height);
        form.field("robot-focal", &mut intrinsics.focal);
        form.field("robot-centre", &mut intrinsics.centre);
        form.field("robot-distance", distance);
        form.field("robot-elevation", elevation);
        form.field("robot-azimuth", azimuth);
        form.field("robot-unit", unit);
        form.field("robot-method", method);
        form.files("robot-part", others);
    }
}

/// `#/explore`.
#[derive(Debug, Clone, PartialEq)]
pub struct ExploreState {
    /// Decides the random choices.
    pub seed: u32,
    /// K.
    pub budget: usize,
    /// How goodness is made up.
    pub criterion: Criterion,
    /// How many of OLIVE's steps have been taken.
    pub step: usize,
    /// Whether every view of the sphere is measured.
    pub revealed: bool,
    /// How far the planners are compared.
    pub goal: Goal,
    /// The planner whose detector is shown.
    pub detector: Method,
    /// The person's own backgrounds.
    pub photographs: Vec<FileMark>,
    /// The plan for a robot.
    pub robot: RobotState,
    /// The stage's camera, if it has been moved.
    pub camera: Option<Eye>,
}

impl Default for ExploreState {
    fn default() -> Self {
        Self {
            seed: 0,
            budget: DEFAULT_BUDGET,
            criterion: Criterion::default(),
            step: 0,
            revealed: false,
            goal: Goal::default(),
            detector: Method::Coverage,
            photographs: Vec::new(),
            robot: RobotState::default(),
            camera: None,
        }
    }
}

impl ExploreState {
    /// The largest K on the page. The paper stops at 11.
    pub const MAX_BUDGET: usize = 20;
    /// The largest weight on the page.
    pub const MAX_WEIGHT: f32 = 4.0;

    pub(super) fn visit(&mut self, form: &mut Form) {
        let Self { seed, budget, criterion, step, revealed, goal, detector, photographs, robot, camera } = self;
        let Criterion { weights, gov } = criterion;
        form.field("seed", seed);
        form.within("budget", budget, 1..=Self::MAX_BUDGET);
        form.field("gov", gov);
        form.checked("weights", &mut weights.0, |all| all.iter().all(|one| (0.0..=Self::MAX_WEIGHT).contains(one)));
        form.field("step", step);
        form.field("reveal", revealed);
        form.field("compare", goal);
        form.field("detector", detector);
        form.files("photograph", photographs);
        robot.visit(form);
        form.field("camera", camera);
    }
}
