//! The address bar and the Back button.

use leptos::ev;
use leptos::prelude::*;
use vantage::project::Address;
use wasm_bindgen::prelude::*;

// Both fail in a sandboxed frame, where the page works on without an address.
#[wasm_bindgen(js_namespace = history)]
extern "C" {
    #[wasm_bindgen(js_name = pushState, catch)]
    fn push_state(state: Option<&str>, unused: &str, address: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = replaceState, catch)]
    fn replace_state(state: Option<&str>, unused: &str, address: &str) -> Result<(), JsValue>;
}

/// The address, in context. A plain `<a href=address.to_string()>` changes it too.
#[derive(Clone, Copy)]
pub struct Navigation(RwSignal<Address>);

fn current() -> Address {
    Address::parse(&location().hash().unwrap_or_default())
}

impl Navigation {
    pub fn new() -> Self {
        let address = RwSignal::new(current());
        window_event_listener(ev::hashchange, move |_| address.set(current()));
        Self(address)
    }

    /// Reactive. It changes with every parameter, so read the part that you need in a `Memo`.
    pub fn address(self) -> Address {
        self.0.get()
    }

    /// Goes to an address, from which Back returns.
    pub fn push(self, address: Address) {
        drop(push_state(None, "", &address.to_string()));
        self.0.set(address);
    }

    /// Changes the address without a step in the history.
    pub fn replace(self, address: Address) {
        drop(replace_state(None, "", &address.to_string()));
        self.0.set(address);
    }
}
