// Links, Back, reloads, project files and embeds.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { CHAIR, TABLE, boxesOff, drop, expect, file, saved, stepToTheEnd, test } from "./fixtures.js";

const MARKUP = `<img src=x onerror=alert(1)> & "50%" #1.off`;
const objectName = (page) => page.getByTestId("object-name");
const fragment = (page) => new URL(page.url()).hash;
const entries = (page) => page.evaluate(() => history.length);

async function open(page, name, boxes) {
  await page.getByTestId("open-file").setInputFiles(file(name, boxesOff(boxes)));
  await expect(objectName(page)).toHaveText(name);
}

/** Waits until the browser has the current object's file on its disk. */
const stored = (page, count = 1) => expect.poll(() => page.evaluate(async () => (await globalThis.storageServices.keys("files/")).length)).toBe(count);

async function keepTwoViews(page) {
  await page.getByText("Budget, weights and seed").click();
  await page.getByLabel("Seed").fill("3");
  await page.getByLabel("Views to keep, K").fill("2");
  await stepToTheEnd(page);
  return explored(page);
}

async function explored(page) {
  await expect(page.getByTestId("chosen-view")).toHaveCount(2);
  const [views, captures] = [page.getByTestId("chosen-view").allTextContents(), page.getByTestId("captures").textContent()];
  return { views: await views, captures: await captures, name: await objectName(page).textContent() };
}

async function share(page, way) {
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: way, exact: true }).click();
  return page.getByRole("dialog", { name: "Share" });
}

async function savedProject(page) {
  const dialog = await share(page, "Project file");
  const project = await saved(dialog.getByRole("button", { name: "Save project" }));
  await page.keyboard.press("Escape");
  return project;
}

test("a link to Explore gives a stranger the same object, steps and camera", async ({ page, stranger }) => {
  await page.goto("./#/explore");
  await page.locator("[data-shape=gear]").click();
  await expect(objectName(page)).toHaveText("Spur gear");
  await page.getByRole("group", { name: "Reshape the object" }).getByRole("slider").first().press("End");
  await expect(page).toHaveURL(/sliders=/);
  const ours = await keepTwoViews(page);
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect(page).toHaveURL(/#\/explore\?object=gear&sliders=[\d,.]+&seed=3&budget=2&step=\d+&camera=[-\d,]+,1.25&v=1$/);
  const link = await (await share(page, "Link")).locator("pre").textContent();
  expect(link).toBe(page.url());

  const theirs = await stranger(link);
  expect(await explored(theirs)).toEqual(ours);
  expect(theirs.url()).toBe(link);
  await expect(theirs.getByRole("alert")).toHaveCount(0);
});

test("what is chosen while the page starts is kept, beside the link's own settings", async ({ page }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/starter_bg*", (route) => held.then(() => route.continue()));
  await page.goto("./#/explore?object=gear&seed=3&step=2&v=1");
  await page.getByText("Budget, weights and seed").click();
  await expect(page.getByLabel("Seed")).toHaveValue("3");
  await page.getByLabel("Views to keep, K").fill("1");
  await page.getByRole("button", { name: "Compare planners" }).click();
  await page.getByRole("link", { name: "Recognise" }).click();
  await page.locator("[data-model=taught]").click();
  await expect(objectName(page)).toBeEmpty();
  release();
  await expect(objectName(page)).toHaveText("Spur gear");
  await expect(page).toHaveURL(/model=taught/);
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(page.locator(".planner .filled")).toHaveCount(4);
  await expect(page).toHaveURL(/object=gear&seed=3&budget=1&step=2&compare=plans/);
});

test("a link holds the open view, the followed class and the confusion matrix's cell", async ({ page, stranger }) => {
  await page.goto("./");
  await recognised(page);
  await page.getByTestId("view").first().locator(".still").click();
  await page.locator(".bar", { hasText: "sofa" }).click();
  await expect(page).toHaveURL(/open=\d+:30&follow=7/);
  const theirs = await stranger(page.url());
  await expect(theirs.getByTestId("pipeline")).toBeVisible();
  await expect(theirs.getByTestId("pose")).toHaveText(await page.getByTestId("pose").textContent());

  await page.getByRole("link", { name: "Studies" }).click();
  await page.getByTestId("confusion").getByRole("button", { name: "MAXS" }).click();
  await page.getByTestId("confusion").locator("[data-tile='8 3']").click();
  await expect(page).toHaveURL(/matrix-scheme=maxs&matrix-cell=8,3/);
  await theirs.goto(page.url());
  await expect(theirs.getByLabel("Cell of the matrix").locator("option:checked")).toContainText("table taken for desk");
  await expect(theirs.getByTestId("confused")).toHaveText(await page.getByTestId("confused").textContent());
});

test("Back undoes one action at a time, and a slider's drag is one", async ({ page }) => {
  await page.goto("./#/explore");
  await expect(objectName(page)).toHaveText("Chair");
  const start = await entries(page);
  await page.locator("[data-shape=table]").click();
  await expect(objectName(page)).toHaveText("Table");
  await page.getByTestId("olive-skip").click();
  await expect(page.getByTestId("chosen-view")).toHaveCount(1);

  const slider = page.getByLabel("Drawer pedestals");
  await slider.hover({ position: { x: 8, y: 12 } });
  const { x, y, width } = await slider.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width, y + 12, { steps: 25 });
  await page.mouse.up();
  await expect(page).toHaveURL(/sliders=[\d,]*100/);
  await page.getByRole("button", { name: "Zoom in" }).click();
  expect(await entries(page)).toBe(start + 3);

  await page.goBack();
  await expect(slider).toHaveValue("0");
  await expect(page.getByTestId("chosen-view")).toHaveCount(1);
  await page.goBack();
  await expect(page.getByTestId("captures")).toHaveText("0");
  await page.goBack();
  await expect(objectName(page)).toHaveText("Chair");
  for (let step = 0; step < 3; step++) await page.goForward();
  await expect(slider).toHaveValue("100");
  expect(await entries(page)).toBe(start + 3);
});

test("a damaged link shows what it can and names the rest, as text", async ({ page }) => {
  await page.goto("./#/explore?object=gear&budget=<b>many</b>&seed=4&v=1");
  await expect(page.getByRole("alert")).toContainText("could not be read, so defaults stand in and the numbers may differ: budget=<b>many</b>.");
  await expect(objectName(page)).toHaveText("Spur gear");
  expect(fragment(page)).toBe("#/explore?object=gear&seed=4&v=1");
  await page.goto("./#/explore?object=valve&see");
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(objectName(page)).toHaveText("Valve");
});

test("a link asks for a local file by name, and notices another of that name", async ({ page, stranger }) => {
  await page.goto("./#/explore");
  await open(page, MARKUP, TABLE);
  const ours = await keepTwoViews(page);
  await expect(await share(page, "Link")).toContainText(`It does not hold ${MARKUP}`);
  const link = await page.locator("dialog pre").textContent();

  const theirs = await stranger(link);
  await expect(theirs.getByRole("alert")).toContainText(`This link needs ${MARKUP}.`);
  await expect(theirs.locator("main img")).toHaveCount(0);
  expect(theirs.url()).toBe(link);
  await theirs.getByTestId("open-file").setInputFiles(file("renamed.off", boxesOff(TABLE)));
  expect(await explored(theirs)).toEqual(ours);
  await expect(theirs.getByRole("alert")).toHaveCount(0);

  const other = await stranger(link);
  await other.getByTestId("open-missing").setInputFiles(file(MARKUP, boxesOff(CHAIR)));
  await expect(other.getByRole("alert")).toContainText("is not the file that the link was made with");
  await expect(objectName(other)).toHaveText(MARKUP);
});

test("two tabs each keep their own file and settings through a reload", async ({ page, context }) => {
  await page.goto("./#/explore");
  await open(page, "part.off", TABLE);
  const first = await keepTwoViews(page);
  const second = await context.newPage();
  await second.goto("./#/explore");
  await second.getByRole("button", { name: "Forget it" }).click();
  await open(second, "part.off", CHAIR);
  const other = await keepTwoViews(second);
  expect(other).not.toEqual(first);
  await stored(page, 2);

  // What another page holds survives too.
  await page.getByRole("link", { name: "Studies" }).click();
  await Promise.all([page.reload(), second.reload()]);
  await page.getByRole("link", { name: "Explore" }).click();
  expect([await explored(page), await explored(second)]).toEqual([first, other]);
});

test("after a tab has died, its object is offered and not opened", async ({ page, context }) => {
  await page.goto("./#/explore");
  await open(page, "heavy.off", TABLE);
  const ours = await keepTwoViews(page);
  await stored(page);
  await expect(page).toHaveURL(/budget=2&step/);
  await expect.poll(() => page.evaluate(async () => new TextDecoder().decode(await globalThis.storageServices.load("project/latest")))).toContain(fragment(page));
  const link = page.url();
  const devTools = await context.newCDPSession(page);
  // It never answers.
  devTools.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");

  for (const [address, shown] of [[link, ""], ["./", "Chair"]]) {
    const tab = await context.newPage();
    await tab.goto(address);
    if (!shown) await tab.locator(".notice").waitFor().then(() => tab.reload());
    await expect(tab.locator(".notice")).toContainText("heavy.off");
    await expect(objectName(tab)).toHaveText(shown);
    await tab.getByRole("button", { name: "Reopen it" }).click();
    expect(await explored(tab)).toEqual(ours);
    await tab.close();
  }
});

test("a project file brings everything to another browser, and a bad one changes nothing", async ({ page, stranger, baseURL }) => {
  await page.goto("./#/studies/olive?seed=9&runs=2&v=1");
  await page.getByRole("link", { name: "Explore" }).click();
  await open(page, "table.off", TABLE);
  const ours = await keepTwoViews(page);
  const project = await savedProject(page);
  expect(project.name).toBe("table.vantage");

  const theirs = await stranger(`${baseURL}#/studies`);
  await drop(theirs.getByTestId("answer"), file("TABLE.VANTAGE", project.buffer));
  expect(await explored(theirs)).toEqual(ours);

  const text = project.buffer.toString();
  for (const [bad, cause] of [
    [text.slice(0, -9), "is cut short"],
    [text.replace("OFF\n", "OFF "), "table.off in it is not as it was saved"],
    [text.replace('"version":1', '"version":7'), "version 7"],
    ["<html>", "is not a Vantage project"],
  ]) {
    await theirs.getByTestId("open-file").setInputFiles(file("bad.vantage", bad));
    await expect(theirs.getByRole("alert")).toContainText(cause);
  }
  expect(await explored(theirs)).toEqual(ours);
  await theirs.evaluate(() => (location.hash = "#/studies/olive"));
  await expect(theirs).toHaveURL(/olive\?seed=9&runs=2&v=1$/);
});

test("a study's own run survives a reload, and its link offers to repeat it", async ({ page, stranger }, info) => {
  const folder = info.outputPath("set");
  for (let n = 0; n < 8; n++) {
    const boxes = (n % 2 ? TABLE : CHAIR).map((box) => box.map((value, axis) => value * (axis % 3 ? 1 : 1 + n / 9)));
    mkdirSync(`${folder}/class${n % 2}`, { recursive: true });
    writeFileSync(`${folder}/class${n % 2}/${n}.off`, boxesOff(boxes));
  }
  const yours = async (page) => {
    await expect(page.getByTestId("answer")).toContainText("Your run");
    return page.getByTestId("answer").locator(".prose").textContent();
  };
  await page.goto("./#/studies/fusion?seed=5&sigma=20&show=tilt&v=1");
  await expect(page.getByRole("button", { name: "Wrong height" })).toHaveAttribute("aria-pressed", "true");
  await page.getByTestId("open-folder").setInputFiles(folder);
  const ours = await yours(page);
  expect(ours).toContain("8 objects, leave-one-out, 4 runs, seed 5, σ = 20°");
  await stored(page);
  await page.reload();
  expect(await yours(page)).toBe(ours);

  const theirs = await stranger(page.url());
  await expect(theirs.locator(".notice")).toContainText("until you repeat it: open set on this page");
  await theirs.getByTestId("open-folder").setInputFiles(folder);
  expect(await yours(theirs)).toBe(ours);
  await expect(theirs.locator(".notice")).toHaveCount(0);
});

const everythingStored = (page) =>
  page.evaluate(async () => [await globalThis.storageServices.keys(""), await globalThis.storageServices.load("project/latest"), { ...localStorage }]);

