// Starts the page, and the service worker that keeps it for use offline.
import start from "wasm:app";
import { hasArrived } from "./compiler.ts";

await start({ module_or_path: new URL("app_bg.wasm", import.meta.url) });
// It fetches all that the page has, which must not hold up what the user is waiting for.
await hasArrived;
await navigator.serviceWorker?.register("offline.js");
