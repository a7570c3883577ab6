// Slow work shows what it is, and Cancel ends it in the middle of a call. The rest then works on.
import { TABLE, boxesOff, expect, file, test } from "./fixtures.js";

const press = (page, name) => () => page.getByRole("button", { name }).first().click();
const giveTable = (page, testId) => () => page.getByTestId(testId).setInputFiles(file("table.off", boxesOff(TABLE)));

/** The next call of the name in the page's `stalled` is never answered. */
test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const { postMessage, terminate } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (Array.isArray(message) && globalThis.stalled in message[0]) globalThis.stalled = this;
      else postMessage.call(this, message, ...rest);
    };
    Worker.prototype.terminate = function () {
      if (this === globalThis.stalled) globalThis.stalled = "ended";
      terminate.call(this);
    };
  }),
);

/** Stalls the call that `act` leads to, and cancels it where `place` shows the words. */
async function cancel(page, call, act, words, place = page.getByTestId("wait")) {
  await page.evaluate((call) => (globalThis.stalled = call), call);
  await act();
  await page.waitForFunction(() => globalThis.stalled instanceof Worker);
  await expect(place).toContainText(words);
  await place.getByRole("button", { name: "Cancel" }).click();
  await page.waitForFunction(() => globalThis.stalled === "ended");
  await expect(page.getByText(words)).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
}

test("opening, simulating, teaching and loading a model can be cancelled", async ({ page }) => {
  await page.goto("./");
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "chair");
  await cancel(page, "SimulateCapture", press(page, "Try it as a real capture"), "Simulating a capture");
  await cancel(page, "Checksum", giveTable(page, "open-file"), "Opening the object");
  await cancel(page, "LoadLibrary", press(page, "Paper's model"), "Loading a model");
  await press(page, "Your classes")();
  await cancel(page, "Examine", giveTable(page, "teach-files"), "Examining meshes", page.getByTestId("own-classes"));
  await press(page, "Learned model")();
  await expect(page.getByTestId("object-name")).toHaveText("Chair");
  await expect(page.getByTestId("verdict")).toHaveAttribute("data-class", "chair");
});

test("planning, training and exports can be cancelled, and an old plan cannot be stepped through", async ({ page }) => {
  await page.goto("./#/explore?budget=2&v=1");
  await page.getByTestId("olive-step").click();
  await page.getByText("Budget, weights and seed").click();
  await cancel(page, "RunOlive", () => page.getByLabel("Views to keep, K").fill("1"), "Planning OLIVE's views");
  await expect(page.getByTestId("olive-skip")).toBeDisabled();
  await press(page, "Plan again")();
  await page.getByTestId("olive-skip").click();
  await expect(page.getByTestId("chosen-view")).toHaveCount(1);

  await cancel(page, "StartTrial", press(page, "Train a detector"), "Making the unseen scenes", page.getByLabel("Planners side by side"));
  await cancel(page, "ExportViews", press(page, "Export views"), "Exporting the views");
  await page.getByText("Plan for a robot").click();
  await cancel(page, "PlanForRobot", press(page, "Export poses"), "Planning for the robot");
});

test("exporting a figure and opening the lessons can be cancelled", async ({ page }) => {
  await page.goto("./#/studies/recognition");
  await cancel(page, "EncodeFigure", press(page, /^PNG of/), "Exporting the figure");
  await cancel(page, "Learn", () => page.getByRole("link", { name: "Learn", exact: true }).click(), "Working on the lesson");
  await press(page, "Try again")();
  await expect(page.locator("#learn h1")).toBeVisible();
});

test("the readers load while a file is being chosen", async ({ page, site }) => {
  await page.goto("./");
  await Promise.all([page.waitForEvent("filechooser"), page.getByText("Open a file").click()]);
  await expect.poll(() => site.log.join()).toContain("worker_bg.wasm");
});
