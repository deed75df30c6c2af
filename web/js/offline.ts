// The service worker. Each build's files have a folder of their own, so builds never mix.
// A new one waits until the old one's tabs have closed, and only then drops the old files.
const worker = self as unknown as ServiceWorkerGlobalScope;

const prefix = `rust2bils ${worker.registration.scope} `;
const [pageCache, z3Cache] = [prefix + BUILD_FOLDER, prefix + Z3_FILE];

async function install() {
  const cache = await caches.open(pageCache);
  await cache.addAll([new Request("./", { cache: "reload" }), ...BUILD_FILES]);
}

async function dropOldBuilds() {
  const isOld = (name: string) => name.startsWith(prefix) && name !== pageCache && name !== z3Cache;
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function fetchPage(request: Request) {
  const kept = () => caches.match("./", { cacheName: pageCache });
  return (await fetch(request).catch(kept)) ?? Response.error();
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
  const isOurs = (path: string) => event.request.url.startsWith(worker.registration.scope + path);
  if (event.request.mode === "navigate") event.respondWith(fetchPage(event.request));
  else if (isOurs(BUILD_FOLDER) || isOurs(Z3_FILE)) event.respondWith(fetchFile(event));
});
