// The service worker. Each build's files have a folder of their own, so builds never mix.
// A new one waits until the old one's tabs have closed, and only then drops the old files.
const worker = self as unknown as ServiceWorkerGlobalScope;

const prefix = `rust2bils ${worker.registration.scope} `;
const [pageCache, z3Cache] = [prefix + BUILD_FOLDER, prefix + Z3_FILE];

/** How long the host may take over the page before the kept copy is used, in milliseconds. */
const PATIENCE = 2500;

async function install() {
  const cache = await caches.open(pageCache);
  await cache.addAll([new Request("./", { cache: "reload" }), "icon.svg", ...BUILD_FILES]);
}

async function dropOldBuilds() {
  const isOld = (name: string) => name.startsWith(prefix) && name !== pageCache && name !== z3Cache;
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The host's page, which may be a newer build's, unless the host is down, failing or slow. */
async function fetchPage(request: Request) {
  const kept = await caches.match("./", { cacheName: pageCache });
  if (!kept) return fetch(request);
  const fresh = async () => {
    const response = await fetch(request);
    await response.clone().arrayBuffer();
    return response.status >= 500 || response.status === 429 ? kept : response;
  };
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([fresh().catch(() => kept), late]);
}

async function fetchFile(event: FetchEvent) {
  const kept = await caches.match(event.request);
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.ok) {
    const copy = response.clone();
    const name = event.request.url.endsWith(Z3_FILE) ? z3Cache : pageCache;
    event.waitUntil(caches.open(name).then((cache) => cache.put(event.request, copy)));
  }
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldBuilds()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.replace(worker.registration.scope, "").replace(/[?#].*/, "");
  if (event.request.mode === "navigate") {
    if (path === "" || path === "index.html") event.respondWith(fetchPage(event.request));
  } else if (path.startsWith(BUILD_FOLDER) || path === Z3_FILE || path === "icon.svg") {
    event.respondWith(fetchFile(event));
  }
});
