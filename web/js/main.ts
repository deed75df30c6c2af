// Starts the page, and the service worker that keeps it for use offline.
import start from "wasm:app";

await start({ module_or_path: new URL("app_bg.wasm", import.meta.url) });
await navigator.serviceWorker?.register("offline.js");
