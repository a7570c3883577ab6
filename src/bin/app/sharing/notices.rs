//! What the session has to tell or ask.

use super::Session;
use super::session::Question;
use crate::subject::chosen_files;
use crate::widgets::{Icon, Notice};
use leptos::prelude::*;
use vantage::project::{FileMark, Page};

/// How many files a message names.
const NAMED: usize = 4;

pub(super) fn names<'a>(files: impl IntoIterator<Item = &'a FileMark>) -> String {
    let names: Vec<&str> = files.into_iter().map(|file| file.name.as_str()).collect();
    match &names[..] {
        [first @ .., last] if (1..NAMED).contains(&first.len()) => format!("{} and {last}", first.join(", ")),
        all if all.len() > NAMED => format!("{} and {} more", all[..NAMED - 1].join(", "), all.len() + 1 - NAMED),
        all => all.concat(),
    }
}

#[component]
pub fn Notices() -> impl IntoView {
    let session: Session = expect_context();
    let warning = move || {
        let message = session.warning.get()?;
        Some(view! { <Notice dismiss=move || session.warning.set(None)><p role="alert">{message}</p></Notice> })
    };
    // An offer from an earlier visit lapses once the person has picked an object.
    let question = Memo::new(move |_| {
        Page::of(&session.navigation.address()).filter(|page| page.has_object())?;
        session.question.get().filter(|question| match question {
            Question::Continue(_) => session.subject.pick.get().is_none_or(|pick| pick == 1),
            _ => session.pending().is_some(),
        })
    });
    view! { {warning} {move || question.get().map(|question| ask(session, question))} {move || size_warning(session)} }
}

fn ask(session: Session, question: Question) -> AnyView {
    let project = move || session.project().get_untracked();
    let go_without = move |files: &[FileMark]| {
        let mut project = project();
        files.iter().for_each(|file| project.replace_input(file, None));
        session.restore(project, true);
    };
    match question {
        Question::Missing(files) => {
            let (names, pronoun) = (names(&files), if files.len() == 1 { "it" } else { "them" });
            view! {
                <Notice dismiss=move || go_without(&files)>
                    <p role="alert">"This link needs " <b>{names}</b> ". Files never travel in a link: open " {pronoun} " here, or ask the sender for the project file."</p>
                    <label class="button primary">
                        {Icon::Open.view()} "Choose " {pronoun}
                        <input class="hidden" type="file" multiple data-testid="open-missing" on:change=move |event| session.take_files(chosen_files(&event)) />
                    </label>
                </Notice>
            }
            .into_any()
        }
        Question::Reopen => {
            let files = project().object.files().to_vec();
            let names = names(&files);
            view! {
                <Notice dismiss=move || go_without(&files)>
                    <p role="status">"This browser still has " <b>{names}</b> ". It waits for your word, in case it is what made a tab close."</p>
                    <button class="primary" on:click=move |_| session.restore(project(), true)>"Reopen it"</button>
                </Notice>
            }
            .into_any()
        }
        Question::Continue(latest) => {
            let names = names(latest.object.files());
            view! {
                <Notice dismiss=move || session.question.set(None)>
                    <p role="status">"Last time you worked on " <b>{names}</b> "."</p>
                    <button class="primary" on:click=move |_| session.open(*latest.clone())>"Reopen it"</button>
                    <button on:click=move |_| session.forget()>"Forget it"</button>
                </Notice>
            }
            .into_any()
        }
    }
}

fn size_warning(session: Session) -> Option<impl IntoView> {
    let (files, decline) = (session.oversized.get(), move || session.oversized.set(Vec::new()));
    let name = files.iter().max_by_key(|file| file.size() as u64)?.name();
    let megabytes = files.iter().map(|file| file.size()).sum::<f64>() / 1e6;
    let warning =
        format!("{name} ({megabytes:.0} MB) may need more memory than this device has, and the tab could close.");
    Some(view! {
        <Notice dismiss=decline>
            <p role="alert">{warning}</p>
            <button on:click=move |_| session.open_files(session.oversized.get())>"Open it anyway"</button>
            <button on:click=move |_| decline()>"Cancel"</button>
        </Notice>
    })
}
