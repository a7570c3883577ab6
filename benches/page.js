// Everything that a person waits for, in the page and on the command line, as the tables of docs/speed.md.
// Naming parts runs only those: `node benches/page.js meshes frames`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { BLOCKS, cameraOf, depthOf } from "../tests/browser/frames.js";
import { knotOff, median } from "./support/browser.js";
import { usageOf } from "./support/native.js";
import { SAVED, VERDICT, changes, openTab, shows } from "./support/tab.js";

const SLOW_LINK = { offline: false, latency: 40, downloadThroughput: 20e6 / 8, uploadThroughput: 5e6 / 8 };
const LONGEST_TASK = 50;

const folder = mkdtempSync(join(tmpdir(), "vantage-"));
const count = (number) => number.toLocaleString("en");
const duration = (milliseconds) => (milliseconds < 1000 ? `${milliseconds.toFixed(0)} ms` : `${(milliseconds / 1000).toFixed(1)} s`);
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
const judged = (text, isMet) => (isMet ? text : `**${text}, missed**`);
const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function written(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
  return join(folder, path);
}

/** A folder of so many knots of 2,000 triangles, each stretched in its own way, in four classes. */
function collection(size) {
  const meshes = Array.from({ length: size }, (_, mesh) => written(`${size}/class${mesh % 4}/${mesh}.off`, knotOff(2000, 1 + (mesh % 4) + mesh / size)));
  return { path: join(folder, String(size)), meshes };
}

/** Prints a row of the first table. `command` is what does the same on the command line. */
async function row(action, input, { milliseconds, task, taskWithWaits }, ...command) {
  const native = command.length ? duration((await usageOf(...command)).milliseconds) : "";
  print(action, input, duration(milliseconds), judged(duration(task), task <= LONGEST_TASK), duration(taskWithWaits), native);
}

/** The median time of several tries, with the longest task of them all. */
const repeated = (tab, act, goal) =>
  tab.trace(async () => {
    const times = [];
    while (times.length < 7) {
      await tab.page.waitForTimeout(100);
      times.push(await tab.time(act, goal));
    }
    return median(times);
  });

async function inTab(work, options) {
  const tab = await openTab(options);
  await tab.load();
  return work(tab).finally(tab.close);
}

const opening = (tab, path, ...others) => [tab.give("open-file", [path, ...others]), shows("[data-testid=object-name]", basename(path)), VERDICT];
const going = (tab, page) => tab.click(".masthead nav a", page);
const PLANNED = shows("[data-testid=olive-step]:enabled");

async function startUp() {
  const tab = await openTab();
  await tab.session.send("Network.enable");
  await tab.session.send("Network.emulateNetworkConditions", SLOW_LINK);
  const cold = await tab.trace(tab.load);
  await row("Start-up, to the verdict", `first visit, ${megabytes(tab.site.sent())} at 20 Mbit/s`, cold);
  await row("Start-up, to the verdict", "second visit", await tab.trace(tab.load), "classify", "builtin:chair");
  await tab.close();
}

async function meshes() {
  for (const triangles of [10_000, 1_000_000]) {
    const [path, input] = [written(`${triangles}/class/knot.off`, knotOff(triangles)), `${count(triangles)} triangles`];
    await inTab(async (tab) => {
      // The readers load while the person is in the file dialog.
      const hasTime = triangles > 10_000;
      if (hasTime) await tab.click("[data-testid=open-file]")().then(() => tab.page.waitForTimeout(2000));
      await row("The first file, to the verdict", `500 triangles, ${hasTime ? "chosen in 2 s" : "given at once"}`, await tab.measure(...opening(tab, written("first.off", knotOff(500)))));
      await row("A file, to the verdict", input, await tab.measure(...opening(tab, path)), "classify", path);
      await row("One more view", input, await repeated(tab, tab.click(".camera[aria-pressed=false]"), changes("[data-testid=verdict] span")));
      await tab.time(tab.click("[data-model=taught]"), shows("[data-testid=own-classes]"));
      await row("Teaching a class", input, await tab.measure(tab.give("teach-files", path), VERDICT), "library", "teach", dirname(dirname(path)), "-o", join(folder, "taught.vlib"));
      await row("OLIVE's plan, K = 5", input, await tab.measure(going(tab, "Explore"), PLANNED), "explore", path);
      await tab.time(tab.click("[data-testid=olive-step]"), changes("[data-testid=captures]"));
      await row("An OLIVE step, with its pictures", input, await repeated(tab, tab.click("[data-testid=olive-step]"), changes(".histogram")));
      await tab.time(tab.click(".share-button"), shows(".ways"));
      await tab.time(tab.click(".ways button", "Supplement"), shows(".closing"));
      await row("Exporting a supplement", input, await tab.measure(tab.click(".closing .primary"), SAVED));
    });
  }
}

async function exploring() {
  for (const triangles of [10_000, 100_000]) {
    const [path, input] = [written("knot.off", knotOff(triangles)), `${count(triangles)} triangles`];
    await inTab(async (tab) => {
      await tab.time(...opening(tab, path));
      await tab.time(going(tab, "Explore"), PLANNED);
      await row("Revealing the sphere", input, await tab.measure(tab.click(".reveal button"), shows("[data-testid=reveal]")));
      await row("Four planners and their detectors", input, await tab.measure(tab.click("button", "Train a detector"), shows("[data-testid=map]", "\\d", 4)));
      await row("Exporting the scenes as COCO", input, await tab.measure(tab.click("button", "Export as COCO"), SAVED));
      const plan = ["plan", path, "--distance", "0.02", "--unit", "mm", "--frames", join(folder, "plan.zip")];
      await row("Exporting a robot's poses and frames", input, await tab.measure(tab.click("button", "Export poses and frames"), SAVED), ...plan);
    });
  }
}

const frames = () =>
  inTab(async (tab) => {
    await tab.time(...opening(tab, written("first.off", knotOff(500))));
    for (const width of [320, 1280]) {
      const files = [written(`frame${width}/${width}.npy`, depthOf(BLOCKS, width)), written(`frame${width}/camera.json`, cameraOf(width))];
      await row("Segmenting a frame, to the verdict", `${width}×${0.75 * width}`, await tab.measure(...opening(tab, ...files)), "classify", dirname(files[0]));
    }
  });

const reading = () =>
  inTab(async (tab) => {
    await row("Loading the paper's model", "the shipped library", await tab.measure(tab.click("[data-model=paper]"), shows("[data-testid=alongside]"), VERDICT), "classify", "builtin:chair", "--model", "wavelet");
    await row("Opening Studies", "the fusion study", await tab.measure(going(tab, "Studies"), shows(".drawing svg", "", 8)));
    await row("Exporting a figure", "PNG, 2,688 pixels wide", await tab.measure(tab.click(".export", "PNG"), SAVED));
    await row("Opening Studies", "the OLIVE study", await tab.measure(tab.click(".tabs a", "Choosing"), shows("[data-name=olive-figure-2] svg")));
    await row("Opening Learn", "", await tab.measure(going(tab, "Learn"), shows("#learn h1")));
    await row("Opening a lesson", "on fusing views", await tab.measure(tab.click("#learn a[href*='learn/views']"), shows(".exercise")));
    await row("Scoring a student's code", "on fusing views", await tab.measure(tab.click("[id='views/fuse'] [value=answer]"), shows("[id='views/fuse'] .ranking li")));
  });

const idling = () =>
  inTab(async (tab) => {
    let frames = 0;
    for (const [page, goal] of [["Explore", PLANNED], ["Studies", shows(".drawing svg", "", 8)], ["Learn", shows("#learn h1")], ["Recognise", VERDICT]]) {
      await tab.page.emulateMedia({ reducedMotion: "no-preference" });
      await tab.time(going(tab, page), goal);
      await tab.page.waitForTimeout(1500);
      frames += (await tab.trace(() => tab.page.waitForTimeout(1000))).frames;
    }
    print("Frames drawn in an idle second on each page", "0", judged(frames, frames === 0), "");
  });

