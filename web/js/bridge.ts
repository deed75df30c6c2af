// What the page's Rust imports.
import { downloadZ3 } from "./download.ts";

export { Editor } from "./editor.ts";

// Compiled once, so a worker that replaces a cancelled one starts at full speed.
const compiled = WebAssembly.compileStreaming(fetch(new URL("worker_bg.wasm", import.meta.url)));
let ready: WebAssembly.Module | undefined;

/** A worker that takes requests and gives replies, both as JSON. */
export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #onFailure: (message: string) => void;

  constructor(onReply: (json: string) => void, onFailure: (message: string) => void) {
    this.#onFailure = onFailure;
    this.#worker.onmessage = ({ data }) => {
      if (typeof data === "string") onReply(data);
      else this.#supplyZ3(data.z3Port, onReply);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      onFailure(event.message ?? "it could not be loaded");
    };
  }

  send(request: string) {
    const post = (module: WebAssembly.Module) => {
      ready = module;
      this.#worker.postMessage({ module, request });
    };
    // Even a settled promise would hold the request until the page had been redrawn.
    if (ready) post(ready);
    else compiled.then(post, (error) => this.#onFailure(String(error)));
  }

  #supplyZ3(port: MessagePort, onReply: (json: string) => void) {
    const showProgress = (percent: number) => {
      if (this.#worker.onmessage) onReply(JSON.stringify({ LoadingSolver: { percent } }));
    };
    downloadZ3(showProgress).then(
      (file) => port.postMessage(file),
      (error) => port.postMessage(String(error.message)),
    );
  }

  terminate() {
    this.#onFailure = () => {};
    this.#worker.onmessage = null;
    this.#worker.onerror = null;
    this.#worker.terminate();
  }
}
