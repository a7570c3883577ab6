// From the first request to the first verdict, with a cold cache on a slow link. Each run has a browser of its own.
import { chromium } from "@playwright/test";
import { cpus } from "node:os";
import { launchOptions, serveSite } from "../tests/browser/site.js";
import { median } from "./support/browser.js";

const LINK = { offline: false, latency: 40, downloadThroughput: 20e6 / 8, uploadThroughput: 5e6 / 8 };
const RUNS = 5;

/** Runs in the page, and notes when each thing first shows. */
function watch() {
  const marks = { "the page's own code runs": ".gallery", "the first view": "[data-testid=view]", "the verdict from all views": "[data-testid=verdict][data-class]" };
  globalThis.seen = {};
  new MutationObserver(() => {
    for (const [name, selector] of Object.entries(marks)) if (document.querySelector(selector)) globalThis.seen[name] ??= performance.now();
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

async function visit() {
  const [site, browser] = [await serveSite(), await chromium.launch(launchOptions)];
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", LINK);
  await page.addInitScript(watch);
  await page.goto(site.url);
  await page.locator("[data-testid=verdict][data-class]").waitFor();
  const seen = await page.evaluate(() => ({ "the poster": performance.getEntriesByName("first-contentful-paint")[0].startTime, ...globalThis.seen }));
  await browser.close();
  site.close();
  return { seen, bytes: site.sent(), version: browser.version() };
}

const runs = [];
while (runs.length < RUNS) runs.push(await visit());
console.log(`\nFirst load at 20 Mbit/s and ${LINK.latency} ms, median of ${RUNS}\n${cpus()[0].model}, ${cpus().length} cores, Chromium ${runs[0].version}`);
const seconds = (name) => [name, `${(median(runs.map(({ seen }) => seen[name])) / 1000).toFixed(2)} s`];
console.table({ ...Object.fromEntries(Object.keys(runs[0].seen).map(seconds)), transferred: `${(runs[0].bytes / 1e6).toFixed(2)} MB` });
