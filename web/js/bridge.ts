// What the page's Rust imports.
import { type Compiler, load, loadWhole, ready } from "./compiler.ts";
import { downloadZ3 } from "./download.ts";
import { loadExtras } from "./editor.ts";

export { Editor } from "./editor.ts";

/** A worker that takes requests and gives replies, both as JSON. */
export class Engine {
  #worker: Worker;
  /** The one that the worker has started on. */
  #compiler?: Compiler;
  #request = "";
  #isEnded = false;
  #onReply: (json: string) => void;
  #onFailure: (message: string) => void;

  constructor(onReply: (json: string) => void, onFailure: (message: string) => void) {
    this.#onReply = onReply;
    this.#onFailure = onFailure;
    this.#worker = this.#spawn();
  }

  send(request: string) {
    this.#request = request;
    // Even a settled promise would hold the request until the page had been redrawn.
    if (ready && this.#compiler) this.#post(ready);
    else this.#postOnce(load());
  }

  terminate() {
    this.#isEnded = true;
    this.#stop();
  }

  #spawn() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => {
      if (typeof data === "string") this.#onReply(data);
      else this.#supplyZ3(data.z3Port);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      // It may only have come to code that it lacks.
      if (this.#compiler?.isWhole === false) this.#postOnce(loadWhole());
      else this.#onFailure(event.message ?? "it could not be loaded");
    };
    return worker;
  }

  /** A reply may have folds or errors, which the editors need their extras for. */
  async #postOnce(loading: Promise<Compiler>) {
    try {
      const [compiler] = await Promise.all([loading, loadExtras()]);
      if (!this.#isEnded) this.#post(ready ?? compiler);
    } catch (error) {
      if (!this.#isEnded) this.#onFailure(String(error));
    }
  }

  #post(compiler: Compiler) {
    if (this.#compiler && this.#compiler !== compiler) {
      this.#stop();
      this.#worker = this.#spawn();
    }
    this.#compiler = compiler;
    this.#worker.postMessage({ module: compiler.module, request: this.#request });
  }

  #supplyZ3(port: MessagePort) {
    const showProgress = (percent: number) => {
      if (!this.#isEnded) this.#onReply(JSON.stringify({ LoadingSolver: { percent } }));
    };
    downloadZ3(showProgress).then(
      (file) => port.postMessage(file),
      (error) => port.postMessage(String(error.message)),
    );
  }

  #stop() {
    this.#worker.onmessage = null;
    this.#worker.onerror = null;
    this.#worker.terminate();
  }
}
