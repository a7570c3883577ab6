// Every page, with its folds and dialogs open, under axe-core in both themes, and on a narrow touch screen.
import axe from "axe-core";
import { readFileSync } from "node:fs";
import { TABLE, boxesOff, expect, file, saved, test } from "./fixtures.js";
import { BLOCKS, depthOf } from "./frames.js";

const settled = (page) => expect(page.getByTestId("verdict")).toHaveAttribute("data-class", /./);
const press = (page, name) => page.getByRole("button", { name }).first().click();

const LESSONS = [...readFileSync("www/lessons/index.md", "utf8").matchAll(/\]\((.+)\.md\)/g)].map(([, name]) => name);

/** A prediction hides the figure that answers it. */
async function openLesson(page, lesson) {
  await page.goto(`./#/learn/${lesson}`);
  await expect(page.locator(".predict").first()).toBeVisible();
  for (const form of await page.locator(".predict").all()) {
    await form.locator("input").first().check();
    await form.locator("button[value=answer]").click();
    await expect(page.locator(".learn")).toHaveAttribute("aria-busy", "false");
  }
}

/** Each brings a page to a state in which all its parts show. */
const SCENES = {
  async recognise(page) {
    await page.goto("./");
    await settled(page);
    await page.getByTestId("view").first().locator(".still").click();
    await expect(page.getByTestId("pipeline")).toBeVisible();
  },
  async "a capture with taught classes"(page) {
    await page.goto("./#/recognise?model=taught&v=1");
    await page.getByTestId("teach-files").setInputFiles(file("table.off", boxesOff(TABLE)));
    await page.getByTestId("open-file").setInputFiles(file("room.npy", depthOf(BLOCKS)));
    await expect(page.getByTestId("unit-doubt")).toBeVisible();
    await settled(page);
  },
  async explore(page) {
    await page.goto("./#/explore");
    await page.getByTestId("olive-skip").click();
    await expect(page.getByTestId("chosen-view")).toHaveCount(1);
  },
  async "the lessons' cover"(page) {
    await page.goto("./#/learn");
    await expect(page.locator("#learn h1")).toBeVisible();
  },
  async "the teacher's table"(page) {
    await page.goto("./#/learn");
    await page.locator("#identity summary").click();
    await page.getByLabel("Your name").fill("Ada");
    await press(page, "Use this name");
    const handIn = await saved(page.getByRole("button", { name: "Save my hand-in" }));
    await page.goto("./#/learn/teacher");
    await page.getByLabel("Choose files").setInputFiles([handIn, file("cut.json", "{")]);
    await expect(page.locator("#teacher tbody")).toHaveCount(2);
  },
  ...Object.fromEntries(LESSONS.map((lesson) => [`the lesson on ${lesson}`, (page) => openLesson(page, lesson)])),
  async "the fusion study"(page) {
    await page.goto("./#/studies/fusion");
    await expect(page.getByTestId("answer")).toContainText("objects");
  },
  async "the study of our model"(page) {
    await page.goto("./#/studies/recognition");
    await expect(page.locator(".drawing svg").first()).toBeVisible();
  },
  async "the OLIVE study"(page) {
    await page.goto("./#/studies/olive");
    await expect(page.locator(".drawing svg").first()).toBeVisible();
  },
};

const unfold = (page) => page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));

async function expectNoFindings(page, { include = "html", ...options } = {}) {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
  const findings = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(([include, options]) => globalThis.axe.run(include, { resultTypes: ["violations"], ...options }), [include, options]);
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    findings.push(...serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${colorScheme}, ${id}: ${html.slice(0, 140)} ${failureSummary}`)));
    // Only colours differ between the themes.
    options = { runOnly: ["color-contrast", "link-in-text-block"] };
  }
  expect.soft(findings).toEqual([]);
}

for (const [name, reach] of Object.entries(SCENES)) {
  test(`${name} has no serious finding, and fits 360 px`, async ({ page }) => {
    await reach(page);
    await unfold(page);
    await expectNoFindings(page);
    const unnamed = "main :is(canvas, svg):not([aria-label], [aria-hidden=true], [aria-hidden=true] *, [role=img] *, [aria-label]:is(button, [role=group], [role=application]) *, button *, :has(> title))";
    expect.soft(await page.locator(unnamed).evaluateAll((pictures) => pictures.map(({ outerHTML }) => outerHTML.slice(0, 140))), "pictures without words").toEqual([]);

    await page.setViewportSize({ width: 360, height: 740 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expectNoFindings(page, { runOnly: ["scrollable-region-focusable", "button-name", "link-name", "label"] });
  });
}

test("the dialogs and the tour have no serious finding", async ({ page }) => {
  await page.goto("./");
  await settled(page);
  for (const name of ["Cite", "Save for offline", "Take the tour"]) {
    await press(page, name);
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectNoFindings(page);
    await page.keyboard.press("Escape");
  }
  await press(page, "Share");
  for (const way of await page.locator(".ways button").all()) {
    await way.click();
    await expectNoFindings(page, { include: "dialog[open]" });
  }
});

test("the keyboard alone picks an object, takes a view and reads the likelihood map", async ({ page }) => {
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(80);
      await page.keyboard.press("Tab");
    }
  };
  await page.goto("./");
  await settled(page);
  await tabTo(page.locator("[data-shape=bed]"));
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "bed");
  const views = await page.getByTestId("view").count();
  await tabTo(page.locator(".camera[aria-pressed=false]").first());
  await page.keyboard.press("Space");
  await expect(page.getByTestId("view")).toHaveCount(views + 1);
  await tabTo(page.getByTestId("likelihood-map"));
  await page.keyboard.press("ArrowDown");
  await expect(page.getByTestId("likelihood-map").locator(".pointed")).toHaveCount(1);
  await expect(page.getByText(/^(?!bed).* at \d+°, 0\.\d{4}$/)).toBeVisible();
});

test.describe("on a 360 px touch screen", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("taps pick an object and take a view, and nothing moves by itself", async ({ page }) => {
    await page.goto("./");
    await page.locator("[data-shape=sofa]").tap();
    await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "sofa");
    const views = await page.getByTestId("view").count();
    await page.locator(".camera[aria-pressed=false] .body").last().tap({ force: true });
    await expect(page.getByTestId("view")).not.toHaveCount(views);
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  });
});
