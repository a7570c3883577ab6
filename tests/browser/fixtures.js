// What every browser test gets: the site's address, and a failure on any script error or outside request.
import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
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
});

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
