import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { TABLE, boxesOff, expect, file, test } from "./fixtures.js";

const MARKUP = "</script><img src=x onerror=alert(1)> & co";
const share = (page) => page.getByRole("dialog", { name: "Share" });
const held = (path) => [...readFileSync(path, "utf8").matchAll(/<script type="application\/gzip" data-path="(static\/.*?)">/g)].map(([, name]) => name);

async function begin(page, route) {
  await page.goto(route);
  await page.getByTestId("open-file").setInputFiles(file("smith-lab.off", `# Made by Smith\n${boxesOff(TABLE)}`));
  await expect(page.getByTestId("object-name")).toHaveText("smith-lab.off");
}

async function openDialog(page) {
  await page.getByRole("button", { name: "Share" }).click();
  await share(page).getByRole("button", { name: "Supplement", exact: true }).click();
}

/** Exports, and then opens the file with no network. */
async function exportAndOpen(page) {
  const estimate = Number(/[\d.]+/.exec(await page.getByTestId("supplement-size").textContent())[0]);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Export as supplement" }).click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  await expect(share(page).getByRole("status")).toContainText("Saved supplement.html");
  expect(Math.abs(statSync(path).size / 1e6 - estimate)).toBeLessThan(0.2);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(path).href);
  return path;
}

test("a supplement shows the chosen panels with the author's object and numbers, and holds nothing else", async ({ page }) => {
  await begin(page, "./");
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "table");
  await page.getByRole("button", { name: /^Remove the view/ }).first().click();
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "table");
  const numbers = () => page.locator("[data-testid=view], .bars").allTextContents();
  await openDialog(page);
  await share(page).getByLabel("Views and pipeline").check();
  await share(page).getByLabel("Title").fill(MARKUP);
  await share(page).getByLabel("Authors").fill(MARKUP);
  const before = await numbers();
  const path = await exportAndOpen(page);

  await expect.poll(numbers).toEqual(before);
  await expect(page.getByTestId("object-name")).toHaveText("smith-lab.off");
  await expect(page.locator(".byline")).toHaveText(MARKUP + MARKUP);
  await expect(page.getByTestId("trellis")).toHaveCount(0);
  await expect(page.getByRole("navigation", { name: "Pages" }).getByRole("link")).toHaveText(["Recognise"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(held(path)).toEqual([]);
});

test("an anonymous supplement of two pages names neither the author, their file nor the site", async ({ page, baseURL }) => {
  await begin(page, "./#/explore?budget=1&v=1");
  await page.getByText("Budget, weights and seed").click();
  await page.getByRole("button", { name: "s1+s2" }).click();
  await page.getByTestId("olive-skip").click();
  await expect(page.getByTestId("chosen-view")).toHaveCount(1);
  await openDialog(page);
  await share(page).getByLabel("Kept views").check();
  await share(page).getByLabel("Planners (Table 2)").check();
  await share(page).getByLabel("Authors").fill("Smith");
  await share(page).getByLabel("Anonymous").check();
  const before = await page.getByTestId("chosen-view").allTextContents();
  const path = await exportAndOpen(page);

  await expect(page.getByTestId("object-name")).toHaveText("object.off");
  await expect(page.getByTestId("chosen-view")).toHaveText(before);
  const project = atob(await page.locator("#vantage-project").textContent());
  expect(project).toContain(boxesOff(TABLE));
  const text = project + readFileSync(path, "utf8").replace(/[\w+/]{200,}/g, "");
  expect(text).not.toMatch(/smith/i);
  expect(text).not.toContain(new URL(baseURL).host);
  await page.getByRole("link", { name: "Study: choosing views" }).click();
  await expect(page.locator("main table").first()).toContainText("OLIVE");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(held(path)).toEqual(["static/detector.vdet", "static/studies/olive-faster-rcnn.json", "static/studies/olive-tless.json"]);
});
