// Z3 as one blocking call. Its threaded interface would need headers that static hosts do not send.

/** Gives Z3's output for a script in SMT-LIB. */
export type Solve = (script: string) => string;

/** Each call of the result gives a Z3 that has forgotten all earlier scripts, which could sway its answers. */
export async function loadZ3(): Promise<() => Solve> {
  const [{ default: start }, wasmBinary] = await Promise.all([
    import("z3-solver/build/z3-built.js"),
    askPageForZ3(),
  ]);
  const z3 = await start({ wasmBinary });
  const config = z3._Z3_mk_config();
  let context: number | undefined;
  const forget = () => {
    if (context !== undefined) z3._Z3_del_context(context);
    context = undefined;
  };
  const solve: Solve = (script) => {
    context ??= z3._Z3_mk_context(config);
    z3._set_noop_error_handler(context);
    // A string argument would go on Z3's stack, which a long script overflows.
    const bytes = new TextEncoder().encode(`${script}\0`);
    const address = z3._malloc(bytes.length);
    z3.HEAPU8.set(bytes, address);
    const output = z3.UTF8ToString(z3._Z3_eval_smtlib2_string(context, address));
    z3._free(address);
    // After a fault, the script may have left something behind.
    if (/^\(error (?!.*model is not available)/m.test(output)) forget();
    return output;
  };
  return () => {
    forget();
    return solve;
  };
}

/** The page answers with the file, or with why it has none. */
function askPageForZ3() {
  const { port1, port2 } = new MessageChannel();
  postMessage({ z3Port: port2 }, { transfer: [port2] });
  return new Promise<ArrayBuffer>((resolve, reject) => {
    port1.onmessage = ({ data }) =>
      data instanceof Blob ? resolve(data.arrayBuffer()) : reject(new Error(data));
  });
}
