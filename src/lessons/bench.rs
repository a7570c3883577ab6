//! The engine as lessons use it. It remembers what it has computed, so that sliders stay quick.

use super::error::{LessonError, Result};
use super::figures::Score;
use super::memo::Memo;
use super::sample::Sample;
use crate::descriptor::WaveletMoments;
use crate::geometry::{Camera, Object, Ring, UpAxis, ViewSphere, Viewpoint};
use crate::observation::{Likelihood, Nearest, canberra};
use crate::planning::{Analysis, Method, Plan, Weights};
use crate::sensor::Window;
use crate::shapes::Shape;
use std::cell::{LazyCell, OnceCell};
use std::rc::Rc;

/// Each state's nearest view in the sample, and Eq. 1.
type Matched = Rc<(Vec<Nearest>, Likelihood)>;

/// The built-in objects, the sample, and what has been measured of them.
#[derive(Default)]
pub struct Bench {
    pub(super) sphere: LazyCell<ViewSphere>,
    sample: OnceCell<Sample>,
    objects: Memo<Shape, Rc<Object>>,
    matches: Memo<(Shape, usize), Matched>,
    goodness: Memo<(Shape, usize), f32>,
    descriptors: Memo<(Shape, usize), Rc<[f32]>>,
    distances: Memo<(Shape, usize), Rc<[f32]>>,
    /// By seed.
    pub(super) plans: Memo<(Method, Shape, u32), Plan>,
    pub(super) best_views: Memo<(Shape, Score), [usize; 3]>,
}

impl Bench {
    /// Takes the bytes of [`Sample::FILE`].
    pub fn load_sample(&mut self, bytes: &[u8]) -> Result<()> {
        self.sample = Sample::from_bytes(bytes)?.into();
        Ok(())
    }

    pub(super) fn sample(&self) -> Result<&Sample> {
        self.sample.get().ok_or_else(|| LessonError::Missing(format!("static/{}", Sample::FILE)))
    }

    pub(super) fn object(&self, shape: Shape) -> Rc<Object> {
        self.objects.get(shape, || Rc::new(Object::new(&shape.mesh(&[]), UpAxis::Z)))
    }

    pub(super) fn window(&self, shape: Shape, viewpoint: Viewpoint) -> Window {
        Window::render(&self.object(shape), &Camera::kinect(viewpoint))
    }

    /// The view from a place on the ring, matched against the sample.
    pub(super) fn matched(&self, shape: Shape, place: usize) -> Result<Matched> {
        let sample = self.sample()?;
        let codes = || sample.library.setup.codes(&self.window(shape, Ring::default().viewpoint(place)));
        Ok(self.matches.get((shape, place), || Rc::new(sample.look(&codes(), &[]))))
    }

    pub(super) fn analysis(&self, shape: Shape, view: usize) -> Analysis {
        Analysis::of_object(&self.object(shape), ViewSphere::viewpoint(view))
    }

    /// s1 of a view of the sphere.
    pub(super) fn goodness(&self, shape: Shape, view: usize) -> f32 {
        self.goodness.get((shape, view), || self.analysis(shape, view).measures.goodness(Weights::default()))
    }

    /// The Canberra distance from a view of the sphere to each held-out view.
    pub(super) fn distances(&self, shape: Shape, view: usize) -> Rc<[f32]> {
        let describe = |view| {
            let stages = || WaveletMoments::default().stages(&self.window(shape, ViewSphere::viewpoint(view)));
            self.descriptors.get((shape, view), || stages().values.into())
        };
        self.distances.get((shape, view), || {
            let own = describe(view);
            self.sphere.queries().map(|query| canberra(&own, &describe(query))).collect()
        })
    }
}
