//! Links, Back, reloads, project files and embeds. All of them pass through one `Project`, which [`Session`] reads from
//! the pages and gives back to them.

mod dialog;
mod embedding;
mod history;
mod intake;
mod notices;
mod session;
mod supplement;
mod vault;

pub use dialog::ShareButton;
pub use embedding::{EmbedBar, Embedding, Part};
pub use notices::Notices;
pub use session::Session;
pub use vault::Vault;

use leptos::prelude::*;

/// Sets a signal without disturbing what follows it, unless the value is new. Returns whether it was.
pub fn change<T: PartialEq + 'static, S: Storage<ArcRwSignal<T>>>(signal: RwSignal<T, S>, value: T) -> bool {
    let is_new = *signal.read_untracked() != value;
    if is_new {
        signal.set(value);
    }
    is_new
}
