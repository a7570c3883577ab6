// Mesh files as people have them, opened in the page.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, file, test } from "./fixtures.js";

const SQUARE = "mtllib a.mtl\nv 0 0 0\nv 0 1 0\nv 0 1 1\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 4/4\n";
const ZIP = `
import io, sys, zipfile
data = io.BytesIO()
with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
    for path, content in zip(sys.argv[1::2], sys.argv[2::2]):
        archive.writestr("model/" + path, bytes.fromhex(content))
sys.stdout.buffer.write(data.getvalue())`;

const zipped = (name, files) => file(name, execFileSync("python3", ["-c", ZIP, ...files.flatMap((one) => [one.name, one.buffer.toString("hex")])]));
const open = (page, files) => page.getByTestId("open-file").setInputFiles(files);
const numbersIn = (text) => text.replaceAll("−", "-").match(/-?\d+(\.\d+)?(e-?\d+)?/g).map(Number);

/** A PNG that is red on the left and green on the right. */
async function redAndGreen(page) {
  const bytes = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(16, 16);
    canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from({ length: 1024 }, (_, at) => (at % 4 === 3 || at % 4 === (at >> 5) % 2 ? 255 : 0)), 16), 0, 0);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  return file("Wood.png", bytes);
}

/** Whether a picture of an element has plenty of both pure red and pure green. */
async function showsRedAndGreen(page, element) {
  return page.evaluate(async (png) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(png)]));
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    const count = (channel) => data.filter((value, at) => at % 4 === channel && value > 50 && value > 3 * data[at ^ 1] && value > 3 * data[at - channel + 2]).length;
    return count(0) > 20 && count(1) > 20;
  }, [...(await element.screenshot())]);
}

test("a texture, dropped beside its mesh or zipped with it, reaches the stage and the camera", async ({ page }) => {
  await page.goto("./#/explore");
  const files = [await redAndGreen(page), file("a.mtl", "newmtl m\nmap_Kd maps/wood.png"), file("a.obj", SQUARE)];
  const camera = page.getByTestId("frame").locator("figure").first();

  await open(page, files.slice(1));
  await expect(page.getByTestId("file-warning")).toContainText('The texture "maps/wood.png" is left out');
  await expect(camera).toContainText("measures only shading");
  expect(await showsRedAndGreen(page, page.locator(".scene"))).toBe(false);

  for (const [name, chosen] of [["model.zip", zipped("model.zip", files)], ["a.obj", files]]) {
    await open(page, chosen);
    await expect(page.getByTestId("object-name")).toHaveText(name);
    await expect(page.getByTestId("file-warning")).toHaveCount(0);
    await expect(camera).not.toContainText("measures only shading");
    await expect.poll(() => showsRedAndGreen(page, page.locator(".scene"))).toBe(true);
    await expect.poll(() => showsRedAndGreen(page, camera.locator("canvas"))).toBe(true);
  }
});

test("a far object shows its own size, and a glTF asks the network for nothing", async ({ page }) => {
  await page.goto("./");
  await open(page, file("far.obj", "v 10000000 0 0\nv 10000000.5 0 0\nv 10000000 -0.25 0\nf 1 2 3"));
  await expect(page.getByTestId("measures").locator("dd")).toHaveText(["0.0625", "10000000 to 10000000.5", "−0.25 to 0", "0 to 0"]);

  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await open(page, file("remote.gltf", JSON.stringify({
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: new URL("remote.png", page.url()) }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: new URL("remote.bin", page.url()) }],
  })));
  await expect(page.getByRole("alert")).toContainText(/remote\.gltf.*remote\.bin.*is not fetched/);
  expect(requests.filter((url) => url.includes("remote"))).toEqual([]);
});

test("every sample file shows the area and bounds that other readers have settled", async ({ page }) => {
  test.skip(!process.env.VANTAGE_DATA, "needs the data sets in VANTAGE_DATA");
  test.slow();
  const root = join(process.env.VANTAGE_DATA, "formats");
  const rows = readFileSync(join(root, "expected.tsv"), "utf8").trim().split("\n").slice(1).map((row) => row.split("\t"));
  const settled = rows.filter((row) => !["disputed", "unreadable"].includes(row[10]));
  expect(settled).toHaveLength(59);
  // No class has been taught, so no time goes into verdicts.
  await page.goto("./#/recognise?model=taught&v=1");
  for (const [name, , , ...cells] of settled) {
    const [path, [area, ...bounds]] = [join(root, name), cells.slice(0, 7).map(Number)];
    const companions = readdirSync(dirname(path)).filter((other) => /\.(bin|mtl|png|jpg)$/.test(other));
    await open(page, [path, ...companions.map((other) => join(dirname(path), other))]);
    // A handful of points cannot be looked at, so the message that says so gives their bounds.
    const [message, opened] = [page.getByRole("alert"), page.getByTestId("object-name")].map((place) => place.filter({ hasText: basename(name) }));
    await expect(area === 0 ? opened.or(message) : opened).toBeVisible();
    let shown;
    if (await opened.isVisible()) {
      const [shownArea, ...sides] = (await page.getByTestId("measures").locator("dd").allInnerTexts()).map(numbersIn);
      shown = [...shownArea, ...sides.map(([from]) => from), ...sides.map(([, to]) => to)];
    } else {
      shown = numbersIn((await message.innerText()).split("area of")[1]);
    }
    expect(Math.abs(shown[0] - area), name).toBeLessThanOrEqual(2e-5 * area);
    const longest = Math.max(...[0, 1, 2].map((axis) => bounds[axis + 3] - bounds[axis]));
    bounds.forEach((limit, at) => expect(Math.abs(shown[at + 1] - limit), name).toBeLessThan(2e-5 * longest));
  }
});
