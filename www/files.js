// The site's own files. The page lists each with its hash (scripts/pack-site.sh), and uses only bytes that match, so
// files of two versions never meet. They come from the page itself, from the browser's cache, or from the host.
{
  /** @type {Record<string, {address: string, sha256: string, size: number}>} */
  const manifest = JSON.parse(document.getElementById("manifest").textContent);
  /** Whether the files are inside the page, as in vantage.html and in a supplement. */
  const isWhole = "whole" in document.documentElement.dataset;
  const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  const home = isWhole ? undefined : new URL(".", location).href;
  // Browsers offer a cache only to secure pages, and may refuse it to a frame or in a private window.
  const cache = (async () => (isWhole ? undefined : await caches.open(`vantage ${home}`)))().catch(() => undefined);

  const unpack = (packed) => new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();

  /** Insecure pages have no SHA-256. There the checksum that gzip carries has to do. */
  async function isIntact(path, packed) {
    if (!crypto.subtle) return unpack(packed).then(() => true, () => false);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await packed.arrayBuffer()));
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === manifest[path].sha256;
  }

  async function fromPage(path) {
    await parsed;
    const { textContent } = document.querySelector(`script[data-path="${path}"]`);
    return (await fetch(`data:;base64,${textContent}`)).blob();
  }

  async function fromCache(path) {
    const packed = await (await (await cache)?.match(manifest[path].address))?.blob();
    return packed && (await isIntact(path, packed)) ? packed : undefined;
  }

  const damaged = new Set();
  const progress = new EventTarget();

  async function fromHost(path) {
    const { address } = manifest[path];
    const chunks = [];
    let response;
    try {
      // The browser's HTTP cache checks nothing, so it serves only where there is no other, and never a second try.
      response = await fetch(address, { cache: (await cache) ? "no-store" : damaged.has(path) ? "reload" : "default" });
      const reader = response.body.getReader();
      for (let received = 0, chunk; (chunk = (await reader.read()).value); chunks.push(chunk)) {
        progress.dispatchEvent(new CustomEvent(path, { detail: (received += chunk.length) }));
      }
    } catch {
      const advice = navigator.onLine ? "Check the connection and try again." : "You are offline, and it has not been saved.";
      throw new Error(`${path} could not be downloaded. ${advice}`);
    }
    if (response.status === 404) throw new Error("Vantage has been updated since this page was opened. Reload the page.");
    if (!response.ok) throw new Error(`${path} could not be downloaded (error ${response.status}). Try again.`);
    const packed = new Blob(chunks);
    if (!(await isIntact(path, packed))) {
      damaged.add(path);
      throw new Error(`${path} arrived damaged or incomplete. Try again.`);
    }
    // A full disk costs only the offline copy, and "Save for offline" reports it.
    await (await cache)?.put(address, new Response(packed)).catch(() => {});
    return packed;
  }

  async function find(path) {
    if (!manifest[path]) throw new Error(`${path} is not part of this copy of Vantage.`);
    return isWhole ? fromPage(path) : ((await fromCache(path).catch(() => {})) ?? fromHost(path));
  }

  const [found, failures] = [new Map(), new Set()];

  /** A file as it is stored. It is looked for once, unless that fails. */
  async function packed(path, onProgress = () => {}) {
    const listener = ({ detail }) => onProgress(detail);
    progress.addEventListener(path, listener);
    if (!found.has(path)) found.set(path, find(path));
    try {
      return await found.get(path);
    } catch (error) {
      found.delete(path);
      failures.add(error.message);
      throw error;
    } finally {
      progress.removeEventListener(path, listener);
    }
  }

  const file = async (path, onProgress) => unpack(await packed(path, onProgress));

  globalThis.site = {
    manifest, isWhole, parsed, home, cache, packed, file,
    isFailure: (message) => failures.has(message),
    size: (path) => manifest[path]?.size ?? 0,
    paths: () => Object.keys(manifest),

    /** This page as it was before any script ran, with some files listed in it, changed by `edit`, and ending in `more`. */
    async page(listed, edit, more = []) {
      const page = new DOMParser().parseFromString(await (await file("template.html")).text(), "text/html");
      page.getElementById("manifest").textContent = JSON.stringify(listed);
      edit?.(page);
      const html = page.documentElement.outerHTML;
      const end = html.lastIndexOf(`</${"body"}>`);
      return new Blob(["<!doctype html>\n", html.slice(0, end), ...more, html.slice(end)], { type: "text/html;charset=utf-8" });
    },
  };
}
