//! Compares settings of ESF, VFH and RoPS on the validation objects of ModelNet10's training split.
//!
//! Each view is given the class of the nearest view of any other of these objects.

use anyhow::{Context, Result, bail};
use std::path::Path;
use std::time::Instant;
use vantage::descriptor::{Descriptor, Esf, Model, Pooling, Rops, Vfh};
use vantage::formats::read_mesh;
use vantage::geometry::{Camera, Object, Ring};
use vantage::observation::{Index, Setup};
use vantage::sensor::Window;

const RING: Ring = Ring { size: 10, pitch: 30.0 };

/// Each default, and its neighbours in one setting at a time.
fn variants() -> Vec<Descriptor> {
    let (esf, vfh, rops) = (Esf::default(), Vfh::default(), Rops::default());
    vec![
        Descriptor::default(),
        Descriptor::Esf(esf),
        Descriptor::Esf(Esf { samples: 20_000, ..esf }),
        Descriptor::Esf(Esf { pseudo_count: 0.3, ..esf }),
        Descriptor::Vfh(vfh),
        Descriptor::Vfh(Vfh { stride: 1, ..vfh }),
        Descriptor::Vfh(Vfh { pseudo_count: 0.0, ..vfh }),
        Descriptor::Vfh(Vfh { cosine_range: 1.0, ..vfh }),
        Descriptor::Rops(rops),
        Descriptor::Rops(Rops { radius: 0.3, ..rops }),
        Descriptor::Rops(Rops { radius: 0.6, ..rops }),
        Descriptor::Rops(Rops { pooling: Pooling::Mean, ..rops }),
        Descriptor::Rops(Rops { pooling: Pooling::LargestMagnitude, ..rops }),
        Descriptor::Rops(Rops { keypoints: 16, ..rops }),
        Descriptor::Rops(Rops { stride: 2, ..rops }),
    ]
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, list, models @ ..] = &arguments[..] else {
        bail!("give ModelNet10's folder, a list of its objects, and perhaps models")
    };
    let models = models.iter().map(|name| name.parse()).collect::<Result<Vec<Model>, _>>()?;
    let list = std::fs::read_to_string(list).with_context(|| format!("cannot read {list}"))?;
    let (mut classes, mut objects) = (Vec::new(), Vec::new());
    for name in list.lines() {
        let (class, _) = name.split_once('/').context("each line of the list is class/train/name")?;
        if !classes.contains(&class) {
            classes.push(class);
        }
        let path = Path::new(folder).join(format!("{name}.off"));
        let bytes = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let file = read_mesh(&path.to_string_lossy(), &bytes, &mut |_| None)?;
        let object = Object::new(&file.mesh, file.up.unwrap_or_default());
        let windows = RING.viewpoints().map(|viewpoint| Window::render(&object, &Camera::kinect(viewpoint)));
        objects.push((classes.len() - 1, windows.collect::<Vec<_>>()));
    }

    println!("recall %   median ms a view   settings");
    for descriptor in variants().into_iter().filter(|variant| models.is_empty() || models.contains(&variant.model())) {
        let mut times = Vec::new();
        let mut describe = |window| {
            let start = Instant::now();
            let codes = Setup { ring: RING, descriptor }.codes(window);
            times.push(start.elapsed());
            codes
        };
        let described: Vec<_> =
            objects.iter().map(|(class, windows)| (*class, windows.iter().flat_map(&mut describe).collect())).collect();
        times.sort();
        let (recall, time) = (recall(classes.len(), descriptor.length(), &described), times[times.len() / 2]);
        println!("{recall:8.1} {:18.2}   {descriptor:?}", time.as_secs_f32() * 1000.0);
    }
    Ok(())
}

/// The classes are equally large, so the share of right answers is the macro recall.
fn recall(classes: usize, length: usize, objects: &[(usize, Vec<u8>)]) -> f32 {
    let index = Index::new(classes, RING.size, length, objects.iter().map(|(class, codes)| (*class, codes.as_slice())));
    let mut right = 0;
    for (object, (class, codes)) in (0..).zip(objects) {
        let queries: Vec<&[u8]> = codes.chunks(length).collect();
        for (query, nearest) in queries.iter().zip(index.search(&queries, &[object])) {
            right += usize::from(index.likelihood(query, &nearest).best().0.class == *class);
        }
    }
    100.0 * right as f32 / (objects.len() * RING.size) as f32
}
