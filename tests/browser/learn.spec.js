import { readFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { drop, expect, file, saved, test } from "./fixtures.js";

const LESSONS = [...readFileSync("www/lessons/index.md", "utf8").matchAll(/\]\((.+)\.md\)/g)].map((match) => match[1]);

const block = (page, id) => page.locator(`[id="${id}"]`);
const idle = (page) => expect(page.locator(".learn")).toHaveAttribute("aria-busy", "false");
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

async function giveName(page, name) {
  if (!(await page.getByLabel("Your name").isVisible())) await page.locator("#identity summary").click();
  await page.getByLabel("Your name").fill(name);
  await press(page, "Use this name");
  await idle(page);
}

async function open(page, address) {
  await page.goto(`#/learn${address}`);
  await expect(page.locator("#learn h1")).toBeVisible();
  await idle(page);
}

const savedText = async (page, name) => String((await saved(page.getByRole("button", { name, exact: true }))).buffer);

async function runCode(exercise, code) {
  await exercise.getByRole("textbox").fill(code);
  await press(exercise, "Run and score");
  await idle(exercise.page());
  await expect(exercise.getByRole("status")).not.toContainText("Running");
  return exercise.getByRole("status").innerText();
}

/**
 * In the page, where a click costs no round trip: makes each prediction, and answers each exercise wrongly, takes a hint,
 * and then answers as the worked solution says. Returns what each answer was told.
 */
async function finishLesson() {
  const settled = async (form) => {
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (document.querySelector(".learn").ariaBusy === "true" || form.textContent.includes("Running…"));
  };
  const click = (form, verb) => {
    form.querySelector(`button[value=${verb}]`).click();
    return settled(form);
  };
  for (const form of document.querySelectorAll(".predict")) {
    form.querySelector("input").click();
    await click(form, "answer");
  }
  const told = [];
  for (const form of document.querySelectorAll(".exercise")) {
    const check = async () => {
      await click(form, "answer");
      told.push(form.querySelector("[role=status] b").textContent);
    };
    await click(form, "hint");
    told.push(form.querySelector(".hints strong").textContent);
    form.querySelector(".solution").open = true;
    await click(form, "solution");
    const [answer, options] = [form.querySelector("[data-answer]")?.textContent, [...form.querySelectorAll(".options label")]];
    const typed = form.querySelector(".entry input");
    if (typed) typed.value = "98765";
    options.find((option) => option.textContent !== answer)?.click();
    await check();
    if (typed) typed.value = ` ${answer.replace(".", ",")} `;
    else if (options.length) options.find((option) => option.textContent === answer).click();
    else await click(form, "example");
    await check();
  }
  return told;
}

test("every lesson can be finished, with wrong answers and then right ones, on a phone and 2 MB", async ({ page }) => {
  const responses = [];
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("#/recognise");
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", /./);
  page.context().on("response", (response) => response.url().startsWith("http") && responses.push(response));
  await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Learn" }).click();
  await page.getByRole("link", { name: "Depth and normals" }).click();

  for (const lesson of LESSONS) {
    await expect(page.locator(`.predict[id^="${lesson}/"]`).first()).toBeVisible();
    await expect(page.locator(".veiled").first()).toBeVisible();
    const count = await page.locator(".exercise").count();
    expect(await page.evaluate(finishLesson), lesson).toEqual(Array(count).fill(["Hint.", "Not yet.", "Right."]).flat());
    await expect(page.locator(".veiled")).toHaveCount(0);
    await expect(page.locator("#ending")).toContainText(`${count} of ${count} solved`);
    const overflowing = (all) => all.filter((element) => element.scrollWidth > element.clientWidth + 2).map((element) => element.textContent.slice(0, 60));
    expect.soft(await page.locator("html, #learn form, .display math").evaluateAll(overflowing)).toEqual([]);
    await page.locator("#ending a").click();
  }
  await savedText(page, "Save exercise.py");

  const bytes = responses.reduce((sum, response) => sum + Number(response.headers()["content-length"]), 0);
  console.log(`All lessons downloaded ${bytes} bytes in ${responses.length} files.`);
  expect(responses.some((response) => response.url().includes("modelnet10-lessons"))).toBe(true);
  expect(bytes).toBeLessThan(2_000_000);

  await page.reload();
  await expect(page.locator(".syllabus .standing")).toHaveText(Array(LESSONS.length).fill(/^(\d) of \1 solved/));
});

test("on a phone a figure follows taps and keys, and its equation follows", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "/canberra");
  await block(page, "canberra/small").getByLabel("0.5 and 0.9").check();
  await press(page, "Commit to it");
  await expect(block(page, "canberra/small")).toContainText("Not what you predicted");

  const figure = block(page, "canberra/term");
  await figure.getByRole("slider", { name: "b" }).press("End");
  await expect(figure.locator("math").last()).toContainText("0.333");
  await expect(figure.getByRole("slider", { name: "b" })).toBeFocused();
  await figure.locator("[data-pad]").click({ position: { x: 5, y: 50 } });
  await expect(figure.locator("math").last()).toContainText("1.000");
});

test("a student's code reaches nothing, is stopped, and waits to be asked", async ({ context }) => {
  // The usual page fails on any attempt at an outside request. Here a server counts those that arrive.
  const page = await context.newPage();
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).on("upgrade", (_, socket) => ++requests && socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  await open(page, "/views");
  const exercise = block(page, "views/fuse");

  const prying = `
    const tries = {
      request() { const request = new XMLHttpRequest(); request.open("GET", "http://${host}/", false); request.send(); },
      script: () => importScripts("http://${host}/"),
      database: () => indexedDB.open("any"),
      cache: () => caches.keys(),
      storage: () => localStorage.length,
      page: () => document.cookie,
    };
    const allowed = Object.keys(tries).filter((name) => { try { tries[name](); return true; } catch { return false; } });
    fetch("http://${host}/").catch(() => {});
    import("http://${host}/").catch(() => {});
    try { new WebSocket("ws://${host}/"); } catch {}
    for (const start = Date.now(); Date.now() - start < 200; );
    throw "<b>origin " + origin + ", allowed [" + allowed + "]</b>";`;
  expect(await runCode(exercise, prying)).toContain("<b>origin null, allowed []</b>");
  expect(await runCode(exercise, "function fuse() { return 3; }")).toContain("a list of 10 scores");
  expect(await runCode(exercise, "function fuse( {")).toContain("SyntaxError");

  const started = page.waitForEvent("worker");
  const stopped = started.then((worker) => worker.waitForEvent("close"));
  expect(await runCode(exercise, "function fuse() { for (;;); }")).toContain("endless loop");
  await stopped;
  await expect(page.locator("iframe")).toHaveCount(0);

  let frames = 0;
  page.on("frameattached", () => frames++);
  await page.reload();
  await expect(exercise.getByRole("textbox")).toHaveValue("function fuse() { for (;;); }");
  await idle(page);
  expect([frames, requests]).toEqual([0, 0]);
  server.close();
});

test("a class hands in, and the teacher's table marks it again and keeps names as text", async ({ page }, testInfo) => {
  const [className, name] = ['Year 2 & "<i>co</i>"', '=HYPERLINK("x") <img src=x onerror=alert(1)>'];
  await open(page, "/teacher");
  await expect(page.getByText("practice, not a secure exam")).toBeVisible();
  await page.getByLabel("Class", { exact: true }).fill(className);
  await expect(page.locator(".invitation")).toContainText("#/learn?class=Year%202%20%26");
  await page.goto(await page.locator(".invitation").innerText());
  await expect(page.getByRole("heading", { name: `Welcome to ${className}` })).toBeVisible();
  await giveName(page, name);

  await page.getByRole("link", { name: "Canberra and nearest neighbours" }).click();
  const share = block(page, "canberra/share");
  const inverses = (await share.innerText()).match(/of (\d+), (\d+) and (\d+)/).slice(1).map((distance) => 1 / distance);
  await share.getByRole("textbox").fill(`${((100 * inverses[0]) / inverses.reduce((a, b) => a + b)).toFixed(1).replace(".", ",")} %`);
  await share.getByRole("textbox").press("Enter");
  await expect(share).toContainText("✓ Solved");
  await page.locator("#ending a").click();
  const product = "function fuse(views) { return views[0].p.map((_, c) => views.reduce((score, { p }) => score * Math.max(...p[c]), 1)); }";
  // The same rule in JavaScript and in the engine gives the same recall.
  expect(await runCode(block(page, "views/fuse"), product)).toMatch(/Yours\s+([\d.]+%)\s+HMM-indep\s+\1/);
  const handIn = await savedText(page, "Save my hand-in");

  const cheat = { ...JSON.parse(handIn), name: "Zed", work: { "views/fuse": { answer: "function fuse() { return Array(10).fill(0); }", right: true } } };
  const folder = testInfo.outputPath("class");
  mkdirSync(folder);
  for (const [path, text] of Object.entries({ "a.json": handIn, "zed.json": JSON.stringify(cheat), "cut.json": handIn.slice(0, 99) })) writeFileSync(`${folder}/${path}`, text);
  await page.goto("#/learn/teacher");
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  const rows = page.locator("#teacher tbody");
  await expect(rows).toHaveText([/views\/fuse has not been run/, /Zed/, /class\/cut.json.*damaged/]);
  await expect(rows.first().locator("td")).toContainText([name, className, "1"]);

  await page.getByRole("button", { name: "Run the students' code" }).click();
  await expect(rows.nth(1)).toContainText("calls views/fuse right, and it is not");
  await expect(rows.first().locator("td").nth(2)).toHaveText("2");
  expect(await savedText(page, "Save as CSV")).toContain(`\n"'${name.replaceAll('"', '""')}",`);
  await expect(page.locator("#learn :is(img, i)")).toHaveCount(0);

  await drop(page.locator(".landing"), file("one.json", handIn), file("two.json", handIn));
  await expect(rows).toHaveText([/Duplicate: two.json/, /Duplicate: one.json/]);

  await open(page, "?class=");
  await page.locator("#identity summary").click();
  await page.getByLabel("Go on from a hand-in").setInputFiles(file("notes.json", "{}"));
  await expect(page.getByRole("alert")).toContainText("notes.json: it is damaged");
});
