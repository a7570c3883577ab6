import { mkdirSync, writeFileSync } from "node:fs";
import { CHAIR, TABLE, boxesOff, expect, file, glimpse, saved, test, vantage } from "./fixtures.js";

const exported = async (page, name) => String((await saved(page.getByRole("button", { name }).first())).buffer);

/** Leaves random views and coverage, at K = 1 and 3. */
async function narrow(page) {
  await page.goto("./#/studies/olive");
  await page.getByText("Change the settings").click();
  for (const name of ["Random, from the grid", "EVS-PI", "OLIVE", "5", "7", "9", "11", "Table 1 and Fig. 2"]) {
    await page.getByRole("checkbox", { name, exact: true }).uncheck();
  }
}

test("the OLIVE study opens on the shipped results, beside the paper's", async ({ page }) => {
  await page.goto("./#/studies/olive");
  const answer = page.getByTestId("answer");
  await expect(answer).toContainText(/OLIVE (beats|cannot be told from|loses to) random views at K = /);
  await expect(answer).toContainText("30 parts");
  await expect(answer).toContainText("not the paper's Faster R-CNN");
  for (const name of ["kept-views", "table-2", "captures", "figure-2", "table-1", "table-1-tests", "faster-rcnn"]) {
    await expect(page.locator(`[data-name=olive-${name}]`).locator("svg, table").first()).toBeVisible();
  }
  expect(await exported(page, /^LaTeX of: Table 2/)).toContain("vantage study olive");
  await page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a run on given parts and an own plan survives a reload, and equals the command line's", async ({ page }, info) => {
  const [folder, plan] = [info.outputPath("parts"), info.outputPath("plan.json")];
  mkdirSync(folder);
  for (const [name, text] of [["chair", boxesOff(CHAIR)], ["table", boxesOff(TABLE)], ["broken", "OFF\n9"]]) writeFileSync(`${folder}/${name}.off`, text);
  writeFileSync(plan, JSON.stringify([{ azimuth: 30, elevation: 45 }]));

  await narrow(page);
  const give = () => page.getByTestId("open-folder").setInputFiles(folder);
  await glimpse(page, "job", "Making query scenes", give);
  await page.reload();
  await glimpse(page, "job", "Resumed", give);
  await expect(page.getByTestId("answer")).toContainText("Your run");
  await expect(page.getByTestId("skipped")).toContainText("broken.off");

  await page.getByTestId("open-collection").setInputFiles(file("bad.zip", "no zip"));
  await expect(page.getByRole("alert")).toContainText("not a zip");
  await expect(page.getByTestId("study-data")).toContainText("meshes of parts");
  await page.getByTestId("open-plan").setInputFiles(plan);
  await expect(page.locator("[data-name=olive-table-2]")).toContainText("Your planner");
  await page.getByText("Settings, data and every export").click();
  const { cells } = JSON.parse(await exported(page, "JSON of: The whole report"));
  const native = vantage("study", "olive", folder, "--method", "random,coverage", "--budget", "1,3", "--runs", "1", "--plan", plan);
  expect(cells).toHaveLength(5);
  cells.forEach(({ maps }, cell) => expect(maps[0]).toBeCloseTo(native.results[cell].map, 9));
});
