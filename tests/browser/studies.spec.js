import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHAIR, TABLE, boxesOff, drop, expect, file, glimpse, saved, test, vantage } from "./fixtures.js";

// Names that would run or break something if they did not stay text.
const CLASSES = ["<img src=x onerror=alert(1)>", "=1+1", "table"];
let folder, collection, archive;

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "vantage-"));
  [collection, archive] = [join(folder, "set"), join(folder, "set.zip")];
  // The last two classes are tables alike, and one of the last is a chair, so that there are mistakes.
  for (let n = 0; n < 96; n++) {
    const stretch = [1 + ((n * 37) % 100) / 100, 1, 1 + ((n * 61) % 97) / 200];
    const boxes = (n % 3 && n !== 50 ? TABLE : CHAIR).map((box) => box.map((value, axis) => value * stretch[axis % 3]));
    const place = join(collection, CLASSES[n % 3], n < 24 ? "test" : "train");
    mkdirSync(place, { recursive: true });
    writeFileSync(join(place, `object_${n}.off`), boxesOff(boxes));
  }
  writeFileSync(join(collection, "table/train/broken.off"), "OFF\n8 6 0\n0 0");
  writeFileSync(join(collection, "table/.DS_Store"), "");
  execFileSync("python3", ["-m", "zipfile", "-c", archive, collection]);
});
test.afterAll(() => rmSync(folder, { recursive: true }));

const section = (page, experiment) => page.locator(`[data-experiment=${experiment}]`);
const finished = (page, experiment = "schemes") => expect(section(page, experiment).getByText("Your run")).toBeVisible({ timeout: 110_000 });

async function start(page) {
  await page.goto("#/studies");
  await expect(page.getByTestId("answer")).toContainText("Shipped result");
}

/** The whole report behind a section. */
async function reportOf(page, experiment = "schemes") {
  const fold = section(page, experiment).getByText("Settings, data and every export");
  await fold.click();
  const { buffer: bytes } = await saved(section(page, experiment).getByRole("button", { name: "JSON of: The whole report" }));
  await fold.click();
  return JSON.parse(bytes);
}

const recalls = (report) => report.summaries.flatMap(({ cells }) => cells.map(({ recall }) => [recall.value, recall.low, recall.high]));
const native = (...flags) => vantage("study", "fusion", collection, ...flags).results.map(({ recall, intervals }) => [recall, ...intervals.recall]);
const shipped = (name) => JSON.parse(readFileSync(`static/studies/fusion-${name}.json`));

test("it opens on the shipped results beside the paper's, and says what needs meshes", async ({ page }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await start(page);
  await expect(page.getByTestId("answer")).toContainText("4,837 objects, leave-one-out, 4 runs, seed 0");
  const rows = section(page, "schemes").locator("tbody tr");
  await expect(rows.first().locator("td").last()).toContainText(recalls(shipped("schemes-loo"))[5][0].toFixed(1));
  await expect(rows.nth(1)).toHaveText("HMM-dep, paper70.978.879.980.781.381.8");
  await expect(section(page, "models").locator("tbody th")).toHaveText(["wavelet", "esf", "vfh", "rops"]);
  await expect(section(page, "noise").getByRole("button", { name: "Run this" })).toBeDisabled();
  await expect(section(page, "odometry").locator("[data-tile]")).toHaveCount(60);
  await section(page, "odometry").getByRole("button", { name: "The object turns" }).click();
  await expect(section(page, "turning").locator(".drawing")).toContainText("Chance of a turn");
  await page.getByRole("button", { name: "No duplicates" }).click();
  await expect(section(page, "schemes")).toContainText(`${shipped("schemes-loo-distinct").duplicates.objects} objects have one`);
  expect(requests.filter((address) => address.includes("modelnet10-test"))).toEqual([]);
});

test("running again needs no data set, shows partial results, and gives the shipped bits", async ({ page }) => {
  await start(page);
  await page.getByRole("button", { name: "Test split" }).click();
  await glimpse(page, "partial", "So far", () => page.getByTestId("run-study").click());
  await finished(page);
  expect(await reportOf(page)).toEqual(shipped("schemes-split"));
});

