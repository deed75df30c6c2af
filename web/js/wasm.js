// Takes a wasm module apart at its functions' bodies, and puts it together again.

/** @typedef {{ before: Uint8Array, bodies: Uint8Array[], after: Uint8Array }} Parts */

const CODE_SECTION = 10;

/** A body with no locals that traps. */
export const STUB = Uint8Array.of(0x00, 0x00, 0x0b);

export const isStub = (/** @type {Uint8Array} */ body) =>
  body.length === STUB.length && body.every((byte, index) => byte === STUB[index]);

/** The unsigned LEB128 number at an offset, and the offset after it. */
export function readNumber(/** @type {Uint8Array} */ bytes, /** @type {number} */ at) {
  let value = 0;
  for (let shift = 0; ; shift += 7) {
    const byte = bytes[at++];
    value |= (byte & 0x7f) << shift;
    if (!(byte & 0x80)) return [value, at];
  }
}

/** Always five bytes, which is valid as signed and as unsigned. */
export const paddedNumber = (/** @type {number} */ value) =>
  Uint8Array.from([0, 7, 14, 21, 28], (shift) => ((value >> shift) & 0x7f) | (shift < 28 ? 0x80 : 0));

/** @returns {number[]} */
const shortNumber = (/** @type {number} */ value) =>
  value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...shortNumber(value >> 7)];

export function concat(/** @type {ArrayLike<number>[]} */ pieces) {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** The count, and then each body after its size. */
export const writeBodies = (/** @type {Uint8Array[]} */ bodies) =>
  concat([shortNumber(bodies.length), ...bodies.flatMap((body) => [shortNumber(body.length), body])]);

export function readBodies(/** @type {Uint8Array} */ bytes) {
  let [count, at] = readNumber(bytes, 0);
  const bodies = [];
  while (count--) {
    const [size, start] = readNumber(bytes, at);
    at = start + size;
    bodies.push(bytes.subarray(start, at));
  }
  return bodies;
}

/** @returns {Parts} */
export function takeApart(/** @type {Uint8Array} */ module) {
  for (let at = 8; at < module.length; ) {
    const [size, start] = readNumber(module, at + 1);
    if (module[at] === CODE_SECTION) {
      const bodies = readBodies(module.subarray(start, start + size));
      return { before: module.subarray(0, at), bodies, after: module.subarray(start + size) };
    }
    at = start + size;
  }
  throw new Error("the module has no code");
}

export function putTogether(/** @type {Parts} */ { before, bodies, after }) {
  const code = writeBodies(bodies);
  return concat([before, [CODE_SECTION], shortNumber(code.length), code, after]);
}
