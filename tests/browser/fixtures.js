// What every browser test gets: the site's address, and a failure on any script error or outside request.
import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { serveSite } from "./site.js";

export { expect };

export const test = base.extend({
  /** The host. A test may set its `intercept` to answer requests itself. */
  site: async ({ browserName }, use) => {
    expect(browserName).toBe("chromium");
    const site = await serveSite((path, response) => site.intercept?.(path, response));
    await use(site);
    site.close();
  },
  baseURL: ({ site }, use) => use(site.url),
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("panicked") && faults.push(message.text()));
    page.on("request", (request) => {
      if (!/^(blob|data|file):/.test(request.url()) && !request.url().startsWith(baseURL)) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
  /** Opens a link in a browser that has never seen the site. */
  stranger: async ({ browser }, use) => {
    const contexts = [];
    await use(async (link) => {
      contexts.push(await browser.newContext());
      const page = await contexts.at(-1).newPage();
      await page.goto(link);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** Presses a button, for the name and the bytes of the file that it saves. */
export async function saved(button) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return file(download.suggestedFilename(), readFileSync(await download.path()));
}

/** Acts, and waits until an element has had some text, however briefly. */
export async function glimpse(page, testId, text, act) {
  const watch = await page.evaluateHandle(([testId, text]) => {
    const check = (resolve) => document.querySelector(`[data-testid=${testId}]`)?.textContent.includes(text) && resolve();
    return { seen: new Promise((resolve) => new MutationObserver(() => check(resolve)).observe(document, { subtree: true, childList: true, characterData: true })) };
  }, [testId, text]);
  await act();
  await watch.evaluate(({ seen }) => seen);
}

/** Drops files on an element. */
export async function drop(target, ...files) {
  const dataTransfer = await target.page().evaluateHandle((files) => {
    const data = new DataTransfer();
    for (const [name, bytes] of files) data.items.add(new File([bytes], name));
    return data;
  }, files.map(({ name, buffer }) => [name, new Uint8Array(buffer)]));
  await target.dispatchEvent("drop", { dataTransfer });
}

/** Takes all of OLIVE's steps, once they are planned. */
export async function stepToTheEnd(page) {
  const slider = page.getByRole("slider", { name: "Step" });
  await expect(slider).toBeEnabled();
  await slider.press("End");
}

/** Runs the command line and parses its JSON. */
export function vantage(...args) {
  return JSON.parse(execFileSync("target/release/vantage", [...args, "--json"], { encoding: "utf8" }));
}

/** OFF text of axis-aligned boxes, each [x0, y0, z0, x1, y1, z1]. */
export function boxesOff(boxes) {
  const sides = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
  const corners = boxes.flatMap((box) => [...Array(8).keys()].map((n) => [0, 1, 2].map((axis) => box[axis + 3 * ((n >> axis) & 1)]).join(" ")));
  const faces = boxes.flatMap((_, box) => sides.map((side) => `4 ${side.map((corner) => 8 * box + corner).join(" ")}`));
  return ["OFF", `${corners.length} ${faces.length} 0`, ...corners, ...faces, ""].join("\n");
}

const legs = (width, depth, height) =>
  [[0, 0], [width - 4, 0], [0, depth - 4], [width - 4, depth - 4]].map(([x, y]) => [x, y, 0, x + 4, y + 4, height]);
export const CHAIR = [...legs(44, 44, 42), [0, 0, 42, 44, 44, 46], [0, 40, 46, 44, 44, 92]];
export const TABLE = [...legs(80, 150, 70), [-4, -4, 70, 84, 154, 74]];

/** A file for `setInputFiles`. */
export const file = (name, text) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });
