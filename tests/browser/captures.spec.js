// Depth frames: opening them, picking an object, confirming a unit, and both pages on a sequence.
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, file, test, vantage } from "./fixtures.js";
import { BLOCKS, cameraOf, depthOf } from "./frames.js";

test("a frame asks about what it does not state, and an object is picked by pointer or keyboard", async ({ page }) => {
  await page.goto("#/recognise");
  await page.getByTestId("open-file").setInputFiles(file("room.npy", depthOf(BLOCKS)));
  const [picked, doubt] = [page.getByTestId("picked"), page.getByTestId("unit-doubt")];
  await expect(page.getByTestId("object-name")).toHaveText("room.npy");
  await expect(picked).toContainText(/Object 1 of 2 is 0\.[45]\d m wide, 0\.80 m high/);
  await expect(page.getByTestId("capture")).toContainText("1.60 m above the supporting plane, looks down by 30°");
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", /./);
  await expect(page.getByTestId("view")).toHaveCount(1);

  await page.getByTestId("lens-doubt").getByLabel("Sensor").selectOption("kinect");
  await expect(page.getByTestId("lens-doubt")).toHaveCount(0);
  await doubt.getByLabel("No, the unit is").selectOption({ label: "0.1 mm" });
  await expect(picked).toContainText("0.080 m high");
  await expect(doubt).toHaveCount(0);

  const frame = page.getByRole("img", { name: "The frame" });
  const { width, height } = await frame.boundingBox();
  await frame.click({ position: { x: 0.68 * width, y: 0.58 * height } });
  await expect(picked).toContainText(/Object 2 of 2 .* 0\.030 m high/);
  await expect(page).toHaveURL(/pick=1,1,2/);
  await page.reload();
  await expect(picked).toContainText(/Object 2 of 2 .* 0\.030 m high/);
  await page.getByRole("button", { name: /^Object 1:/ }).press("Enter");
  await expect(picked).toContainText("Object 1 of 2");

  await frame.dragTo(frame, { sourcePosition: { x: 0.5 * width, y: 0.3 * height }, targetPosition: { x: 0.9 * width, y: 0.9 * height } });
  await expect(picked).toContainText(/Object 1 of 1 .* 0\.030 m high/);
  await page.getByRole("button", { name: "Remove the box" }).click();
  await expect(picked).toContainText("Object 1 of 2");
});

test("a folder without poses is fused as independent views, as on the command line", async ({ page }, { outputDir }) => {
  const folder = `${outputDir}/scene`;
  mkdirSync(`${folder}/depth`, { recursive: true });
  [BLOCKS, BLOCKS, [[-0.2, -0.25, 0, 0.2, 0.25, 0.8]]].forEach((blocks, frame) => writeFileSync(`${folder}/depth/${frame}.npy`, depthOf(blocks)));
  writeFileSync(`${folder}/camera.json`, cameraOf());
  await page.goto("#/recognise");
  await page.getByTestId("open-frames").setInputFiles(folder);
  await expect(page.getByTestId("capture")).toContainText("3 of 3 frames. They have no poses");
  await page.getByTestId("unit-doubt").getByRole("button", { name: "Yes" }).click();
  await expect(page.getByTestId("unit-doubt")).toHaveCount(0);
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", vantage("classify", folder).class ?? "unknown");
  await expect(page.getByTestId("view")).toHaveCount(3);
  await expect(page.getByTestId("confidence")).toHaveCount(0);

  await page.getByRole("link", { name: "Explore" }).click();
  const [best] = vantage("explore", folder).views;
  await expect(page.getByTestId("frame")).toContainText(`From ${best.frame}`);
  await expect(page.getByTestId("frame")).toContainText(best.gov.toFixed(3));
});

test("a posed capture is recognised, and OLIVE chooses among its frames", async ({ page }) => {
  await page.goto("#/recognise");
  await expect(page.getByTestId("object-name")).toHaveText("Chair");
  await page.getByRole("button", { name: "Try it as a real capture" }).click();
  await expect(page.getByTestId("capture")).toContainText("12 of 12 frames. Their poses give the odometry", { timeout: 60_000 });
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "chair");
  await expect(page.getByTestId("view")).toHaveCount(6);
  await page.getByRole("button", { name: "all 12" }).click();
  await expect(page.getByTestId("view")).toHaveCount(12);

  await page.getByRole("link", { name: "Explore" }).click();
  for (let kept = 1; kept <= 5; kept++) await page.getByTestId("olive-skip").click();
  await expect(page.getByTestId("chosen-view")).toHaveText(Array(5).fill(/frame \d+/));
  expect(Number(await page.getByTestId("captures").textContent())).toBeLessThanOrEqual(12);
});

test("a picture of depth is refused, and a cloud is splatted", async ({ page }) => {
  await page.goto("#/recognise");
  await page.getByTestId("open-file").setInputFiles(file("depth.png", await page.screenshot()));
  await expect(page.getByRole("alert")).toContainText("depth.png: it is an 8-bit or colour picture");

  const points = Array.from({ length: 900 }, (_, point) => `${Math.cos(point)} ${Math.sin(point)} ${point / 400}`);
  const header = ["FIELDS x y z", "SIZE 4 4 4", "TYPE F F F", "WIDTH 900", "HEIGHT 1", "DATA ascii"];
  await page.getByTestId("open-file").setInputFiles(file("tube.pcd", [...header, ...points].join("\n")));
  await expect(page.getByTestId("file-warning")).toContainText("900 points are drawn as small discs");
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", /./);
});
