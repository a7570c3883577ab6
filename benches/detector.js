// One object with K = 5, from the click on "Train a detector" to the first planner's mAP. That takes in planning with
// all four planners, starting the second worker, and the 162 query scenes.
import { benchmark } from "./support/browser.js";

for (const shape of ["valve", "bracket"]) {
  await benchmark(`Teaching a detector the ${shape}`, "explore", async (page) => {
    await page.locator(`[data-shape=${shape}]`).click();
    await page.getByTestId("object-name").filter({ hasText: new RegExp(shape, "i") }).waitFor();
    const start = performance.now();
    const secondsUntil = async (count) => {
      await page.getByTestId("map").filter({ hasText: /\d/ }).nth(count - 1).waitFor();
      return `${((performance.now() - start) / 1000).toFixed(1)} s`;
    };
    await page.getByRole("button", { name: "Train a detector" }).click();
    return { "planning to mAP": await secondsUntil(1), "all four planners' mAP": await secondsUntil(4) };
  });
}