test("an embed shows the chosen panels and controls, keeps the camera, and leaves saved work alone", async ({ page, context, site }) => {
  await page.goto("./#/explore");
  await open(page, "mine.off", TABLE);
  await stored(page);
  await page.locator("[data-shape=valve]").click();
  await expect(objectName(page)).toHaveText("Valve");
  await keepTwoViews(page);
  await page.getByRole("button", { name: "Zoom in" }).click();
  const camera = await page.locator(".scene .shadow path").getAttribute("d");
  const dialog = await share(page, "Embed");
  await dialog.getByLabel("Algorithm 1").uncheck();
  await expect(dialog.getByLabel("View sphere")).toBeDisabled();
  await dialog.getByLabel("Kept views").check();
  await dialog.getByLabel("Turn and zoom").uncheck();
  await dialog.getByLabel("Open a file").check();
  const markup = await dialog.locator("pre").textContent();
  const before = await everythingStored(page);

  site.intercept = (path, response) => path.endsWith("course.html") && response.setHeader("content-type", "text/html").end(markup);
  const host = await context.newPage();
  await host.goto("./course.html");
  const [frame, start] = [host.frameLocator("iframe"), await entries(host)];
  await expect(frame.getByTestId("chosen-view")).toHaveCount(2);
  await frame.locator(".scene").press("ArrowLeft");
  await expect(frame.locator(".scene .shadow path")).toHaveAttribute("d", camera);
  await expect(frame.locator(".card")).toHaveCount(2);
  for (const absent of [".masthead", ".gallery", ".tray", ".zoom", "h1"]) await expect(frame.locator(absent)).toBeHidden();
  await expect(frame.getByRole("link", { name: "Open in Vantage" })).toHaveAttribute("href", /^#\/explore\?object=valve(?!.*embed)/);
  await frame.getByTestId("olive-back").click();
  await expect(frame.getByTestId("chosen-view")).toHaveCount(1);
  await open(frame, "visitor.off", CHAIR);
  expect(await entries(host)).toBe(start);
  await host.goto("about:blank");
  expect(await everythingStored(page)).toEqual(before);
});

test("a page starts from a project that its document carries", async ({ page, stranger, baseURL, site }) => {
  await page.goto("./#/explore");
  await open(page, "carried.off", TABLE);
  const ours = await keepTwoViews(page);
  const project = (await savedProject(page)).buffer.toString().replaceAll("&v=1", "&embed=sphere,algorithm,kept,schemes&v=1");
  const carrier = `<script id="vantage-project" type="application/octet-stream">${btoa(project)}</script>`;
  const html = readFileSync("dist/index.html", "utf8").replace("</body>", `${carrier}</body>`);
  site.intercept = (path, response) => path.endsWith("supplement.html") && response.setHeader("content-type", "text/html").end(html);
  const theirs = await stranger(`${baseURL}supplement.html`);
  expect(await explored(theirs)).toEqual(ours);
  await expect(theirs.getByRole("navigation", { name: "Pages" }).getByRole("link")).toHaveText(["Explore", "Study: fusing views"]);
  await theirs.getByRole("link", { name: "Study: fusing views" }).click();
  await expect(theirs.locator("main .card")).toHaveText([/How much do more views help/]);
});

for (const [state, cause, refuse] of [
  ["full", "storage is full", async (page, baseURL) =>
    (await page.context().newCDPSession(page)).send("Storage.overrideQuotaForOrigin", { origin: new URL(baseURL).origin, quotaSize: 1 })],
  ["blocked", "blocking storage", (page) =>
    page.addInitScript(() => {
      for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
      }
    })],
]) {
  test(`${state} storage is reported once, and the work goes on`, async ({ page, baseURL }) => {
    await refuse(page, baseURL);
    await page.goto("./#/explore");
    await open(page, "table.off", TABLE);
    await expect(page.getByRole("alert")).toContainText(cause);
    await page.getByRole("button", { name: "Dismiss" }).click();
    await open(page, "chair.off", CHAIR);
    await keepTwoViews(page);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.reload();
    await expect(page.getByRole("alert").filter({ hasText: "This link needs chair.off" })).toBeVisible();
  });
}

/** Everything that Recognise has worked out, once it has settled. */
async function recognised(page) {
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class");
  const bars = await page.locator(".bar i").evaluateAll((bars) => bars.map((bar) => bar.style.width));
  return { bars, views: await page.getByTestId("view").allTextContents(), classes: await page.locator(".bar").allTextContents() };
}

