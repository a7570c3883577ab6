//! Line icons on a 20-unit grid.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub enum Icon {
    Back,
    Close,
    Dice,
    Eye,
    Folder,
    Minus,
    Open,
    Pause,
    Play,
    Plus,
    Reset,
    Share,
    Skip,
    Step,
    Theme,
}

impl Icon {
    pub fn view(self) -> impl IntoView {
        let outline = match self {
            Self::Back => "M12.5 4.5 7 10l5.5 5.5",
            Self::Close => "M5.5 5.5l9 9m0-9-9 9",
            Self::Dice => {
                "M6 3.5h8A2.5 2.5 0 0 1 16.5 6v8a2.5 2.5 0 0 1-2.5 2.5H6A2.5 2.5 0 0 1 3.5 14V6A2.5 2.5 0 0 1 6 3.5zM7 7h.1M10 10h.1M13 13h.1"
            }
            Self::Eye => "M2 10s3-5.5 8-5.5S18 10 18 10s-3 5.5-8 5.5S2 10 2 10zm8-2a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
            Self::Folder => "M3 15.5v-11h5l1.5 2H17v9z",
            Self::Minus => "M5 10h10",
            Self::Open => "M10 13V3.5M6.5 7 10 3.5 13.5 7M4 12.5V16h12v-3.5",
            Self::Pause => "M7 4.5v11m6-11v11",
            Self::Play => "M6.5 4.5v11l9-5.5z",
            Self::Plus => "M5 10h10m-5-5v10",
            Self::Reset => "M4.3 11.5a6 6 0 1 0 1.2-5.5L4 7.5M4 4v3.5h3.5",
            Self::Share => {
                "M8.5 11.5a3 3 0 0 0 4.3 0l3-3a3 3 0 0 0-4.3-4.3l-1 1m1 3.3a3 3 0 0 0-4.3 0l-3 3a3 3 0 0 0 4.3 4.3l1-1"
            }
            Self::Skip => "M5 4.5 10.5 10 5 15.5m10-11v11",
            Self::Step => "M7.5 4.5 13 10l-5.5 5.5",
            Self::Theme => "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm0 0v14m2.5-13v12m2.5-10v8",
        };
        view! { <svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=outline /></svg> }
    }
}
