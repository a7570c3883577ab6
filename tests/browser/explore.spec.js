import { expect, stepToTheEnd, test, vantage } from "./fixtures.js";

const litLines = (page) => page.locator(".listing [aria-current]");
const keptViews = (page) =>
  page.getByTestId("chosen-view").evaluateAll((views) => views.map(({ dataset }) => [Number(dataset.azimuth), Number(dataset.elevation)]));

test("step, back, play and reset move through Algorithm 1", async ({ page }) => {
  await page.goto("./#/explore");
  await page.getByTestId("olive-step").click();
  await expect(litLines(page).first()).toContainText("farthest");
  await expect(page.getByTestId("frame").getByRole("img")).toHaveCount(8);
  await page.getByTestId("olive-step").click();
  await expect(page.getByTestId("captures")).toHaveText("2");
  await page.getByTestId("olive-back").click();
  await expect(page.getByTestId("captures")).toHaveText("1");

  await page.getByTestId("olive-skip").click();
  await expect(litLines(page)).toHaveText(/keep v/);
  await expect(page.getByTestId("chosen-view")).toHaveCount(1);
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.getByTestId("chosen-view")).toHaveCount(2);
  await page.getByTestId("olive-reset").click();
  await expect(page.getByTestId("captures")).toHaveText("0");
  await expect(page.getByTestId("chosen-view")).toHaveCount(0);
});

test("the page keeps the command line's views for the same seed, budget and weights", async ({ page }) => {
  await page.goto("./#/explore");
  await page.locator("[data-shape=valve]").click();
  await expect(page.getByTestId("object-name")).toHaveText("Valve");
  await page.getByText("Budget, weights and seed").click();
  await page.getByLabel("Seed").fill("3");
  await page.getByLabel("Views to keep, K").fill("3");
  await page.getByRole("slider", { name: "Colour entropy" }).fill("2.5");

  const native = vantage("explore", "builtin:valve", "--budget", "3", "--seed", "3", "--weights", "1,1,1,2.5");
  await stepToTheEnd(page);
  expect(await keptViews(page)).toEqual(native.views.map(({ azimuth, elevation }) => [azimuth, elevation]));
  await expect(page.getByTestId("captures")).toHaveText(String(native.captures));
});

test("revealing the sphere ranks OLIVE's view among all candidates", async ({ page }) => {
  await page.goto("./#/explore");
  await page.getByTestId("olive-skip").click();
  await page.getByRole("button", { name: "Reveal the sphere" }).click();
  await expect(page.getByTestId("reveal")).toContainText(/best of all 1,134 candidates.*OLIVE/);
  await expect(page.getByText("best view", { exact: true })).toBeVisible();
});
