// The release build in dist/, served as a plain static host would: from a sub-path, with no special headers.
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

const SUB_PATH = "/some/course/vantage";

export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-quic", "--enable-unsafe-swiftshader"],
};

/** @returns {Promise<{url: string, close: () => void}>} */
export async function serveSite() {
  const files = sirv("dist", { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`, close: () => server.close().closeAllConnections() };
}
