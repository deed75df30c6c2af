// Splits the worker in two, so that a first visit gets its verdict before most of the code has arrived.
//
// It runs the first example of the gallery, and notes which functions are called. The first part is the module with
// a trap in place of each other body, and the second holds those bodies. `compiler.ts` joins them again.
import { readFileSync } from "node:fs";
import {
  concat,
  isStub,
  paddedNumber,
  putTogether,
  readNumber,
  STUB,
  takeApart,
  writeBodies,
} from "./wasm.js";

const EXAMPLES = "static/examples";

/** Makes a body set the byte at its own number. The lowest addresses are the far end of the stack, and lie unused. */
function withProbe(/** @type {Uint8Array} */ body, /** @type {number} */ number) {
  let [groups, at] = readNumber(body, 0);
  while (groups--) at = readNumber(body, at)[1] + 1;
  const [CONSTANT, STORE_BYTE] = [0x41, 0x3a];
  const probe = [CONSTANT, ...paddedNumber(number), CONSTANT, 1, STORE_BYTE, 0, 0];
  return concat([body.subarray(0, at), probe, body.subarray(at)]);
}

/** Asks what the page asks when it opens an example. */
function openExample(/** @type {typeof import("wasm:worker").answer} */ answer, /** @type {string} */ name) {
  const side = (/** @type {string} */ file) => ({
    text: readFileSync(`${EXAMPLES}/${name}/${file}.rs`, "utf8"),
    language: "Rust",
    entry: null,
    package: null,
  });
  const conditions = { assumptions: [], where_left_returns: false };
  const sources = {
    left: side("left"),
    right: side("right"),
    ints: "Checked",
    edition: null,
    conditions,
    examples: [],
  };
  const ask = (/** @type {object} */ task, part = null) => {
    let last = "";
    const reply = (/** @type {string} */ json) => {
      last = json;
    };
    answer(JSON.stringify({ sources, part, task }), reply, () => true);
    return JSON.parse(last);
  };
  const [part] = ask({ Compile: { shown: null } }).Compiled.plan.parts;
  ask({ Check: { job: "Prove", seconds: 600, milliseconds_gone: 0 } }, part);
}

/** @param {typeof import("wasm:worker")} bindings */
export async function split(/** @type {Uint8Array} */ module, bindings) {
  const parts = takeApart(module);
  const probed = putTogether({ ...parts, bodies: parts.bodies.map(withProbe) });
  const { memory } = await bindings.default({ module_or_path: await WebAssembly.compile(probed) });
  openExample(bindings.answer, readFileSync(`${EXAMPLES}/gallery.toml`, "utf8").split(/^name = "(.*)"/m)[1]);
  const called = new Uint8Array(memory.buffer);
  const bodies = parts.bodies.map((body, number) => (called[number] ? body : STUB));
  return {
    first: putTogether({ ...parts, bodies }),
    rest: writeBodies(parts.bodies.filter((_, number) => isStub(bodies[number]))),
  };
}
