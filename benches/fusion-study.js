// The fusion study from a zip of every ModelNet10 mesh to Table 2, leave-one-out, on all cores.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { benchmark } from "./support/browser.js";
import { dataSet, since, timeStudy } from "./support/native.js";

const meshes = dataSet("ModelNet10");
const folder = mkdtempSync(join(tmpdir(), "vantage-"));
const archive = join(folder, "ModelNet10.zip");
execFileSync("python3", ["-m", "zipfile", "-c", archive, meshes]);
const { objects, figures: native } = await timeStudy("fusion", archive);

await benchmark(`${objects} meshes in a zip of ${Math.round(statSync(archive).size / 1e6)} MB`, "studies", async (page) => {
  const session = await page.context().browser().newBrowserCDPSession();
  const cpuSeconds = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  await page.getByTestId("answer").getByText("Shipped result").waitFor();
  const [start, before] = [performance.now(), await cpuSeconds()];
  await page.getByTestId("open-collection").setInputFiles(archive);
  await page.getByTestId("answer").getByText("Your run").waitFor();
  return { ...native, "page: zip to Table 2": `${since(start)} (${Math.round((await cpuSeconds()) - before)} s of CPU)` };
});
rmSync(folder, { recursive: true });
