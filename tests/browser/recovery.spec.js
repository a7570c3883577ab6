// Nothing lost and nothing hung: crashes, damaged downloads, a lost or missing WebGL context, and small devices.
import { closeSync, ftruncateSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { CHAIR, TABLE, boxesOff, expect, file, test } from "./fixtures.js";

const verdict = (page) => page.getByTestId("verdict");
const openTable = async (page) => {
  await page.getByTestId("open-file").setInputFiles(file("table.off", boxesOff(TABLE)));
  await expect(verdict(page)).toHaveAttribute("data-class", "table");
};

/** Each call that is named in the page's `crashes` list throws inside its worker, once for each time that it is named. */
const rigCrashes = (page) =>
  page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Object.assign(globalThis, { crashes: [] });
    Worker.prototype.postMessage = function (message, ...rest) {
      const call = Object.keys(message?.[0] ?? {})[0];
      const place = globalThis.crashes.indexOf(call);
      if (place >= 0) globalThis.crashes.splice(place, 1);
      post.call(this, place >= 0 ? null : message, ...rest);
    };
  });
const crash = (page, ...calls) => page.evaluate((calls) => globalThis.crashes.push(...calls), calls);
const allCrashed = (page) => expect.poll(() => page.evaluate(() => globalThis.crashes)).toEqual([]);

for (const [how, end] of [
  ["throws", () => setTimeout(() => { throw new Error("out of memory"); })],
  ["ends without a word", () => setTimeout(() => self.close())],
]) {
  test(`a worker that ${how} is replaced, with the object, model and views intact`, async ({ page }) => {
    await page.goto("./");
    await openTable(page);
    const views = await page.getByTestId("view").allTextContents();
    await expect.poll(() => page.workers().length).toBe(1);
    const [worker] = page.workers();
    await Promise.all([worker.waitForEvent("close"), worker.evaluate(end)]);
    await page.getByRole("button", { name: /^Remove the view/ }).last().click();
    await page.getByTestId("view").first().locator(".still").click();
    await expect(page.getByTestId("pipeline")).toContainText("Normals");
    await page.getByRole("link", { name: "Explore" }).click();
    await page.getByTestId("olive-skip").click();
    await expect(page.getByTestId("chosen-view")).toHaveCount(1);
    await page.getByRole("link", { name: "Recognise" }).click();
    await expect(page.getByTestId("view")).toHaveText(views.slice(0, -1));
    await expect(page.getByRole("alert")).toHaveCount(0);
    await expect.poll(() => page.workers().length).toBe(1);
  });
}

test("a call that crashes twice is reported and given up, and the rest works on", async ({ page }) => {
  await rigCrashes(page);
  await page.goto("./");
  await openTable(page);
  await crash(page, "RunOlive", "RunOlive", "RunOlive");
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(page.getByRole("alert")).toContainText("crashed the background worker twice");
  expect(await page.evaluate(() => globalThis.crashes.splice(0))).toEqual(["RunOlive"]);
  await page.getByText("Budget, weights and seed").click();
  await page.getByLabel("Views to keep, K").fill("2");
  await page.getByTestId("olive-skip").click();
  await expect(page.getByTestId("chosen-view")).toHaveCount(1);
  await expect(page.getByTestId("object-name")).toHaveText("table.off");
});

test("an object that crashes every new worker is left behind", async ({ page }) => {
  await rigCrashes(page);
  await page.goto("./");
  await openTable(page);
  await crash(page, "Open", "Open");
  await page.locator("[data-shape=sofa]").click();
  await expect(page.getByRole("alert")).toContainText("crashed");
  await page.locator("[data-shape=bed]").click();
  await expect(verdict(page)).toHaveAttribute("data-class", "bed");
});

test("a study gives the same numbers when its pool and its coordinator crash", async ({ page }, info) => {
  const folder = info.outputPath("set");
  for (let n = 0; n < 12; n++) {
    const boxes = (n % 3 ? TABLE : CHAIR).map((box) => box.map((value, axis) => value * (axis % 3 ? 1 : 1 + n / 9)));
    mkdirSync(`${folder}/class${n % 3}`, { recursive: true });
    writeFileSync(`${folder}/class${n % 3}/${n}.off`, boxesOff(boxes));
  }
  await rigCrashes(page);
  await page.goto("./#/studies");
  const schemes = page.locator("[data-experiment=schemes]");
  const run = async () => {
    await page.getByTestId("open-folder").setInputFiles(folder);
    await expect(schemes.getByText("Your run")).toBeVisible();
    const numbers = await schemes.locator("table").first().textContent();
    await page.getByRole("button", { name: "Back to the shipped results" }).click();
    await expect(page.getByTestId("job")).toBeHidden();
    return numbers;
  };
  const calm = await run();
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    let stages = 0;
    // In the last stage, so that there is most to repeat.
    Worker.prototype.postMessage = function (message, ...rest) {
      if (Object.keys(message?.[0] ?? {})[0] === "NextStage" && ++stages === 2) globalThis.crashes.push("Perform", "Accept");
      post.call(this, message, ...rest);
    };
  });
  await crash(page, "Finish");
  expect(await run()).toBe(calm);
  await allCrashed(page);
});

