// Runs the workloads in Chromium, and answers each line of sides.py with a line, as the native program does.
/* global wasm_bindgen */
import { chromium } from "@playwright/test";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { launchOptions } from "../../tests/browser/site.js";

const BUILD = resolve("target/peers");
const browser = await chromium.launch(launchOptions);
const session = await browser.newBrowserCDPSession();
const page = await browser.newPage();
page.setDefaultTimeout(0);
await page.goto(`file://${BUILD}/index.html`);
await page.addScriptTag({ path: `${BUILD}/workloads.js` });
const input = page.locator("input");
await input.setInputFiles(`${BUILD}/workloads_bg.wasm`);
await input.evaluate(async ({ files }) => void (await wasm_bindgen({ module_or_path: await files[0].arrayBuffer() })));

/** The tab's process is the one that works while the tab does. */
async function tabProcess() {
  const processes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");
  const before = new Map((await processes()).map(({ id, cpuTime }) => [id, cpuTime]));
  await page.evaluate(() => {
    for (const end = performance.now() + 1000; performance.now() < end; );
  });
  const worked = ({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0);
  return (await processes()).toSorted((a, b) => worked(b) - worked(a))[0].id;
}
const tab = await tabProcess();

const orders = {
  async prepare({ job, files: paths }) {
    await input.setInputFiles(paths);
    await input.evaluate(async ({ files }, [job, paths]) => {
      window.workload?.free();
      window.workload = wasm_bindgen.Workload.empty();
      for (const [place, path] of paths.entries()) window.workload.add(path, new Uint8Array(await files[place].arrayBuffer()));
      window.workload.prepare(job);
    }, [job, paths]);
    return tab;
  },
  record: () => page.evaluate(() => window.workload.record()),
  repeat: (times) => page.evaluate((times) => window.workload.repeat(times), times),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [[name, argument]] = Object.entries(JSON.parse(line));
  console.log(String((await orders[name](argument)) ?? 0));
}
await browser.close();
