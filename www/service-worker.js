// Serves the saved page when the host does not answer. The page finds every other file itself (www/files.js), and
// www/offline.js decides which version is the saved one, so this script is the same for every version.
const home = new URL(".", location).href;
/** How long a poor connection may keep someone from a page that they have saved. */
const PATIENCE_MS = 4000;

async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const saved = await caches.match(home, { cacheName: `vantage ${home}` });
  if (!saved) return fresh;
  const response = await Promise.race([fresh.catch(() => {}), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return response && response.status < 500 ? response : saved;
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.mode === "navigate" && [home, `${home}index.html`].includes(origin + pathname)) event.respondWith(page(event.request));
});
