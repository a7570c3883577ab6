//! The page's end of a Web Worker. One that crashes is replaced, and its successor is brought to the same state.

use crate::download::{fetch_program, start_worker};
use futures::channel::{mpsc, oneshot};
use futures::{FutureExt, StreamExt, select_biased};
use js_sys::{Array, Reflect};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use vantage::protocol::{Call, Failure, Journal, Program, Request, Trace};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Event, MessageEvent};

/// `./run` sets this from the sources, so that work saved by one build is never resumed by another.
pub const BUILD: &str = match option_env!("VANTAGE_BUILD") {
    Some(build) => build,
    None => "0",
};

const CRASHED: &str = "This step crashed the background worker twice, most likely for lack of memory, and was given \
                       up. Close other tabs, or use a smaller file.";
const LOST: &str = "The background worker crashed, and part of your work could not be read again. Reload the page.";

struct Job {
    message: Array,
    program: Program,
    trace: Trace,
    reply: oneshot::Sender<Result<JsValue, Failure>>,
}

/// A handle to a worker, which answers calls one at a time and in order. The worker ends with its reactive owner.
#[derive(Clone, Copy)]
pub struct Worker(StoredValue<mpsc::UnboundedSender<Job>, LocalStorage>);

impl Worker {
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::unbounded();
        spawn_local(Supervisor::default().serve(queue));
        Self(StoredValue::new_local(jobs))
    }

    pub async fn call<C: Call>(self, call: C) -> Result<C::Reply, Failure> {
        self.call_with(call, &[]).await
    }

    /// Attaches files, which the worker reads itself, so that they never pass through this thread.
    pub async fn call_with<C: Call>(self, call: C, files: &[Blob]) -> Result<C::Reply, Failure> {
        serde_wasm_bindgen::from_value(self.send(call.trace(), call.into(), files).await?)?
    }

    async fn send(self, trace: Trace, request: Request, files: &[Blob]) -> Result<JsValue, Failure> {
        let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
        let message: Array = files.iter().collect();
        message.unshift(&request.serialize(&serializer)?);
        let (reply, answer) = oneshot::channel();
        // If the handle's owner has gone, the sender is dropped here and the wait below fails.
        self.0.try_with_value(|jobs| {
            drop(jobs.unbounded_send(Job { message, program: request.program(), trace, reply }))
        });
        answer.await.map_err(|_| Failure::Superseded)?
    }
}

#[derive(Default)]
struct Supervisor {
    program: Program,
    thread: Option<Thread>,
    journal: Journal<Array>,
}

/// Why a job has no reply.
enum Setback {
    Crashed,
    /// The call at this place in the journal crashed or failed when it was repeated.
    NotRepeated(usize),
}

impl Supervisor {
    /// Passes jobs on until the handle is dropped. One whose caller stops waiting is broken off, and its thread with it.
    async fn serve(mut self, mut jobs: mpsc::UnboundedReceiver<Job>) {
        while let Some(Job { message, program, trace, mut reply }) = jobs.next().await {
            let outcome = select_biased! {
                () = reply.cancellation().fuse() => continue,
                outcome = self.answer(message, program, trace).fuse() => outcome,
            };
            drop(reply.send(outcome));
        }
    }

    /// Each job gets two tries.
    async fn answer(&mut self, message: Array, program: Program, trace: Trace) -> Result<JsValue, Failure> {
        self.upgrade(program).await?;
        let mut outcome = self.attempt(&message).await;
        if outcome.is_err() {
            outcome = self.attempt(&message).await;
        }
        match &outcome {
            Ok(answer) if is_success(answer) => self.journal.record(trace, message),
            // Left in, it would bring down every later job too.
            Err(Setback::NotRepeated(place)) => self.journal.forget(*place),
            _ => {}
        }
        outcome.map_err(|setback| {
            Failure::Message(if matches!(setback, Setback::Crashed) { CRASHED } else { LOST }.into())
        })
    }

    /// Lets a larger program take over, once it has arrived. Without a network, the smaller one goes on.
    async fn upgrade(&mut self, program: Program) -> Result<(), Failure> {
        if program > self.program {
            fetch_program(program).await?;
            (self.program, self.thread) = (program, None);
        }
        Ok(())
    }

    async fn attempt(&mut self, message: &Array) -> Result<JsValue, Setback> {
        let mut thread = match self.thread.take().filter(Thread::is_alive) {
            Some(thread) => thread,
            None => self.successor().await?,
        };
        let answer = thread.ask(message).await.ok_or(Setback::Crashed)?;
        self.thread = Some(thread);
        Ok(answer)
    }

    async fn successor(&self) -> Result<Thread, Setback> {
        let mut thread = Thread::start(self.program).await.ok_or(Setback::Crashed)?;
        for (place, message) in self.journal.calls().enumerate() {
            thread.ask(message).await.filter(is_success).ok_or(Setback::NotRepeated(place))?;
        }
        Ok(thread)
    }
}

/// Looks at a serialised `Result` without reading what is in it.
fn is_success(answer: &JsValue) -> bool {
    Reflect::has(answer, &"Ok".into()).unwrap_or(false)
}

/// One Web Worker, which ends when this is dropped.
struct Thread {
    worker: web_sys::Worker,
    replies: mpsc::UnboundedReceiver<JsValue>,
    /// Closed by a crash.
    channel: mpsc::UnboundedSender<JsValue>,
}

impl Thread {
    async fn start(program: Program) -> Option<Self> {
        let worker = start_worker(&program.to_string()).ok()?;
        let (channel, replies) = mpsc::unbounded();
        let (sender, closer, crashed) = (channel.clone(), channel.clone(), worker.clone());
        let on_message =
            Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| drop(sender.unbounded_send(event.data())));
        let on_error = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            event.prevent_default();
            crashed.terminate();
            closer.close_channel();
        });
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        let mut thread = Self { worker, replies, channel };
        let _ready = thread.replies.next().await?;
        Some(thread)
    }

    fn is_alive(&self) -> bool {
        !self.channel.is_closed()
    }

    /// `None` if it crashes.
    async fn ask(&mut self, message: &Array) -> Option<JsValue> {
        self.worker.post_message(message).ok()?;
        self.replies.next().await
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
