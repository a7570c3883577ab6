import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/site.js";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  // A test that passes only the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  fullyParallel: true,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1360, height: 900 }, reducedMotion: "reduce" },
});
