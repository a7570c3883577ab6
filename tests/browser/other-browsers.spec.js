import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { TABLE, boxesOff, expect, test, vantage } from "./fixtures.js";
import { OTHER_BROWSERS } from "./other-browsers.js";

for (const [name, open] of Object.entries(OTHER_BROWSERS)) {
  test.describe(name, () => {
    test.skip(!open, `needs Debian's package of ${name}, and Xvfb`);
    let tab;
    test.beforeEach(async () => (tab = await open()));
    test.afterEach(async () => {
      await test.info().attach("last picture", { body: await tab.screenshot(), contentType: "image/png" }).finally(tab.close);
    });

    /** A property, such as `dataset.class`, of each match. */
    const all = (selector, property = "textContent") =>
      expect.poll(() => tab.evaluate((selector, keys) => [...document.querySelectorAll(selector)].map((node) => keys.reduce((value, key) => value[key], node)), selector, property.split(".")));
    const verdict = () => all("[data-testid=verdict]", "dataset.class");
    async function click(selector) {
      await all(`${selector}:not(:disabled)`).toHaveLength(1);
      await tab.evaluate((selector) => document.querySelector(selector).scrollIntoView({ block: "center" }), selector);
      await tab.click(selector);
    }

    async function recognise(url, mesh) {
      await tab.goto(url);
      await verdict().toEqual(["chair"]);
      await click("[data-shape=toilet]");
      await verdict().toEqual(["toilet"]);

      writeFileSync(mesh, boxesOff(TABLE));
      await tab.upload("[data-testid=open-file]", mesh);
      await all("[data-testid=object-name]").toEqual(["mine.off"]);
      await verdict().toEqual([vantage("classify", mesh).class]);
      await click("[data-testid=view]:first-child .still");
      await all("[data-testid=pipeline] canvas").not.toHaveLength(0);
    }

    test("the main flow gives the command line's answers, and then opens offline", async ({ site }, info) => {
      const mesh = info.outputPath("mine.off");
      await recognise(site.url, mesh);
      await click(".masthead nav a[href^='#/explore']");
      const { views } = vantage("explore", mesh, "--budget", "2");
      for (const kept of [1, 2]) {
        await click("[data-testid=olive-skip]");
        await all("[data-testid=chosen-view]", "dataset.azimuth").toEqual(views.slice(0, kept).map(({ azimuth }) => String(azimuth)));
      }
      await click(".masthead nav a[href^='#/studies']");
      await all("[data-testid=answer]").toEqual([expect.stringContaining("4,837 objects")]);
      await all("[role=alert]").toEqual([]);

      await tab.evaluate(() => globalThis.site.offline.keep(false));
      site.intercept = (_, response) => response.destroy();
      await tab.goto(`${site.url}index.html#/studies`);
      await all("[data-testid=answer]").toEqual([expect.stringContaining("4,837 objects")]);
    });

    test("the single file recognises a mesh, scores a student's code, and stops an endless loop", async () => {
      await recognise(pathToFileURL("dist/vantage.html").href, test.info().outputPath("mine.off"));
      await tab.evaluate(() => (location.hash = "#/learn/views"));
      const exercise = "[id='views/fuse']";
      await click(`${exercise} [value=answer]`);
      await all(`${exercise} .ranking li`).toHaveLength(5);
      await tab.evaluate((selector) => (document.querySelector(selector).value = "for (;;);"), `${exercise} textarea`);
      await click(`${exercise} [value=answer]`);
      await all(`${exercise} .remark`).toEqual([expect.stringContaining("endless loop")]);
    });
  });
}
