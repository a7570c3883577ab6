// The fusion study from a zip of every ModelNet10 mesh to Table 2, leave-one-out, on all cores.
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { benchmark } from "./support/browser.js";

if (!process.env.VANTAGE_DATA) {
  console.log("\nThe fusion study's benchmark needs VANTAGE_DATA, a folder that holds ModelNet10/.");
  process.exit();
}

// Python zips, and reports a finished child's CPU time and peak memory, which Node cannot.
const MEASURE = `
import json, resource, subprocess, sys
objects = json.loads(subprocess.check_output(sys.argv[1:]))["objects"]
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([objects, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)]))`;

const folder = mkdtempSync(join(tmpdir(), "vantage-"));
const archive = join(folder, "ModelNet10.zip");
execFileSync("python3", ["-m", "zipfile", "-c", archive, join(process.env.VANTAGE_DATA, "ModelNet10")]);
const since = (start) => `${Math.round((performance.now() - start) / 1000)} s`;

const began = performance.now();
const { stdout } = await promisify(execFile)("python3", ["-c", MEASURE, "target/release/vantage", "study", "fusion", archive, "--json"]);
const [objects, cpu, megabytes] = JSON.parse(stdout);
const native = { "vantage study fusion": `${since(began)} (${Math.round(cpu)} s of CPU)`, "its peak memory": `${Math.round(megabytes)} MB` };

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
