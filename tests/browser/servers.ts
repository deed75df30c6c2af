// The servers that the tests run on loopback: a plain static host, and `rust2bils serve`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
export const CLI = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/rust2bils");

const SUB_PATH = "/some/sub/path/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export type Site = Awaited<ReturnType<typeof serveSite>>;

/** Serves dist/ under a sub-path. A test may replace `read` to change what is deployed. */
export async function serveSite() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", site.url);
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    site.requests.push(path);
    const body = pathname.startsWith(SUB_PATH) && (await site.read(path).catch(() => undefined));
    if (site.status) response.writeHead(site.status).end("Out of order");
    else if (body) response.writeHead(200, { "Content-Type": TYPES[extname(path)] }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    /** If set, the answer to every request. */
    status: 0,
    requests: [] as string[],
    read: (path: string): Promise<Buffer | string> => readFile(join(ROOT, "dist", path)),
    close: () => server.close().closeAllConnections(),
  };
  return site;
}

/** Holds back the files whose names match, until the function that it gives is called. */
export function withhold(site: Site, names: RegExp) {
  const read = site.read;
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  site.read = (path) => (names.test(path) ? released.then(() => read(path)) : read(path));
  return release;
}

/** Runs the relay with the stand-in for Hobbit, which reads what to do from the pair. */
export async function serveRelay(...options: string[]) {
  const fixed = ["serve", "--port", "0", "--dist", "dist", "--hobbit", "web/relay/tests/stand-in"];
  const relay = spawn(CLI, [...fixed, ...options], { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(relay, "exit");
  const [greeting] = await once(relay.stdout, "data");
  return {
    url: String(greeting).match(/http:\S+/)?.[0] ?? "",
    async stop() {
      relay.kill();
      await exited;
    },
  };
}