test("the detector's worker takes up its training after a crash", async ({ page }) => {
  await rigCrashes(page);
  await page.goto("./#/explore");
  await page.getByText("Budget, weights and seed").click();
  await page.getByLabel("Views to keep, K").fill("1");
  await crash(page, "Train");
  await page.getByRole("button", { name: "Train a detector" }).click();
  await expect(page.getByTestId("scenes").getByRole("img").first()).toBeVisible({ timeout: 60_000 });
  await allCrashed(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

for (const [what, path, address, done] of [
  ["the worker's code", "worker_bg", "explore?object=gear&step=1&v=1", (page) => expect(page.getByTestId("captures")).toHaveText("1")],
  ["the detector", "detector", "explore?gov=s1+s2&budget=1&step=1&v=1", (page) => expect(page.getByTestId("captures")).toHaveText("1")],
  ["a study's results", "olive-tless", "studies/olive", (page) => expect(page.getByTestId("answer")).toContainText("parts from")],
]) {
  test(`${what} can be downloaded again after arriving damaged`, async ({ page, site }) => {
    site.intercept = (asked, response) => asked.includes(path) && response.end("a captive portal");
    await page.goto(`./#/${address}`);
    await expect(page.getByRole("alert")).toContainText("damaged");
    await page.waitForLoadState("networkidle");
    site.intercept = undefined;
    await page.getByRole("button", { name: "Try again" }).click();
    await done(page);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

/** The box around what the stage shows of the object, as shares of the stage's sides. */
async function drawnBox(page) {
  const style = ".scene svg, .object-name, .zoom { visibility: hidden } .stage { background: #f0f !important } .scene { outline: none }";
  const png = await page.locator(".scene").screenshot({ style });
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    // Leaves out the card's round corners.
    const { data, width, height } = context.getImageData(12, 12, image.width - 24, image.height - 24);
    let box = [1, 1, 0, 0];
    for (let pixel = 0; pixel < width * height; pixel++) {
      const [x, y] = [(pixel % width) / width, Math.floor(pixel / width) / height];
      if (data[4 * pixel + 1] > 20) box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
    }
    return box;
  }, png.toString("base64"));
}

test("the rasteriser stands in, in the same place, while the WebGL context is lost", async ({ page }) => {
  await page.goto("./");
  await expect(verdict(page)).toHaveAttribute("data-class", "chair");
  const box = await drawnBox(page);
  expect(box[2] - box[0]).toBeGreaterThan(0.1);
  const inPlace = () => expect.poll(() => drawnBox(page)).toEqual(box.map((side) => expect.closeTo(side, 2)));
  const webgl = await page.evaluateHandle(() => document.querySelector(".scene canvas").getContext("webgl2").getExtension("WEBGL_lose_context"));
  await webgl.evaluate((webgl) => webgl.loseContext());
  await expect(page.locator(".scene .picture")).toBeVisible();
  await inPlace();
  await webgl.evaluate((webgl) => webgl.restoreContext());
  await expect(page.locator(".scene .picture")).toHaveCount(0);
  await inPlace();
});

test("without WebGL2 the stage draws and orbits all the same", async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  await page.goto("./");
  await expect(verdict(page)).toHaveAttribute("data-class", "chair");
  const width = async () => drawnBox(page).then(([left, , right]) => right - left);
  await expect.poll(width).toBeGreaterThan(0.1);
  const before = await width();
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(width).toBeGreaterThan(1.2 * before);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true });

  test("a large file opens only with consent", async ({ page }, info) => {
    const path = info.outputPath("scan.off");
    const handle = openSync(path, "w");
    ftruncateSync(handle, 60e6);
    closeSync(handle);
    await page.goto("./");
    await page.getByTestId("open-file").setInputFiles(path);
    await expect(page.getByRole("alert")).toContainText("scan.off (60 MB) may need more memory");
    await page.locator(".notice").getByRole("button", { name: "Cancel" }).click();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.getByTestId("open-file").setInputFiles(path);
    await page.getByRole("button", { name: "Open it anyway" }).click();
    // It is all zeros, so the reader's complaint shows that it was read.
    await expect(page.locator(".alert")).toContainText("scan.off");
  });

  test("a study starts two workers and a coordinator, however many cores there are", async ({ page }) => {
    await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 }));
    await page.goto("./#/studies/olive");
    await page.getByTestId("run-study").click();
    await expect(page.getByTestId("job")).toContainText("Planning");
    await expect.poll(() => page.workers().length).toBe(1 + 3);
  });
});