async function workers() {
  const [{ path }, inPage, native] = [collection(500), [], []];
  for (const cores of [1, 2]) {
    const study = async (tab) => {
      await tab.time(going(tab, "Studies"), shows(".drawing svg", "", 8));
      return tab.time(tab.give("open-folder", path), shows("[data-testid=answer]", "Your run"));
    };
    inPage.push(await inTab(study, { cores }));
    process.env.RAYON_NUM_THREADS = cores;
    native.push((await usageOf("study", "fusion", path)).milliseconds);
  }
  delete process.env.RAYON_NUM_THREADS;
  const gain = ([one, two]) => judged(`${duration(one)} to ${duration(two)}, ${(one / two).toFixed(2)}×`, one >= 1.8 * two);
  print("A study of 500 meshes, from one worker to two", "1.8×", gain(inPage), gain(native));
}

async function libraries() {
  const inCpuTime = (...command) => usageOf(...command).then((usage) => ({ ...usage, milliseconds: 1000 * usage.cpu }));
  const runs = [];
  for (const size of [50, 500]) {
    const library = join(folder, `${size}.vlib`);
    const building = await inCpuTime("library", "build", collection(size).path, "-o", library);
    const using = await inCpuTime("classify", "builtin:chair", "--library", library);
    const page = await inTab(async (tab) => ({
      milliseconds: await tab.time(tab.give("open-library", library), shows("[data-testid=alongside]"), VERDICT),
      megabytes: (await tab.memory()).workers / 1e6,
    }));
    runs.push({ building, using, page });
  }
  const growth = (work, field, format) => {
    const [small, large] = runs.map((run) => run[work][field]);
    return judged(`${format(small)} to ${format(large)}, ${(large / small).toFixed(1)}×`, large <= 10 * small);
  };
  for (const [name, field, format] of [["time", "milliseconds", duration], ["memory", "megabytes", (size) => `${size.toFixed(0)} MB`]]) {
    print(`Building a library, from 50 meshes to 500: ${name}`, "10×", "", growth("building", field, format));
    print(`Loading it and a verdict: ${name}`, "10×", growth("page", field, format), growth("using", field, format));
  }
}

const hundred = () =>
  inTab(async (tab) => {
    const samples = [];
    for (const [opened, mesh] of collection(100).meshes.entries()) {
      await tab.time(...opening(tab, mesh));
      if ([20, 100].includes(opened + 1)) samples.push(await tab.memory());
    }
    const measures = { page: "the page's wasm memory", workers: "the worker's", heap: "the JavaScript heap", nodes: "DOM nodes" };
    for (const [field, name] of Object.entries(measures)) {
      const [early, late] = samples.map((sample) => sample[field]);
      print(`From the 20th file opened to the 100th: ${name}`, "within 10%", judged([early, late].map(field === "nodes" ? count : megabytes).join(" to "), late <= 1.1 * early), "");
    }
    print("The same: copies in the browser's storage", "at most 200", judged(samples.map(({ stored }) => stored).join(" to "), samples[1].stored <= 200), "");
  });

async function table(headings, parts) {
  const wanted = Object.keys(parts).filter((name) => process.argv.length === 2 || process.argv.includes(name));
  if (!wanted.length) return;
  console.log();
  print(...headings);
  print(...headings.map(() => "---"));
  for (const name of wanted) await parts[name]();
}

await table(["Action", "Input", "Page", "Longest task", "With its waits", "Command line"], { startUp, meshes, exploring, frames, reading });
await table(["Check", "Target", "Page", "Command line"], { idling, workers, libraries, hundred });
console.log(`\n${cpus()[0].model}, ${cpus().length} cores, Chromium ${await inTab(async (tab) => tab.version)}`);
rmSync(folder, { recursive: true });
