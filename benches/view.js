// One view, from the click on a camera to the new verdict in the document: rendered, read by the learned
// model and fused, with the trip to the worker and every picture's update. Also opening the file, and OLIVE.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { benchmark, knotOff, median } from "./support/browser.js";

/** Runs in the page. Each further camera is taken as one more view, and removed again. */
async function timeViews() {
  const verdict = document.querySelector("[data-testid=verdict]");
  const toggle = async (camera, views) => {
    await new Promise((resolve) => setTimeout(resolve, 120));
    const start = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => verdict.textContent.includes(`${views} views`) && resolve(observer.disconnect()));
      observer.observe(verdict, { subtree: true, characterData: true, childList: true });
      camera.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    });
    return performance.now() - start;
  };
  const [whole, inWorker] = [[], []];
  const post = Worker.prototype.postMessage;
  let worker, request;
  Worker.prototype.postMessage = function (message) {
    [worker, request] = [this, message];
    post.call(this, message);
  };
  const cameras = [...document.querySelectorAll(".camera[aria-pressed=false]")];
  const taken = document.querySelectorAll(".camera[aria-pressed=true]").length;
  for (const camera of [...cameras, ...cameras, ...cameras]) {
    whole.push(await toggle(camera, taken + 1));
    await toggle(camera, taken);
  }
  Worker.prototype.postMessage = post;
  // The last request again, while the page has nothing to draw.
  await new Promise((resolve) => setTimeout(resolve, 500));
  const pagesHandler = worker.onmessage;
  while (inWorker.length < whole.length) {
    const start = performance.now();
    await new Promise((resolve) => Object.assign(worker, { onmessage: resolve }).postMessage(request));
    inWorker.push(performance.now() - start);
  }
  worker.onmessage = pagesHandler;
  return { "page: one view, click to verdict": whole, "one view's trip to the worker alone": inWorker };
}

const medians = (times) => Object.fromEntries(Object.entries(times).map(([name, values]) => [name, `${median(values).toFixed(1)} ms`]));

async function milliseconds(action) {
  const start = performance.now();
  await action();
  return `${Math.round(performance.now() - start)} ms`;
}

const folder = mkdtempSync(join(tmpdir(), "vantage-"));
for (const triangles of [10_000, 1_000_000]) {
  const path = join(folder, "knot.off");
  writeFileSync(path, knotOff(triangles));
  const native = (command) => milliseconds(() => execFileSync("target/release/vantage", [command, path]));
  await benchmark(`A mesh of ${triangles.toLocaleString("en")} triangles`, "recognise", async (page) => {
    const verdict = page.locator("[data-testid=verdict][data-class]");
    await verdict.waitFor();
    return {
      "page: file to verdict": await milliseconds(async () => {
        await page.getByTestId("open-file").setInputFiles(path);
        await page.getByTestId("object-name").filter({ hasText: "knot" }).waitFor();
        await verdict.waitFor();
      }),
      ...medians(await page.evaluate(timeViews)),
      "page: OLIVE, K = 5": await milliseconds(async () => {
        await page.evaluate(() => (location.hash = "#/explore"));
        await page.locator("[data-testid=olive-step]:enabled").waitFor();
      }),
      "vantage classify": await native("classify"),
      "vantage explore": await native("explore"),
    };
  });
}
rmSync(folder, { recursive: true });