test("Recognise keeps its views, free ones too, through a link, a reload and Back", async ({ page, stranger }) => {
  await page.goto("./");
  await open(page, "table.off", TABLE);
  const first = await recognised(page);
  await page.getByRole("button", { name: /^Remove the view/ }).first().click();
  await page.locator(".scene").press("ArrowLeft");
  await page.getByRole("button", { name: "Take this view" }).click();
  await page.locator("[data-scheme=hmm-dep]").click();
  await page.getByLabel("True odometry error").fill("12");
  await expect(page).toHaveURL(/seed=0&scheme=hmm-dep&odometry-noise=12&views=[\d:,]+,238:15&camera=238,15,1&v=1$/);
  const [ours, link] = [await recognised(page), page.url()];

  const theirs = await stranger(link);
  await expect(theirs.getByRole("alert")).toContainText("table.off");
  await theirs.getByTestId("open-file").setInputFiles(file("table.off", boxesOff(TABLE)));
  expect([await recognised(theirs), theirs.url()]).toEqual([ours, link]);

  await page.reload();
  expect([await recognised(page), page.url()]).toEqual([ours, link]);
  for (let step = 0; step < 4; step++) await page.goBack();
  await expect.poll(() => recognised(page)).toEqual(first);
  await page.goBack();
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "chair");
});

test("a link chooses the paper's model and keeps its views while the library loads", async ({ page }) => {
  const link = "#/recognise?object=desk&seed=0&model=paper&policy=random&scheme=hmm-dep&views=18:30,162:30&v=1";
  await page.goto(`./${link}`);
  expect((await recognised(page)).views).toEqual([expect.stringMatching(/dresser18°/), expect.stringMatching(/desk162°/)]);
  expect(fragment(page)).toBe(link);
});

test("taught classes come back after a reload, and travel in a project without joining someone else's", async ({ page, stranger, baseURL }) => {
  const teach = async (page, name, boxes) => {
    await page.getByTestId("own-classes").getByRole("textbox").last().fill(name);
    await page.getByTestId("teach-files").last().setInputFiles(file(`${name}.off`, boxesOff(boxes)));
    await expect(page.getByRole("button", { name: `Remove the class ${name}` })).toBeVisible();
    await expect(page.locator(".bar", { hasText: name })).toBeVisible();
    await expect(page).toHaveURL(/library=my-classes.vlib/);
  };
  await page.goto("./#/recognise?model=taught&views=0:30,90:30&v=1");
  await teach(page, "seat", CHAIR);
  await teach(page, "bench", TABLE);
  const ours = await recognised(page);
  const project = await savedProject(page);
  const [, content] = /my-classes.vlib:(\w+:\w+)/.exec(page.url());
  await expect.poll(() => page.evaluate(() => globalThis.storageServices.keys("files/"))).toEqual([`files/${content}`]);
  await page.reload();
  expect(await recognised(page)).toEqual(ours);
  await expect(page.locator("[data-model=taught]")).toHaveAttribute("aria-pressed", "true");

  const theirs = await stranger(`${baseURL}#/recognise?model=taught&v=1`);
  await teach(theirs, "plank", TABLE);
  await theirs.getByTestId("open-file").setInputFiles(project);
  await expect(theirs.locator(".judges [aria-pressed=true]")).toContainText("my-classes.vlib");
  expect(await recognised(theirs)).toEqual(ours);
  await theirs.locator("[data-model=taught]").click();
  await expect(theirs.locator(".bar")).toHaveText([/plank/]);
});

test("the dialog offers every card of every page, and one embeds on its own", async ({ page }) => {
  for (const address of ["recognise?model=taught&v=1", "explore", "studies/fusion", "studies/olive", "studies/recognition"]) {
    await page.goto(`./#/${address}`);
    const dialog = await share(page, "Embed");
    const panels = await dialog.getByRole("group", { name: "Panels" }).getByRole("checkbox").count();
    await expect(page.locator("main .card")).toHaveCount(panels);
    await page.keyboard.press("Escape");
  }
  await page.goto("./#/recognise?object=sofa&embed=verdict&controls=none&v=1");
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "sofa");
  await expect(page.locator(".card")).toHaveCount(1);
  await expect(page.getByRole("group", { name: "Model" })).toBeHidden();
});
