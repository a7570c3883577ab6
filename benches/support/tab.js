// A tab in which actions are timed from within, so that Playwright's own round trips and queries do not count.
import { chromium } from "@playwright/test";
import { launchOptions, serveSite } from "../../tests/browser/site.js";

/** Milliseconds after an action in which its last pictures are drawn. */
const AFTERMATH = 300;

/** Runs in the page and in each worker, and lays its wasm memory open. */
function exposeMemory() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    globalThis.wasmMemory = (made.instance ?? made).exports.memory;
    return made;
  };
}

/** Runs in the page. */
function instrument([cores, workerPrelude]) {
  if (cores) Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  globalThis.Worker = class extends Worker {
    constructor(address) {
      super(URL.createObjectURL(new Blob([`${workerPrelude}; importScripts("${address}")`], { type: "text/javascript" })));
    }
  };
  // A download ends where the browser takes over.
  HTMLAnchorElement.prototype.click = function () {
    if (this.download) document.documentElement.dataset.saved = this.download;
    else location.assign(this.href);
  };

  const all = (selector, property) => [...document.querySelectorAll(selector)].map((element) => element[property]);
  let start = 0;
  for (const kind of ["click", "input"]) addEventListener(kind, () => (start ??= performance.now()), true);
  globalThis.watch = (goals, from) => {
    start = from;
    delete document.documentElement?.dataset.saved;
    const before = goals.map(({ selector, count }) => count || all(selector, "innerHTML").join());
    const isMet = ({ selector, text, count }, goal) =>
      count ? all(selector, "textContent").filter((found) => new RegExp(text).test(found)).length >= count : all(selector, "innerHTML").join() !== before[goal];
    globalThis.elapsed = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (start === undefined || !goals.every(isMet)) return;
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    });
  };
}

/** The goal that so many elements match a selector, and have some text. */
export const shows = (selector, text = "", count = 1) => ({ selector, text, count });
/** The goal that the contents of a selector's elements change. */
export const changes = (selector) => ({ selector });
export const VERDICT = shows("[data-testid=verdict][data-class]");
export const SAVED = shows("[data-saved]");

/** @param {{cores?: number}} options how many cores the page is told that it has */
export async function openTab({ cores } = {}) {
  const [site, browser] = [await serveSite(), await chromium.launch(launchOptions)];
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, reducedMotion: "reduce" });
  const session = await page.context().newCDPSession(page);
  page.setDefaultTimeout(0);
  await page.addInitScript(exposeMemory);
  await page.addInitScript(instrument, [cores, `(${exposeMemory})()`]);

  /** What the page's main thread does during some work: its longest task in CPU time and in all, and its frames. */
  async function trace(work) {
    await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
    const milliseconds = await work();
    await page.waitForTimeout(AFTERMATH);
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
    const events = traceEvents.filter(({ pid, tid }) => threads.some((thread) => thread.pid === pid && thread.tid === tid));
    const longest = (field) => events.reduce((most, event) => Math.max(most, (event.name === "RunTask" && event[field]) || 0), 0) / 1000;
    return { milliseconds, task: longest("tdur"), taskWithWaits: longest("dur"), frames: events.filter(({ name }) => name === "Commit").length };
  }

  /** Milliseconds from the first click or input of `act` until all goals are met. */
  async function time(act, ...goals) {
    await page.evaluate((goals) => globalThis.watch(goals), goals);
    await act();
    return page.evaluate(() => globalThis.elapsed);
  }

  return {
    page, session, site, trace, time,
    version: browser.version(),
    measure: (act, ...goals) => trace(() => time(act, ...goals)),

    /** Loads the site anew, for the milliseconds until its first verdict. */
    async load() {
      const script = await page.addInitScript((goal) => globalThis.watch([goal], 0), VERDICT);
      await page.goto(site.url);
      await script.dispose();
      return page.evaluate(() => globalThis.elapsed);
    },

    /** An act that clicks the first match with some text. */
    click: (selector, text = "") => () =>
      page.evaluate(([selector, text]) => {
        const target = [...document.querySelectorAll(selector)].find(({ textContent }) => textContent.includes(text));
        setTimeout(target.dispatchEvent.bind(target, new MouseEvent("click", { bubbles: true, cancelable: true })));
      }, [selector, text]),

    /** An act that gives files to the last input with a test id. */
    give: (id, files) => () => page.getByTestId(id).last().setInputFiles(files),

    /** In bytes and in numbers, after a garbage collection. */
    async memory() {
      await session.send("HeapProfiler.collectGarbage");
      const wasm = (realm) => realm.evaluate(() => globalThis.wasmMemory?.buffer.byteLength ?? 0);
      const workers = await Promise.all(page.workers().map(wasm));
      return {
        page: await wasm(page),
        workers: workers.reduce((sum, bytes) => sum + bytes, 0),
        heap: (await session.send("Runtime.getHeapUsage")).usedSize,
        nodes: (await session.send("Memory.getDOMCounters")).nodes,
        stored: await page.evaluate(async () => (await globalThis.storageServices.keys("files/")).length),
      };
    },

    close: () => browser.close().finally(site.close),
  };
}
