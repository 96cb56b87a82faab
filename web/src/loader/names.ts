// Go's glue decodes a property's name at each use, and each frame needs eight. Remembering them is quicker.

const maxLength = 32;
const maxNames = 256;

/** Stands in for the glue's TextDecoder. */
export class NameDecoder {
  readonly #decoder = new TextDecoder();
  /** By address. That is only a hint, as Go may since have put other bytes there. */
  readonly #names = new Map<number, string>();

  decode(bytes: DataView | Uint8Array): string {
    if (!(bytes instanceof DataView) || bytes.byteLength > maxLength) return this.#decoder.decode(bytes);
    const known = this.#names.get(bytes.byteOffset);
    if (known !== undefined && isAsciiOf(bytes, known)) return known;
    if (this.#names.size === maxNames) this.#names.clear();
    const name = this.#decoder.decode(bytes);
    this.#names.set(bytes.byteOffset, name);
    return name;
  }
}

function isAsciiOf(bytes: DataView, text: string): boolean {
  if (bytes.byteLength !== text.length) return false;
  for (let i = 0; i < text.length; i++) {
    if (bytes.getInt8(i) !== text.charCodeAt(i)) return false; // a byte that is not ASCII is negative
  }
  return true;
}
