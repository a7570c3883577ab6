// Takes the README's screenshot, and the poster that the page shows before its code has loaded.
import { chromium } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { launchOptions, serveSite } from "../tests/browser/site.js";

const site = await serveSite();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1360, height: 1110 }, reducedMotion: "reduce" });
await page.goto(site.url);
await page.locator("[data-testid=verdict][data-class]").waitFor();
await page.locator("[data-shape=valve] canvas:not([width='1'])").waitFor();
await page.screenshot({ path: "docs/screenshot.png" });

// Without its backdrop the poster suits both themes.
const style = "body, .card, .stage { background: none; border: 0 } .object-name, .zoom { display: none } .stage { flex: none; width: 720px }";
await page.addStyleTag({ content: style });
await page.evaluate(() => dispatchEvent(new Event("resize")));
const png = await page.locator(".stage").screenshot({ omitBackground: true });
// The poster is inside the page, so it has to be small.
const webp = await page.evaluate(async (base64) => {
  const image = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return canvas.toDataURL("image/webp", 0.6).split(",")[1];
}, png.toString("base64"));
writeFileSync("www/poster.webp", webp, "base64");
await browser.close();
site.close();
