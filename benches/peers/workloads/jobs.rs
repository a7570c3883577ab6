//! What is timed, through the library's public functions, and the inputs that the peers share.

use serde::Deserialize;
use std::collections::BTreeMap;
use vantage::descriptor::{Cloud, Descriptor, Esf, Model, Rops, Vfh};
use vantage::first_largest;
use vantage::formats::{Collection, FileError, Files, read_mesh};
use vantage::fusion::{DEFAULT_SIGMA, Transition, Trellis};
use vantage::geometry::{Camera, Mesh, Object, Ring, UpAxis};
use vantage::observation::{Library, Likelihood, decode};
use vantage::sensor::{Frame, Window};
use vantage::study::fusion::{Bench, Request, Roster, Run};

/// The timed part of a job. It hands over its output piece by piece.
pub type Work = Box<dyn Fn(&mut dyn FnMut(&[f32]))>;

pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
}

impl File {
    fn mesh(&self) -> Mesh {
        read_mesh(&self.path, &self.bytes, &mut |_| None).expect("the inputs are sound").mesh
    }

    /// The mesh from the first `views` places of the ring.
    pub fn windows(&self, views: usize) -> Vec<Window> {
        let object = Object::new(&self.mesh(), UpAxis::Z);
        cameras().take(views).map(|camera| Window::render(&object, &camera)).collect()
    }
}

fn cameras() -> impl Iterator<Item = Camera> {
    Ring::default().viewpoints().map(Camera::kinect)
}

#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "lowercase")]
pub enum Job {
    /// Each mesh's number of triangles, and the corners of its first and last.
    Read,
    /// Each mesh's depth from the whole ring.
    Depth,
    /// The input of [`Self::Wavelet`]: each window's focal length, centre and depth.
    Windows { views: usize },
    /// Each window's descriptor.
    Wavelet { views: usize },
    /// The input of [`Self::Search`]: each object's class and values.
    Library,
    /// Each state's least distance from some (object, viewpoint) pairs, so many `together`. All their
    /// objects are left out.
    Search { queries: Vec<(u32, usize)>, together: usize },
    /// For each sequence of weights, the classes' scores and the best path. The sensor always moves by `turn`.
    Viterbi { classes: usize, views: usize, turn: f32 },
    /// The input of [`Self::Histograms`]: the number of points, each with its normal, and the triangles.
    Cloud { stride: usize },
    /// A descriptor of that cloud, with PCL's settings.
    Histograms { model: Model, stride: usize, keypoints: Vec<usize>, radius: f32 },
    /// The recall in each cell of Table 2, leave-one-out. Paths count from the end of `folder`.
    Study { folder: String },
    /// See [`crate::coding::best_classes`].
    Coding,
}

impl Job {
    pub fn prepare(self, files: Vec<File>) -> Work {
        let windows = |views| files.iter().flat_map(|file| file.windows(views)).collect::<Vec<_>>();
        let cloud = |stride| Cloud::new(&windows(3)[2], stride);
        match self {
            Self::Read => Box::new(move |emit| files.iter().for_each(|file| emit(&ends(&file.mesh())))),
            Self::Depth => depth(files.iter().map(File::mesh).collect()),
            Self::Windows { views } => given(windows(views).iter().flat_map(|window| {
                let pinhole = [window.intrinsics.focal].into_iter().chain(window.intrinsics.centre);
                pinhole.chain(window.depth.pixels().iter().copied())
            })),
            Self::Wavelet { views } => {
                let windows = windows(views);
                Box::new(move |emit| windows.iter().for_each(|window| emit(&Descriptor::default().describe(window))))
            }
            Self::Library => given(
                (library(&files).objects.into_iter())
                    .flat_map(|entry| [entry.class as f32].into_iter().chain(entry.codes.into_iter().map(decode))),
            ),
            Self::Search { queries, together } => search(library(&files), queries, together),
            Self::Viterbi { classes, views, turn } => viterbi(&files[0].bytes, classes, views, turn),
            Self::Cloud { stride } => {
                let Cloud { points, normals, triangles } = cloud(stride);
                let pairs = points.iter().zip(&normals).flat_map(|(point, normal)| point.iter().chain(normal).copied());
                let corners = triangles.as_flattened().iter().map(|&corner| corner as f32);
                given([points.len() as f32].into_iter().chain(pairs).chain(corners))
            }
            Self::Histograms { model, stride, keypoints, radius } => {
                let cloud = cloud(stride);
                Box::new(move |emit| match model {
                    Model::Esf => emit(&Esf { samples: 20_000, ..Esf::default() }.histograms(&cloud)),
                    Model::Vfh => emit(&Vfh::default().histograms(&cloud)),
                    _ => emit(&Rops { radius, ..Rops::default() }.features(&cloud, &keypoints).concat()),
                })
            }
            Self::Study { folder } => {
                study(files.into_iter().map(|file| (file.path[folder.len()..].to_owned(), file.bytes)).collect())
            }
            Self::Coding => given(crate::coding::best_classes(&files)),
        }
    }
}

