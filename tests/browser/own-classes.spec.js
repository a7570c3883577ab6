import { writeFileSync } from "node:fs";
import { CHAIR, TABLE, boxesOff, drop, expect, file, test, vantage } from "./fixtures.js";

const onItsSide = (boxes) => boxes.map(([x0, y0, z0, x1, y1, z1]) => [z0, x0, y0, z1, x1, y1]);
const doubled = (boxes) => boxes.map((box) => box.map((value) => 2 * value));
const verdict = (page) => page.getByTestId("verdict");

async function teach(page, name, files) {
  const count = await page.getByTestId("own-class").count();
  await page.getByLabel("A new class's name").fill(name);
  await page.getByTestId("new-class").getByTestId("teach-files").setInputFiles(files);
  await expect(page.getByTestId("own-class")).toHaveCount(count + 1);
}

test("taught classes answer at once, show no confidence, persist, and export for the command line", async ({ page }, info) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Your classes" }).click();
  await teach(page, "<b>seat</b>", [file("a.off", boxesOff(onItsSide(CHAIR))), file("cut.off", "OFF\n3 1 0\n")]);
  await expect(page.getByRole("alert")).toContainText("cut.off");
  await teach(page, "board", [file("b.off", boxesOff(onItsSide(TABLE)))]);
  await expect(verdict(page)).toHaveAttribute("data-class", "<b>seat</b>");
  await expect(verdict(page).locator("strong")).toHaveText("<b>seat</b>");
  await expect(page.getByTestId("confidence")).toHaveCount(0);

  await page.getByLabel("The class's name").last().fill("table");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Remove the class table" }).click();
  await expect(page.getByTestId("own-class")).toHaveCount(1);
  await page.getByRole("button", { name: "Undo the removal" }).click();
  const [path, library] = [info.outputPath("query.off"), info.outputPath("mine.vlib")];
  writeFileSync(path, boxesOff(TABLE));
  await page.getByTestId("open-file").setInputFiles(path);
  await expect(verdict(page)).toHaveAttribute("data-class", "table");

  await page.reload();
  await page.getByRole("button", { name: "Your classes" }).click();
  await expect(page.getByTestId("own-class")).toHaveCount(2);
  const download = page.waitForEvent("download");
  await page.getByTestId("own-classes").getByRole("button", { name: "Export" }).click();
  await (await download).saveAs(library);
  expect(vantage("classify", path, "--library", library)).toMatchObject({ class: "table", calibrated: false });

  await page.getByRole("button", { name: "Remove the class table" }).click();
  await page.getByTestId("import-classes").setInputFiles(library);
  await expect(page.getByTestId("own-class").locator("li")).toHaveText(["a.off", "b.off"]);
});

test("kept size tells apart two sizes of one shape", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Your classes" }).click();
  await teach(page, "large", [file("a.off", boxesOff(doubled(CHAIR)))]);
  await page.getByLabel("A new class's name").fill("small");
  await drop(page.getByTestId("new-class"), file("a.off", boxesOff(CHAIR)));
  await expect(page.getByTestId("own-class")).toHaveCount(2);
  await page.getByRole("group", { name: /^Size/ }).getByRole("button", { name: "cm" }).click();
  for (const [size, boxes] of [["small", CHAIR], ["large", doubled(CHAIR)]]) {
    await page.getByTestId("open-file").setInputFiles(file(`${size}.off`, boxesOff(onItsSide(boxes))));
    await expect(verdict(page)).toHaveAttribute("data-class", size);
  }
});
