import { createHash } from "node:crypto";
import { copyFileSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { TABLE, boxesOff, expect, file, test } from "./fixtures.js";

const INDEX = readFileSync("dist/index.html", "utf8");
const MANIFEST = JSON.parse(/id="manifest">(.*?)<\/script>/.exec(INDEX)[1]);
const DETECTOR = "static/detector.vdet";

const seesChair = (page) => expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "chair");
const cached = (page) => page.evaluate(async () => (await (await globalThis.site.cache).keys()).map(({ url }) => url.slice(globalThis.site.home.length)));
/** Waits until the page has done what it does by itself to keep its version. Tabs take turns, so this comes after. */
const kept = (page) => page.evaluate(() => navigator.locks.request(`vantage ${globalThis.site.home}`, () => {}));
/** The host stops answering. Playwright's own offline switch does not reach a service worker. */
const unplug = (site) => (site.intercept = (_, response) => response.destroy());

async function saveForOffline(page) {
  await page.getByRole("button", { name: "Save for offline" }).click();
  await page.getByRole("dialog").getByRole("button", { name: /^Download/ }).click();
}

async function usesEveryPage(page) {
  await page.getByTestId("open-file").setInputFiles(file("mine.off", boxesOff(TABLE)));
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "table");
  await page.locator("[data-model=paper]").click();
  await expect(page.getByTestId("alongside")).toBeVisible();
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.locator("#learn a[href*='learn/']").first().click();
  await expect(page.locator(".exercise").first()).toBeVisible();
  await page.getByRole("link", { name: "Explore", exact: true }).click();
  await page.getByText("Budget, weights and seed").click();
  await page.getByRole("button", { name: "s1+s2" }).click();
  await page.getByTestId("olive-skip").click();
  await expect(page.getByTestId("chosen-view")).toHaveCount(1);
  await page.getByRole("link", { name: "Studies", exact: true }).click();
  await expect(page.getByTestId("answer")).toContainText("4,837 objects");
  await expect(page.getByRole("alert")).toHaveCount(0);
}

/** A later version of the site, in which the page's script marks the document. It no longer serves the old files. */
function laterVersion() {
  const script = gzipSync(`${gunzipSync(readFileSync(`dist/${MANIFEST["app.js"].address}`))}\ndocument.documentElement.dataset.later = "yes";`);
  const entry = { address: "app.js.later.gzip", sha256: createHash("sha256").update(script).digest("hex"), size: script.length };
  const moved = { ...MANIFEST[DETECTOR], address: `${DETECTOR}.later.gzip` };
  const files = {
    "": INDEX.replace(JSON.stringify(MANIFEST), JSON.stringify({ ...MANIFEST, "app.js": entry, [DETECTOR]: moved })),
    [entry.address]: script,
    [moved.address]: readFileSync(`dist/${MANIFEST[DETECTOR].address}`),
  };
  const gone = [MANIFEST["app.js"].address, MANIFEST[DETECTOR].address];
  return (path, response) => (gone.includes(path) ? response.writeHead(404).end() : path in files && response.end(files[path]));
}

test("what has been visited works offline, and what has not says so", async ({ page, site }) => {
  await page.goto("./");
  await seesChair(page);
  await kept(page);
  expect(site.log).toEqual([...new Set(site.log)]);
  unplug(site);
  await page.reload();
  await seesChair(page);
  await page.getByRole("link", { name: "Studies", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
});

test("Save for offline states the size, fetches the rest and confirms", async ({ page, site }) => {
  await page.goto("./");
  await seesChair(page);
  await kept(page);
  const before = site.sent();
  await page.getByRole("button", { name: "Save for offline" }).click();
  const download = page.getByRole("dialog").getByRole("button", { name: /^Download/ });
  const stated = Number(/[\d.]+/.exec(await download.textContent())[0]);
  await download.click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("Saved.");
  expect(Math.abs((site.sent() - before) / 1e6 - stated)).toBeLessThan(0.1);

  unplug(site);
  await page.goto("about:blank");
  await page.goto("./index.html");
  await seesChair(page);
  await usesEveryPage(page);
});

test("saving for offline can be cancelled, and keeps what has arrived", async ({ page, site }) => {
  site.intercept = (path) => path.startsWith(DETECTOR);
  await page.goto("./");
  await saveForOffline(page);
  await expect.poll(() => site.log).toContain(MANIFEST[DETECTOR].address);
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("dialog").getByRole("button", { name: /^Download/ })).toBeVisible();
  expect(await cached(page)).toContain(MANIFEST["lessons.js"].address);
});

test("a damaged download is not kept, and can be tried again", async ({ page, site }) => {
  const damage = (wanted) => (path, response) => {
    if (path !== MANIFEST[wanted].address) return;
    const bytes = readFileSync(`dist/${path}`);
    bytes[bytes.length >> 1] ^= 1;
    return response.writeHead(200, { "Cache-Control": "max-age=3600" }).end(bytes);
  };
  site.intercept = damage("app_bg.wasm");
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("damaged");
  site.intercept = damage(DETECTOR);
  await page.getByRole("button", { name: "Try again" }).click();
  await seesChair(page);

  await saveForOffline(page);
  await expect(page.getByRole("alert")).toContainText(`${DETECTOR} arrived damaged`);
  expect(await cached(page)).not.toContain(MANIFEST[DETECTOR].address);
  site.intercept = undefined;
  await page.getByRole("dialog").getByRole("button", { name: /^Download/ }).click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("Saved.");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an update that breaks off leaves the old version whole, and one that finishes replaces it", async ({ page, site }) => {
  const html = page.locator("html");
  await page.goto("./");
  await saveForOffline(page);
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("Saved.");

  const later = laterVersion();
  site.intercept = (path, response) => (path.startsWith(DETECTOR) ? response.destroy() : later(path, response));
  await page.reload();
  await seesChair(page);
  await expect(html).toHaveAttribute("data-later");
  await kept(page);
  unplug(site);
  await page.reload();
  await seesChair(page);
  await expect(html).not.toHaveAttribute("data-later");
  await kept(page);
  expect(await cached(page)).toContain(MANIFEST[DETECTOR].address);

  site.intercept = later;
  site.log.length = 0;
  await page.reload();
  await seesChair(page);
  await kept(page);
  expect(site.log.filter((path) => path.endsWith(".gzip"))).toEqual(["app.js.later.gzip", `${DETECTOR}.later.gzip`]);
  unplug(site);
  await page.reload();
  await seesChair(page);
  await expect(html).toHaveAttribute("data-later");
  expect(await cached(page)).toHaveLength(Object.keys(MANIFEST).length + 1);
});

test("a tab from before an update asks to be reloaded", async ({ page, site }) => {
  await page.goto("./");
  await seesChair(page);
  site.intercept = laterVersion();
  await saveForOffline(page);
  await expect(page.getByRole("alert")).toContainText("has been updated");
});

test("the single file works alone from file://, with no network", async ({ page, context, site }, info) => {
  const path = info.outputPath("supplement 1.html");
  copyFileSync("dist/vantage.html", path);
  await context.setOffline(true);
  await page.goto(pathToFileURL(path).href);
  await seesChair(page);
  await expect(page.getByRole("button", { name: "Save for offline" })).toHaveCount(0);
  await usesEveryPage(page);
  expect(site.log).toEqual([]);
});
