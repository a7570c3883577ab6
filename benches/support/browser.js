// What the benchmarks share: the release build in Chromium, its memory, and a table of results.
import { chromium } from "@playwright/test";
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { promisify } from "node:util";
import { launchOptions, serveSite } from "../../tests/browser/site.js";

/**
 * Opens a route, runs `measure`, and prints the figures that it returns with the tab's peak memory.
 * @param {string} title
 * @param {string} route
 * @param {(page: import("@playwright/test").Page, tabCpu: () => Promise<number>) => Promise<Record<string, string>>} measure
 */
export async function benchmark(title, route, measure) {
  const site = await serveSite();
  const browser = await chromium.launch(launchOptions);
  const session = await browser.newBrowserCDPSession();
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(0);

  // A tab's workers share its process.
  // Resident memory takes in Chromium's own shared code. Private memory is what its task manager shows for a tab.
  let [peakKilobytes, privateKilobytes] = [0, 0];
  const renderers = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");
  const tabCpu = async () => (await renderers()).reduce((seconds, { cpuTime }) => seconds + cpuTime, 0);
  const sample = async () => {
    const tabs = (await renderers()).map(({ id }) => id);
    const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", tabs.join(",")]);
    peakKilobytes = Math.max(peakKilobytes, ...stdout.trim().split(/\s+/).map(Number));
    for (const status of tabs.map((id) => `/proc/${id}/status`).filter(existsSync)) {
      privateKilobytes = Math.max(privateKilobytes, Number(/RssAnon:\s*(\d+)/.exec(readFileSync(status, "utf8"))?.[1] ?? 0));
    }
  };
  const sampler = setInterval(sample, 250);
  await page.goto(`${site.url}#/${route}`);
  const figures = await measure(page, tabCpu);
  clearInterval(sampler);
  await sample();

  console.log(`\n${title}\n${cpus()[0].model}, ${cpus().length} cores, Chromium ${browser.version()}`);
  const megabytes = (kilobytes) => (kilobytes ? `${Math.round(kilobytes / 1024)} MB` : "Linux only");
  console.table({ ...figures, "tab's peak memory, private": megabytes(privateKilobytes), "the same, resident": megabytes(peakKilobytes) });
  await browser.close();
  site.close();
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/**
 * A knotted tube, which hides parts of itself from every side.
 * @param {number} triangles about how many
 */
export function knot(triangles) {
  const around = Math.round(Math.sqrt(triangles / 16));
  const along = Math.round(triangles / 2 / around);
  const [vertices, faces] = [[], []];
  for (let ring = 0; ring < along; ring++) {
    for (let step = 0; step < around; step++) {
      const [t, u] = [(2 * Math.PI * ring) / along, (2 * Math.PI * step) / around];
      const radius = 2 + Math.cos(3 * t) + 0.5 * Math.cos(u);
      vertices.push([radius * Math.cos(2 * t), radius * Math.sin(2 * t), 1.5 * Math.sin(3 * t) + 0.6 * Math.sin(u)]);
      const at = (r, s) => ((ring + r) % along) * around + ((step + s) % around);
      faces.push([at(0, 0), at(1, 0), at(1, 1)], [at(0, 0), at(1, 1), at(0, 1)]);
    }
  }
  return { vertices, faces };
}

/**
 * OFF text of that tube.
 * @param {number} triangles about how many
 * @param {number} [stretch] along x
 */
export function knotOff(triangles, stretch = 1) {
  const { vertices, faces } = knot(triangles);
  const lines = [vertices.map(([x, y, z]) => [stretch * x, y, z].map((value) => value.toFixed(5)).join(" ")), faces.map((face) => `3 ${face.join(" ")}`)];
  return `OFF\n${vertices.length} ${faces.length} 0\n${lines.flat().join("\n")}\n`;
}
