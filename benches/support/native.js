// The command line's time and memory.
import { execFile } from "node:child_process";
import { promisify } from "node:util";

// Python reports a finished child's CPU time and peak memory, which Node cannot.
const MEASURE = `
import json, resource, subprocess, sys, time
start = time.perf_counter()
output = subprocess.check_output(sys.argv[1:])
milliseconds = 1000 * (time.perf_counter() - start)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([json.loads(output), milliseconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)]))`;

/** @param {number} start a value of `performance.now()` */
export const since = (start) => `${Math.round((performance.now() - start) / 1000)} s`;

/**
 * Runs `vantage`, for its JSON, its time, its seconds of CPU and its peak memory.
 * @param {...string} args
 */
export async function usageOf(...args) {
  const { stdout } = await promisify(execFile)("python3", ["-c", MEASURE, "target/release/vantage", ...args, "--json"]);
  const [result, milliseconds, cpu, megabytes] = JSON.parse(stdout);
  return { result, milliseconds, cpu, megabytes };
}

/**
 * Runs `vantage study NAME`.
 * @param {string} name
 * @param {...string} args
 * @returns {Promise<{objects: number, figures: Record<string, string>}>}
 */
export async function timeStudy(name, ...args) {
  const start = performance.now();
  const { result: { objects }, cpu, megabytes } = await usageOf("study", name, ...args);
  return { objects, figures: { [`vantage study ${name}`]: `${since(start)} (${Math.round(cpu)} s of CPU)`, "its peak memory": `${Math.round(megabytes)} MB` } };
}

/**
 * A data set's folder. Without the data sets, the benchmark says so and ends.
 * @param {string} name
 */
export function dataSet(name) {
  if (process.env.VANTAGE_DATA) return `${process.env.VANTAGE_DATA}/${name}`;
  console.log(`\nSkipped a benchmark that needs VANTAGE_DATA, a folder that holds ${name}.`);
  return process.exit();
}
