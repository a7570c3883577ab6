// Starts a Web Worker. It is made from the function below and gets its code from the page, because a page that was
// opened from a file can give a worker no address to load.
/* global site, FileReaderSync */
{
  /** Runs in the worker, and sees nothing around it. `[request, ...files]` in, one reply out. */
  function serve(page, name) {
    /** The bytes of a Blob, or of a file of the site, read by the page. */
    const file = (wanted) =>
      new Promise((resolve, reject) => {
        page.onmessage = ({ data }) => (typeof data === "string" ? reject(new Error(data)) : resolve(data));
        page.postMessage(wanted);
      });

    // WebKit lets a worker of a page that was opened from a file read no Blob at all.
    const readsBlobs = new Blob(["?"]).text().then(() => true, () => false);

    async function attachment(blob) {
      if (await readsBlobs) return { size: blob.size, read: (start, end) => new FileReaderSync().readAsArrayBuffer(blob.slice(start, end)) };
      const bytes = await file(blob);
      return { size: blob.size, read: (start, end) => bytes.slice(start, end) };
    }

    async function load() {
      const program = Function(`${new TextDecoder().decode(await file(`${name}.js`))}; return wasm_bindgen`)();
      await program({ module_or_path: await file(`${name}_bg.wasm`) });
      return program;
    }

    let program;
    async function answer([request, ...blobs]) {
      const attachments = [];
      try {
        program ??= await load();
        for (const blob of blobs) attachments.push(await attachment(blob));
      } catch (error) {
        return { Err: { Message: error.message } };
      }
      return program.answer(request, attachments);
    }

    onmessage = ({ data }) => answer(data).then((reply) => postMessage(reply)).catch(reportError);

    // A worker that the browser ends fires no event, but it does let go of its locks. Insecure pages have none.
    const lock = `vantage worker ${Math.random()}`;
    const hold = () => new Promise(() => postMessage(lock));
    (async () => navigator.locks.request(lock, hold))().catch(() => postMessage(null));
  }

  const script = URL.createObjectURL(new Blob([`onmessage = ({ ports, data }) => (${serve})(ports[0], data);`], { type: "text/javascript" }));

  /** The worker posts one message when it is ready, and then answers calls. However it ends, it fires `error`. */
  site.startWorker = (program) => {
    const [worker, { port1, port2 }] = [new Worker(script), new MessageChannel()];
    port1.onmessage = async ({ data: wanted }) => {
      try {
        const bytes = await (wanted instanceof Blob ? wanted : await site.file(wanted)).arrayBuffer();
        port1.postMessage(bytes, [bytes]);
      } catch (error) {
        port1.postMessage(error.message);
      }
    };
    const watch = ({ data: lock }) => lock && navigator.locks.request(lock, () => worker.dispatchEvent(new Event("error")));
    worker.addEventListener("message", watch, { once: true });
    // A single file has nothing to download, so it leaves the starter out.
    worker.postMessage(site.isWhole && program === "starter" ? "worker" : program, [port2]);
    return worker;
  };
}
