// What bundle.js supplies.
declare const BUILD_FOLDER: string;
declare const BUILD_FILES: string[];
declare const Z3_FILE: string;
declare const Z3_BYTES: number;

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "wasm:app" {
  export default function start(options: { module_or_path: URL }): Promise<unknown>;
}

declare module "wasm:worker" {
  export default function start(options: {
    module_or_path: WebAssembly.Module;
  }): Promise<{ memory: WebAssembly.Memory }>;
  /** False if the request needs a solver and was given none. */
  export function answer(
    request: string,
    reply: (json: string) => void,
    isWanted: () => boolean,
    solve?: (script: string) => string,
  ): boolean;
}

declare module "z3-solver/build/z3-built.js" {
  export default function start(options: { wasmBinary: ArrayBuffer }): Promise<{
    HEAPU8: Uint8Array;
    UTF8ToString(address: number): string;
    _malloc(bytes: number): number;
    _free(address: number): void;
    _set_noop_error_handler(context: number): void;
    _Z3_mk_config(): number;
    _Z3_mk_context(config: number): number;
    _Z3_del_context(context: number): void;
    _Z3_eval_smtlib2_string(context: number, script: number): number;
  }>;
}
