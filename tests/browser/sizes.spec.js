// These hold for the build that `./run` makes, and not for the quick one of a plain `trunk build`.
import { statSync } from "node:fs";
import { expect, test } from "./fixtures.js";

test("the first verdict takes at most 3 MB from a host that compresses nothing", async ({ page, site }) => {
  await page.goto("./");
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "chair");
  await page.waitForLoadState("networkidle");
  await expect.poll(() => site.log.map((path) => path.replace(/\.\w+\.gzip$/, "")).sort()).toEqual(["", "app.js", "app_bg.wasm", "service-worker.js", "starter.js", "starter_bg.wasm", "template.html"]);
  expect(site.sent()).toBeLessThanOrEqual(3e6);
});

test("the single file is at most 25 MB", () => {
  expect(statSync("dist/vantage.html").size).toBeLessThanOrEqual(25e6);
});
