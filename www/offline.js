// Keeps one whole version of the site in the browser's cache: the files that have been used, and the page that lists
// them. www/service-worker.js serves that page when the host does not answer.
/* global site */
{
  const { manifest, home } = site;
  const paths = site.paths();
  const addressOf = (path) => new URL(manifest[path].address, home).href;
  const held = async (cache) => new Set((await cache.keys()).map(({ url }) => url));
  const total = (some) => some.reduce((sum, path) => sum + site.size(path), 0);

  /** Ends the saving that is under way. The files that have arrived stay. */
  let stop;

  async function missing(cache) {
    const addresses = await held(cache);
    return paths.filter((path) => !addresses.has(addressOf(path)));
  }

  /**
   * Makes this version the one that opens offline. The older version stays whole until every file that it had in the
   * cache has its successor there, so an update that breaks off loses nothing.
   */
  async function adopt(cache, saveAll, onProgress) {
    await navigator.serviceWorker.register("service-worker.js");
    const before = [...(await held(cache))];
    const everything = saveAll || Boolean((await cache.match(home))?.headers.has("Vantage-Everything"));
    const wasUsed = (path) => before.some((address) => address.startsWith(new URL(`${path}.`, home).href));
    const wanted = (await missing(cache)).filter((path) => everything || wasUsed(path));
    const put = (address, blob, headers) =>
      cache.put(address, new Response(blob, { headers })).catch(() => {
        throw new Error("The browser has no room for Vantage. Free some space and try again.");
      });
    const stopped = new Promise((resolve) => (stop = resolve));
    let done = 0;
    for (const path of wanted) {
      const packed = await Promise.race([stopped, site.packed(path, (received) => onProgress(done + received))]);
      if (!packed) return;
      await put(addressOf(path), packed);
      done += site.size(path);
    }
    await put(home, await site.page(manifest), everything ? { "Vantage-Everything": "yes" } : {});
    const current = new Set([home, ...paths.map(addressOf)]);
    await Promise.all(before.filter((address) => !current.has(address)).map((address) => cache.delete(address)));
    await navigator.serviceWorker.ready;
  }

  const usableCache = async () => ("serviceWorker" in navigator ? site.cache : undefined);

  site.offline = {
    /** The bytes of the whole site and of what is not saved yet, or nothing where the browser keeps no copy. */
    async sizes() {
      const cache = await usableCache();
      return cache && [total(paths), total(await missing(cache))];
    },

    stopSaving: () => stop?.(),

    /** Keeps what has been used or, with `saveAll`, everything. Tabs take turns. */
    async keep(saveAll, onProgress = () => {}) {
      const cache = await usableCache();
      if (!cache) return;
      // Asks the browser not to clear the copy when it runs short of space. The copy is made whatever it answers.
      if (saveAll) navigator.storage.persist?.();
      await navigator.locks.request(`vantage ${home}`, () => adopt(cache, saveAll, onProgress));
    },
  };
}