fn given(values: impl IntoIterator<Item = f32>) -> Work {
    let values = Vec::from_iter(values);
    Box::new(move |emit| emit(&values))
}

fn ends(mesh: &Mesh) -> Vec<f32> {
    let triangles = mesh.triangles();
    let corners = triangles[0].iter().chain(&triangles[triangles.len() - 1]);
    let coordinates = corners.flat_map(|&corner| mesh.positions()[corner as usize]);
    [triangles.len() as f32].into_iter().chain(coordinates.map(|coordinate| coordinate as f32)).collect()
}

fn depth(meshes: Vec<Mesh>) -> Work {
    Box::new(move |emit| {
        for object in meshes.iter().map(|mesh| Object::new(mesh, UpAxis::Z)) {
            cameras().for_each(|camera| emit(Frame::render_depth(&object, &camera).depth.pixels()));
        }
    })
}

fn library(files: &[File]) -> Library {
    let mut libraries = files.iter().map(|file| Library::from_bytes(&file.bytes).expect("the inputs are sound"));
    let mut whole = libraries.next().expect("there is a library");
    whole.objects.extend(libraries.flat_map(|library| library.objects));
    whole
}

fn search(library: Library, queries: Vec<(u32, usize)>, together: usize) -> Work {
    let (index, length) = (library.index(), library.setup.descriptor.length());
    Box::new(move |emit| {
        let view =
            |&(object, place): &(u32, usize)| &library.objects[object as usize].codes[place * length..][..length];
        let left_out = Vec::from_iter(queries.iter().map(|query| query.0));
        let views = Vec::from_iter(queries.iter().map(view));
        for states in views.chunks(together).flat_map(|views| index.search(views, &left_out)) {
            emit(&Vec::from_iter(states.iter().map(|nearest| nearest.distance)));
        }
    })
}

fn viterbi(weights: &[u8], classes: usize, views: usize, turn: f32) -> Work {
    let viewpoints = Ring::default().size;
    let weights: Vec<f32> = bytemuck::pod_collect_to_vec(weights);
    let likelihood = |weights: &[f32]| Likelihood::from_weights(viewpoints, weights.iter().copied());
    let likelihoods = Vec::from_iter(weights.chunks(classes * viewpoints).map(likelihood));
    let transition = Transition::dependent(viewpoints, turn, DEFAULT_SIGMA);
    Box::new(move |emit| {
        for sequence in likelihoods.chunks(views) {
            let mut trellis = Trellis::new(&sequence[0]);
            sequence[1..].iter().for_each(|likelihood| trellis.extend(transition.clone(), likelihood));
            let scores = trellis.class_scores();
            let path = trellis.path(first_largest(scores.iter().copied()).0);
            emit(&scores);
            emit(&Vec::from_iter(path.into_iter().map(|viewpoint| viewpoint as f32)));
        }
    })
}

struct InMemory<'a>(&'a BTreeMap<String, Vec<u8>>);

impl Files for InMemory<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        self.0.get(path).cloned().ok_or_else(|| FileError::unreadable(path, "it is no input"))
    }
}

fn study(files: BTreeMap<String, Vec<u8>>) -> Work {
    Box::new(move |emit| {
        let roster = Roster::of_meshes("meshes", Collection::new(files.keys().cloned().collect()), None);
        let mut run = Run::new(roster, vec![Request::default()], None).expect("the inputs are sound");
        while let Some(stage) = run.next_stage().expect("the inputs are sound") {
            let bench = Bench::new(stage.gallery);
            stage.tasks.into_iter().for_each(|task| run.accept(bench.perform(task, &mut InMemory(&files))));
        }
        emit(&Vec::from_iter(run.reports()[0].summaries[0].cells.iter().map(|cell| cell.recall.value as f32)));
    })
}