test("tables and figures are exported with what it takes to repeat them", async ({ page }) => {
  await start(page);
  const { command } = shipped("schemes-loo").provenance;
  const starts = { CSV: '"Scheme"', JSON: "{", LaTeX: "% Vantage", SVG: "<svg xmlns", PNG: "\x89PNG" };
  for (const [format, beginning] of Object.entries(starts)) {
    const { name, buffer: bytes } = await saved(section(page, "schemes").getByRole("button", { name: `${format} of: Macro recall` }));
    expect(name).toMatch(/^fusion-schemes-loo-recall\./);
    expect(bytes.toString("latin1").startsWith(beginning) && bytes.includes(command)).toBe(true);
    if (format === "PNG") expect(bytes.readUInt32BE(16)).toBe(2688);
  }
});

test("a zip runs from its meshes as the command line does, and a cell leads to Recognise", async ({ page }) => {
  await start(page);
  await page.getByTestId("open-collection").setInputFiles(archive);
  await finished(page);
  expect(recalls(await reportOf(page))).toEqual(native());
  await page.getByText("1 mesh was skipped").click();
  await expect(page.getByTestId("skipped")).toContainText("broken.off");
  await expect(page.locator(".study img")).toHaveCount(0);
  await expect(section(page, "schemes").locator("tbody")).not.toContainText("paper");

  await section(page, "noise").getByRole("button", { name: "Wrong height" }).click();
  await section(page, "tilt").getByRole("button", { name: "Run this" }).click();
  await finished(page, "tilt");
  expect(recalls(await reportOf(page, "tilt"))).toEqual(native("--experiment", "tilt", "--protocol", "split"));

  await page.getByTestId("confusion").locator("[data-tile='2 0']").click();
  await expect(page.getByLabel("Cell of the matrix").locator("option:checked")).toContainText(`table taken for ${CLASSES[0]}`);
  const object = page.getByTestId("confused").getByRole("button").first();
  const name = await object.textContent();
  expect(name).toBe("object_50");
  await object.click();
  await expect(page.getByTestId("object-name")).toHaveText(`${name}.off`);
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", /./);
});

test("a folder's exported arrays come back as an own model, on any number of workers", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  await start(page);
  await page.getByTestId("open-folder").setInputFiles(collection);
  await finished(page);
  const ours = native();
  expect(recalls(await reportOf(page))).toEqual(ours);

  const descriptors = await saved(page.getByRole("button", { name: "Export descriptors" }));
  writeFileSync(join(folder, descriptors.name), descriptors.buffer);
  expect(native("--own", join(folder, descriptors.name))).toHaveLength(2 * ours.length);
  const likelihoods = await saved(page.getByRole("button", { name: "Export likelihoods" }));
  await page.getByTestId("open-own-model").setInputFiles(likelihoods);
  await finished(page, "own");
  // The last six are Bayes, which takes an own model's scores for probabilities.
  expect(recalls(await reportOf(page, "own")).slice(0, -6)).toEqual([...ours, ...ours.slice(0, -6)]);
});

test("a cancelled run ends its workers, and resumes with its settings after a reload", async ({ page }) => {
  await start(page);
  await page.getByText("Change an assumption").click();
  await page.getByLabel("Seed").fill("5");
  await page.getByLabel("Runs").fill("20");
  // Cancels from within the page, so that the run cannot finish first.
  await page.evaluate(() => {
    const cancel = (job) => job?.querySelector("progress").value > 0.1 && job.querySelector("button").click();
    new MutationObserver(() => cancel(document.querySelector("[data-testid=job]"))).observe(document, { subtree: true, attributes: true });
  });
  await glimpse(page, "job", "%", () => page.getByTestId("open-collection").setInputFiles(archive));
  await expect(page.getByTestId("job")).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(1);
  await expect(page.getByTestId("answer")).toContainText("Shipped result");

  await page.reload();
  await glimpse(page, "job", "Resumed", () => page.getByTestId("open-collection").setInputFiles(archive));
  await finished(page);
  expect(recalls(await reportOf(page))).toEqual(native("--seed", "5", "--runs", "20"));

  await page.getByRole("button", { name: "Back to the shipped results" }).click();
  await expect(page.getByTestId("answer")).toContainText("4,837 objects");
});

test("a wrong file names the cause and leaves the results in place", async ({ page }) => {
  await start(page);
  await drop(page.getByTestId("answer"), file("ModelNet10.zip", "PK, cut short"));
  await expect(page.getByRole("alert")).toContainText("ModelNet10.zip: this is not a zip archive");
  await page.getByTestId("open-own-model").setInputFiles(file("mine.npz", "text"));
  await expect(page.getByRole("alert")).toContainText("mine.npz: this is not a whole .npz file");
  await expect(page.getByTestId("answer")).toContainText("Shipped result");
});
