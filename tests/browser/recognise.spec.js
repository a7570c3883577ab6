import { readFileSync, writeFileSync } from "node:fs";
import { CHAIR, TABLE, boxesOff, drop, expect, file, test, vantage } from "./fixtures.js";

const verdict = (page) => page.getByTestId("verdict");
const bars = (page) => page.locator(".bar i").evaluateAll((bars) => bars.map((bar) => parseFloat(bar.style.width)));

async function start(page) {
  await page.goto("./");
  await expect(verdict(page)).toHaveAttribute("data-class", "chair");
}

test("a picture and a sentence show before any wasm", async ({ page }) => {
  await page.route("**/*.wasm*", () => {});
  await page.goto("./", { waitUntil: "commit" });
  await expect(page.getByText("A depth camera circles it")).toBeVisible();
  await expect(page.getByRole("img", { name: /ring of depth cameras/ })).toHaveJSProperty("naturalWidth", 720);
});

test("the paper's library loads when asked for, with progress and a retry, and then shows alongside", async ({ page }) => {
  let refuse;
  await page.route("**/*.vlib*", (route) => (refuse = () => route.abort()), { times: 1 });
  await start(page);
  expect(refuse).toBeUndefined();
  await page.getByRole("button", { name: /Paper's model/ }).click();
  await expect(page.getByRole("progressbar", { name: /Loading the view library/ })).toBeVisible();
  await expect.poll(() => refuse).toBeDefined();
  await refuse();
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await page.getByRole("button", { name: "Load the view library" }).click();
  await expect(verdict(page)).toHaveAttribute("data-class", "chair");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByTestId("confidence")).toHaveCount(0);

  await page.getByTestId("view").first().locator(".still").click();
  const pipeline = page.getByTestId("pipeline");
  await expect(pipeline.locator("figcaption b")).toHaveText(["Depth", "Filtered depth", "Normals", "Wavelet pyramid", "Descriptor"]);
  await expect(pipeline.locator(".neighbours li").first()).toContainText(/chair at \d+°chair_\d+distance \d/);

  await page.getByRole("button", { name: "Learned model" }).click();
  await expect(page.getByTestId("alongside")).toHaveText(/Paper's model.*chair/);
  await expect(page.getByTestId("confidence")).toHaveText(/9\d% sure/);
});

test("a part is none of the classes, and the nearest ones still show", async ({ page }) => {
  await start(page);
  await page.locator("[data-shape=gear]").click();
  await expect(verdict(page)).toHaveAttribute("data-class", "unknown");
  await expect(page.getByTestId("confidence")).toHaveCount(0);
  expect(Math.max(...(await bars(page)))).toBe(100);
});

test("the next view goes where the gain is shown to be highest, and a free view to where the person looks", async ({ page }) => {
  await start(page);
  const best = (await page.locator(".camera.suggested").getAttribute("aria-label")).match(/\d+°/)[0];
  await page.getByTestId("next-view").click();
  await expect(page.getByTestId("view").last().locator(".angle")).toHaveText(best);
  await page.getByRole("button", { name: "Take this view" }).click();
  await expect(page.getByTestId("view").last()).toContainText(/chair228°, 15° up/);
  await expect(page.getByTestId("view")).toHaveCount(5);
});

test("a file gets the command line's views and scores for the same seed", async ({ page }, info) => {
  const path = info.outputPath("table.off");
  writeFileSync(path, boxesOff(TABLE));
  await start(page);
  await page.getByText("More settings").click();
  await page.getByLabel("Seed").fill("7");
  await page.getByLabel("True odometry error").fill("8");
  await page.getByTestId("open-file").setInputFiles(path);
  await expect(verdict(page)).toHaveAttribute("data-class", "table");

  const native = vantage("classify", path, "--seed", "7", "--odometry-noise", "8");
  await expect(page.getByTestId("view").locator(".angle")).toHaveText(native.views.map(({ azimuth }) => `${azimuth}°`));
  const expected = Object.values(native.probabilities).map((share) => 100 * share);
  expect(await bars(page)).toEqual(expected.map((width) => Number(width.toFixed(1))));
});

test("a dropped file opens, a bad one leaves it in place, and names stay text", async ({ page }) => {
  await start(page);
  await drop(page.locator(".stage"), file("<b>mine<b>.OFF", boxesOff(TABLE)));
  await expect(verdict(page)).toHaveAttribute("data-class", "table");

  for (const [name, text, cause] of [
    ["cut.off", boxesOff(CHAIR).slice(0, 200), /cut\.off.*(ends|line)/],
    ["part.step", "ISO-10303-21;", /CAD model.*export it as STL/],
  ]) {
    await page.getByTestId("open-file").setInputFiles(file(name, text));
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page.getByTestId("object-name")).toHaveText("<b>mine<b>.OFF");
  }
  const views = await page.getByTestId("view").count();
  await page.getByTestId("next-view").click();
  await expect(page.getByTestId("view")).toHaveCount(views + 1);
});

test("the newest file wins, and its up axis is found and can be overridden", async ({ page }) => {
  const lyingDown = CHAIR.map(([x0, y0, z0, x1, y1, z1]) => [x0, z0, -y0, x1, z1, -y1]);
  await page.goto("./");
  await page.getByTestId("open-file").setInputFiles(file("slow.off", boxesOff(Array(4000).fill(TABLE).flat())));
  await page.getByTestId("open-file").setInputFiles(file("chair.off", boxesOff(lyingDown)));
  await expect(page.getByTestId("object-name")).toHaveText("chair.off");
  await expect(verdict(page)).toHaveAttribute("data-class", "chair");
  const [before, axis] = [await bars(page), (name) => page.getByRole("group", { name: "Up axis" }).getByRole("button", { name, exact: true })];
  await expect(axis("Y")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByTestId("up-source")).toContainText("Found");
  await axis("X").click();
  await expect.poll(() => bars(page)).not.toEqual(before);
});

test("views come and go, and every picture follows", async ({ page }) => {
  await start(page);
  const nodes = page.getByTestId("trellis").locator("circle");
  await expect(nodes).toHaveCount(3 * 20);
  await expect(page.getByTestId("likelihood-map").locator("i")).toHaveCount(200);
  await page.getByTestId("likelihood-map").locator("i").nth(25).hover();
  await expect(page.getByText(/^bed at 90°, 0\.\d{4}$/)).toBeVisible();
  await expect(page.locator("[data-scheme]")).toHaveText(Array(6).fill(/chair/));

  await page.getByRole("button", { name: /^Remove the view/ }).first().click();
  await expect(nodes).toHaveCount(2 * 20);
  await page.getByRole("button", { name: "Camera at 216°" }).locator(".body").click();
  await expect(page.getByTestId("view").last()).toContainText("216°");

  const before = await page.getByTestId("pose").textContent();
  await page.getByLabel("σ, error allowed for").fill("80");
  await expect(page.getByTestId("pose")).not.toHaveText(before);

  await page.getByTestId("view").first().locator(".still").click();
  await expect(page.getByTestId("pipeline").locator("figcaption b")).toHaveText(["Depth", "Normals", "Bends"]);

  await page.getByRole("button", { name: "Clear" }).click();
  await expect(verdict(page)).not.toHaveAttribute("data-class");
  await page.getByRole("button", { name: "Play" }).click();
  await expect.poll(() => page.getByTestId("view").count()).toBeGreaterThan(2);
});

test("a slider turns the table into a desk", async ({ page }) => {
  await start(page);
  await page.locator("[data-shape=table]").click();
  await expect(verdict(page)).toHaveAttribute("data-class", "table");
  await page.getByLabel("Drawer pedestals").fill("100");
  await expect(verdict(page)).toHaveAttribute("data-class", "desk");
});

test("a second view corrects the first", async ({ page }) => {
  await start(page);
  await page.getByRole("button", { name: /second view correct/ }).click();
  await expect(verdict(page)).toHaveAttribute("data-class", "desk");
  await expect(page.getByTestId("view")).toHaveText([/dresser/, /desk/]);
});

test("the stage draws the object, orbits and zooms, and the theme is kept", async ({ page }) => {
  await start(page);
  await page.addStyleTag({ content: ".scene svg { display: none } .scene { outline: none }" });
  const pictures = new Set();
  const changes = async () => {
    await expect.poll(async () => pictures.has((await page.locator(".scene").screenshot()).toString("base64"))).toBe(false);
    pictures.add((await page.locator(".scene").screenshot()).toString("base64"));
  };
  await changes();
  await page.locator(".scene").dragTo(page.locator(".scene"), { targetPosition: { x: 200, y: 200 } });
  await changes();
  await page.mouse.wheel(0, -100);
  await changes();

  await page.getByRole("button", { name: /light and dark/ }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a ModelNet10 test mesh, as distributed, is recognised and then explored", async ({ page }) => {
  test.skip(!process.env.VANTAGE_DATA, "needs the data sets in VANTAGE_DATA");
  await page.goto("./");
  const text = readFileSync(`${process.env.VANTAGE_DATA}/modelnet10-originals/toilet/test/toilet_0346.off`);
  await page.getByTestId("open-file").setInputFiles(file("mystery.off", text));
  await expect(verdict(page)).toHaveAttribute("data-class", "toilet");
  await page.getByRole("link", { name: "Explore" }).click();
  await page.getByTestId("olive-skip").click();
  await expect(page.getByTestId("object-name")).toHaveText("mystery.off");
  await expect(page.getByTestId("chosen-view")).toHaveCount(1);
});
