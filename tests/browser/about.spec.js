import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";

test("the tour is offered, points at each part, and ends from the keyboard", async ({ page }) => {
  await page.goto("./");
  const [offer, tour] = [page.getByRole("button", { name: "Take the tour" }), page.getByRole("dialog", { name: "Tour" })];
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "chair");
  await expect(tour).toHaveCount(0);
  await offer.press("Enter");
  for (let stop = 1; stop <= 5; stop++) {
    await expect(tour).toContainText(`${stop} of 5`);
    await expect(page.locator("[data-toured]")).toBeInViewport();
    await page.keyboard.press("Enter");
  }
  await expect(tour).toHaveCount(0);
  await expect(offer).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(tour).toContainText("1 of 5");
  await page.keyboard.press("Escape");
  await expect(page.locator("[data-toured]")).toHaveCount(0);
});

test("Cite copies entries that agree with CITATION.cff", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("./");
  await page.getByRole("button", { name: "Cite" }).click();
  let copied = "";
  await expect(page.getByRole("dialog").getByRole("group")).toHaveCount(2);
  for (const entry of await page.getByRole("dialog").getByRole("group").all()) {
    await entry.getByRole("button", { name: "Copy" }).click();
    await expect(entry.getByRole("status")).toHaveText("Copied");
    copied += await page.evaluate(() => navigator.clipboard.readText());
  }
  const facts = [...readFileSync("CITATION.cff", "utf8").matchAll(/^[ -]*(?:title|collection-title|version|name|\w+-names|year|doi): "?(.*?)"?$/gm)];
  expect(facts).toHaveLength(9);
  for (const [, fact] of facts) expect(copied.replace(/[{}]/g, "")).toContain(fact);
});
