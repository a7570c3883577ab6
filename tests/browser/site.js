// The build in dist/, served as the plainest static host would: from a sub-path, with no special headers or compression.
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

const SUB_PATH = "/some/course/vantage";

// Chromium otherwise builds its address bar's pop-ups for every new context, which takes a second of CPU. The flag
// replaces Playwright's own, so the first four stay from that.
const UNWANTED = "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,WebUIOmniboxPopup,WebUIOmniboxAimPopup";

export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-quic", "--enable-unsafe-swiftshader", `--disable-features=${UNWANTED}`],
};

/**
 * `log` lists each request's path, and `sent()` counts the bytes that have gone out, headers included.
 * @param {(path: string, response: import("node:http").ServerResponse) => unknown} [intercept] returns something if it answers
 * @returns {Promise<{url: string, log: string[], sent: () => number, close: () => void}>}
 */
export async function serveSite(intercept) {
  const files = sirv("dist", { dev: true });
  const [log, sockets] = [[], []];
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    log.push(request.url.slice(1));
    if (!intercept?.(log.at(-1), response)) files(request, response);
  });
  server.on("connection", (socket) => sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`,
    log,
    sent: () => sockets.reduce((sum, { bytesWritten }) => sum + bytesWritten, 0),
    close: () => server.close().closeAllConnections(),
  };
}
