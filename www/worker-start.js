// Trunk gives a worker's files no content hash, so the page's build number travels in the address instead.
/* global wasm_bindgen */
importScripts(`worker.js${location.search}`);
wasm_bindgen({ module_or_path: `worker_bg.wasm${location.search}` }).catch(reportError);
