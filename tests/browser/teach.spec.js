import { CHAIR, boxesOff, expect, file, saved, test, vantage } from "./fixtures.js";

async function openValve(page) {
  await page.goto("./#/explore");
  await page.locator("[data-shape=valve]").click();
  await expect(page.getByTestId("object-name")).toHaveText("Valve");
}

test("planners run side by side as on the command line, and the detector loads only then", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => request.url().includes(".vdet") && fetched.push(request.url()));
  await openValve(page);
  await page.getByTestId("olive-step").click();
  expect(fetched).toEqual([]);

  await page.getByText("Budget, weights and seed").click();
  await page.getByRole("button", { name: "s1+s2" }).click();
  await page.getByRole("button", { name: "Compare planners" }).click();
  for (const method of ["random", "evs-pi", "olive", "coverage"]) {
    const native = vantage("explore", "builtin:valve", "--method", method, "--gov", "s1+s2");
    const card = page.locator(`[data-method=${method}]`);
    await expect(card.locator("dd").first()).toHaveText(String(native.captures));
    const titles = await card.locator("li").evaluateAll((views) => views.map((view) => view.title.replace("−", "-")));
    expect(titles).toEqual(native.views.map(({ azimuth, elevation }) => `Azimuth ${azimuth}°, elevation ${elevation}°`));
  }
  expect(page.workers()).toHaveLength(1);
  const { buffer: archive } = await saved(page.locator("[data-method=olive]").getByRole("button", { name: "Export views" }));
  for (const part of ["part-01/05-depth.png", "part_from_camera"]) expect(archive.includes(part)).toBe(true);
});

test("a detector is trained on the person's backgrounds, scored, and its scenes exported", async ({ page }) => {
  await openValve(page);
  await page.getByTestId("open-photographs").setInputFiles([file("a.png", "no picture"), file("b.png", "nor this")]);
  await expect(page.getByRole("alert")).toContainText("a.png is not a picture");
  await page.getByTestId("open-photographs").setInputFiles(["docs/screenshot.png", "www/poster.webp"]);
  await expect(page.getByText("Backgrounds: 2 photographs")).toBeVisible();

  await page.getByRole("button", { name: "Train a detector" }).click();
  await expect(page.getByTestId("map")).toHaveText(Array(4).fill(/^(0\.[5-9]\d|1\.00)$/), { timeout: 90_000 });
  await expect(page.getByTestId("scenes").locator(".scene-figure")).toHaveCount(16);
  await expect(page.getByTestId("scenes").locator(".right").first()).toBeVisible();
  await expect(page.getByTestId("failures").locator(".scene .outcome")).toHaveCount(162);
  await expect(page.getByTestId("map-curve").locator("g > title")).toHaveCount(4 * 5);
  const { buffer: archive } = await saved(page.getByRole("button", { name: "Export as COCO" }));
  for (const part of ["images/000100.png", "annotations.json"]) expect(archive.includes(part)).toBe(true);

  await page.locator("[data-shape=gear]").click();
  await expect(page.getByTestId("map")).toHaveText(Array(4).fill("–"));
  await expect(page.getByTestId("scenes")).toHaveCount(0);
});

test("a robot's plan is the command line's, and a part that does not fit is refused", async ({ page }) => {
  await openValve(page);
  await page.getByText("Plan for a robot").click();
  await page.getByLabel("Distance (m)").fill("0.6");
  await page.getByLabel("Highest elevation").fill("50");
  const plan = JSON.parse((await saved(page.getByRole("button", { name: "Export poses", exact: true }))).buffer);
  const native = vantage("plan", "builtin:valve", "--distance", "0.6", "--elevation", "0,50");
  expect(plan).toEqual({ ...native, parts: [{ ...native.parts[0], name: "Valve" }] });

  await page.getByTestId("open-parts").setInputFiles(file("<i>small.off", boxesOff(CHAIR)));
  await page.getByRole("button", { name: "Plan", exact: true }).click();
  await expect(page.getByTestId("poses").locator("caption")).toHaveText(["Valve", "<i>small.off"]);
  await page.getByRole("button", { name: "cm", exact: true }).click();
  await page.getByRole("button", { name: "Plan", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("does not fit the camera's image");
});
