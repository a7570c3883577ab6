//! How to cite Vantage and the paper that it follows. A browser test compares these entries with `CITATION.cff`.

use crate::widgets::{CopyField, Dialog};
use leptos::prelude::*;

const VANTAGE: &str = concat!(
    "@software{vantage,
  author  = {{The Vantage contributors}},
  title   = {Vantage: multi-view object recognition and view planning},
  year    = {2027},
  version = {",
    env!("CARGO_PKG_VERSION"),
    "}\n}"
);

const FUSION_PAPER: &str = "@inproceedings{papadakis2017,
  author    = {Papadakis, Panagiotis},
  title     = {A Use-Case Study on Multi-view Hypothesis Fusion for {3D} Object Classification},
  booktitle = {IEEE International Conference on Computer Vision Workshops},
  year      = {2017},
  doi       = {10.1109/ICCVW.2017.288}
}";

#[component]
pub fn CiteButton() -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button on:click=move |_| open.set(true)>"Cite"</button>
        <Dialog title="Cite" open>
            <p>"If Vantage helped your work, please cite it, and the paper whose method you used."</p>
            <CopyField label="Vantage" text=VANTAGE.to_owned() />
            <CopyField label="The method behind Recognise" text=FUSION_PAPER.to_owned() />
            <p class="note">"Explore follows OLIVE. Our copy of that paper names no authors or venue, so we give no entry for it."</p>
        </Dialog>
    }
}
