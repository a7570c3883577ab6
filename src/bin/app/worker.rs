//! The page's end of a Web Worker.

use futures::StreamExt;
use futures::channel::{mpsc, oneshot};
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use vantage::protocol::{Call, Failure, Request};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent};

/// `./run` sets this from the sources, so that work saved by one build is never resumed by another.
pub const BUILD: &str = match option_env!("VANTAGE_BUILD") {
    Some(build) => build,
    None => "0",
};

type Job = (Array, oneshot::Sender<JsValue>);

/// A handle to a worker, which answers calls one at a time and in order. The worker ends with its reactive owner.
#[derive(Clone, Copy)]
pub struct Worker(StoredValue<mpsc::UnboundedSender<Job>, LocalStorage>);

impl Worker {
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::unbounded();
        spawn_local(async move {
            if let Ok(worker) = crate::download::start_worker() {
                serve(&worker, queue).await;
                worker.terminate();
            }
        });
        Self(StoredValue::new_local(jobs))
    }

    pub async fn call<C: Call>(self, call: C) -> Result<C::Reply, Failure> {
        self.call_with(call, &[]).await
    }

    /// Attaches files, which the worker reads itself, so that they never pass through this thread.
    pub async fn call_with<C: Call>(self, call: C, files: &[Blob]) -> Result<C::Reply, Failure> {
        serde_wasm_bindgen::from_value(self.send(call.into(), files).await?)?
    }

    async fn send(self, request: Request, files: &[Blob]) -> Result<JsValue, Failure> {
        let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
        let message: Array = files.iter().collect();
        message.unshift(&request.serialize(&serializer)?);
        let (reply, answer) = oneshot::channel();
        // If the worker has gone, the sender is dropped here and the wait below fails.
        drop(self.0.try_with_value(|jobs| jobs.unbounded_send((message, reply))).ok_or(Failure::Superseded)?);
        answer.await.map_err(|_| Failure::Message("The background worker has stopped. Reload the page.".into()))
    }
}

/// Passes jobs on until the handle is dropped or the worker fails.
async fn serve(worker: &web_sys::Worker, mut jobs: mpsc::UnboundedReceiver<Job>) -> Option<()> {
    let (sender, mut replies) = mpsc::unbounded();
    let closer = sender.clone();
    let on_message =
        Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| drop(sender.unbounded_send(event.data())));
    let on_error = Closure::<dyn Fn()>::new(move || closer.close_channel());
    worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));

    let _ready = replies.next().await?;
    loop {
        let (message, reply) = jobs.next().await?;
        if !reply.is_canceled() {
            worker.post_message(&message).ok()?;
            drop(reply.send(replies.next().await?));
        }
    }
}
