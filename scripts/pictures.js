// Takes the README's screenshot, and the poster that the page shows before its code has loaded.
import { chromium } from "@playwright/test";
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
await page.locator(".stage").screenshot({ path: "www/poster.png", omitBackground: true });
await browser.close();
site.close();
