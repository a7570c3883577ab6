// Firefox and WebKit as Debian packages them, behind the few actions that the main flow needs. Playwright drives only
// its own patched builds of them. Both need a display for WebGL, so each gets a virtual one.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

const which = (...names) => names.map((name) => spawnSync("which", [name], { encoding: "utf8" }).stdout.trim()).find(Boolean);

/**
 * @typedef {object} Tab
 * @property {(url: string) => Promise<unknown>} goto
 * @property {(script: Function, ...values: unknown[]) => Promise<any>} evaluate
 * @property {(selector: string) => Promise<unknown>} click
 * @property {(selector: string, path: string) => Promise<unknown>} upload
 * @property {() => Promise<Buffer>} screenshot
 * @property {() => Promise<unknown>} close
 */

async function firefox(executablePath, env) {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, env, headless: false, defaultViewport: { width: 1360, height: 900 } });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, ...values) => page.evaluate(script, ...values),
    click: (selector) => page.click(selector),
    upload: async (selector, path) => (await page.$(selector)).uploadFile(path),
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function webkit(executablePath, env) {
  const port = await freePort();
  const driver = spawn(executablePath, [`--port=${port}`], { env, stdio: "ignore" });
  const send = async (method, path, body) => {
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  while (driver.exitCode === null && !(await send("GET", "/status").catch(() => false))) await sleep(100);
  const session = `/session/${(await send("POST", "/session", { capabilities: {} })).sessionId}`;
  const post = (path, body = {}) => send("POST", session + path, body);
  const element = async (value) => `/element/${Object.values(await post("/element", { using: "css selector", value }))[0]}`;
  await post("/window/rect", { width: 1360, height: 960 });
  return {
    goto: (url) => post("/url", { url }),
    evaluate: (script, ...args) => post("/execute/sync", { script: `return (${script})(...arguments)`, args }),
    click: async (selector) => post(`${await element(selector)}/click`),
    upload: async (selector, text) => post(`${await element(selector)}/value`, { text }),
    screenshot: async () => Buffer.from(await send("GET", `${session}/screenshot`), "base64"),
    close: () => send("DELETE", session).finally(() => driver.kill()),
  };
}

function onVirtualDisplay(launch, program) {
  if (!program || !which("Xvfb")) return undefined;
  return async () => {
    const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x1000x24"], { stdio: ["ignore", "pipe", "ignore"] });
    const [number] = await once(display.stdout, "data");
    try {
      const tab = await launch(program, { ...process.env, DISPLAY: `:${Number(number)}` });
      return { ...tab, close: () => tab.close().finally(() => display.kill()) };
    } catch (error) {
      display.kill();
      throw error;
    }
  };
}

/** @type {Record<string, (() => Promise<Tab>) | undefined>} how to open each browser, if it is installed */
export const OTHER_BROWSERS = {
  Firefox: onVirtualDisplay(firefox, which("firefox-esr")),
  WebKit: onVirtualDisplay(webkit, which("WebKitWebDriver")),
};
