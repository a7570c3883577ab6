// Time and memory against a mesh's size, up to the stated limits, and how soon input past them is refused.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { benchmark, knot, knotOff } from "./support/browser.js";
import { usageOf } from "./support/native.js";

const folder = mkdtempSync(join(tmpdir(), "vantage-"));
const seconds = (value) => `${value.toFixed(2)} s`;

function written(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function binaryStl(triangles) {
  const { vertices, faces } = knot(triangles);
  const bytes = Buffer.alloc(84 + 50 * triangles);
  bytes.writeUInt32LE(triangles, 80);
  for (let face = 0; face < triangles; face++) {
    faces[face % faces.length].forEach((vertex, corner) => vertices[vertex].forEach((value, axis) => bytes.writeFloatLE(value, 96 + 50 * face + 12 * corner + 4 * axis)));
  }
  return written("knot.stl", bytes);
}

function textStl(triangles) {
  const { vertices, faces } = knot(triangles);
  const lines = vertices.map((vertex) => `      vertex ${vertex.map((value) => value.toExponential(6)).join(" ")}\n`);
  const facet = (face) => `  facet normal 0 0 0\n    outer loop\n${face.map((vertex) => lines[vertex]).join("")}    endloop\n  endfacet\n`;
  const path = written("knot.stl", "solid knot\n");
  for (let first = 0; first < faces.length; first += 100_000) appendFileSync(path, faces.slice(first, first + 100_000).map(facet).join(""));
  appendFileSync(path, "endsolid knot\n");
  return path;
}

/** Opens a file until its verdict shows. */
async function open(page, path) {
  await page.getByTestId("open-file").setInputFiles(path);
  await page.getByTestId("object-name").filter({ hasText: basename(path) }).waitFor();
  await page.locator("[data-testid=verdict][data-class]").waitFor();
}

/** The first file also fetches the readers, which is not what is timed here. */
async function warmUp(page) {
  await page.locator("[data-testid=verdict][data-class]").waitFor();
  await open(page, written("first.off", knotOff(500)));
}

async function timeOpening(kind, path) {
  const native = {};
  let triangles;
  for (const command of ["inspect", "classify"]) {
    const { result, cpu, megabytes } = await usageOf(command, path);
    native[`vantage ${command}`] = `${seconds(cpu)} of CPU, ${Math.round(megabytes)} MB`;
    triangles ??= result.triangles;
  }
  const title = `${kind} of ${triangles.toLocaleString("en")} triangles, ${(statSync(path).size / 1e6).toFixed(1)} MB`;
  await benchmark(title, "recognise", async (page, tabCpu) => {
    await warmUp(page);
    const [start, before] = [performance.now(), await tabCpu()];
    await open(page, path);
    return { "page: file to verdict": `${seconds((performance.now() - start) / 1000)}, with ${seconds((await tabCpu()) - before)} of the tab's CPU`, ...native };
  });
}

for (const triangles of [10_000, 100_000, 1_000_000, 5_000_000]) await timeOpening("OFF", written("knot.off", knotOff(triangles)));
await timeOpening("Binary STL", binaryStl(10_000_000));
await timeOpening("Text STL", textStl(4_700_000));

const gltf = (name, nodes) => written(name, JSON.stringify({
  scenes: [{ nodes: [0] }],
  nodes,
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ componentType: 5126, count: 60_000, type: "VEC3" }],
}));
const ZIP_BOMB = `
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as archive, archive.open("a.obj", "w") as file:
    for _ in range(900):
        file.write(bytes(10**6))`;
const [huge, bomb] = [written("huge.obj", ""), written("bomb.zip", "")];
truncateSync(huge, 1_000_000_001);
execFileSync("python3", ["-c", ZIP_BOMB, bomb]);
const refused = [
  huge,
  bomb,
  written("claims.off", "OFF\n4000000000 1 0\n"),
  written("claims.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 4000000000\nproperty float x\nend_header\n"),
  gltf("cycle.gltf", [{ children: [1] }, { mesh: 0, children: [0] }]),
  gltf("instances.gltf", [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } }]),
];
await benchmark("Refusals, in the page and by vantage inspect", "recognise", async (page) => {
  await warmUp(page);
  const figures = {};
  for (const path of refused) {
    const start = performance.now();
    await page.getByTestId("open-file").setInputFiles(path);
    await page.getByRole("alert").filter({ hasText: basename(path) }).waitFor();
    const shown = performance.now();
    if (spawnSync("target/release/vantage", ["inspect", path]).status !== 1) throw new Error(`${path} was not refused`);
    figures[basename(path)] = `${Math.round(shown - start)} ms, ${Math.round(performance.now() - shown)} ms`;
  }
  return figures;
});
rmSync(folder, { recursive: true });
