// Packs what has changed from one picture to the next. film.Picture.Changed reads it.

let before: Uint32Array | undefined;

/** Returns base64. For each row that has changed it has the row, a left and a right end, and the colours between. */
export function packChanges({ width, height, data }: ImageData): string {
  const pixels = new Uint32Array(data.buffer);
  const last = before ?? new Uint32Array(pixels.length); // transparent, which no picture is
  before = pixels;
  const packed = new Uint8Array(height * (6 + 3 * width));
  const view = new DataView(packed.buffer);
  let length = 0;
  for (let y = 0; y < height; y++) {
    const row = y * width;
    let [left, right] = [0, width];
    while (left < right && pixels[row + left] === last[row + left]) left++;
    while (left < right && pixels[row + right - 1] === last[row + right - 1]) right--;
    if (left === right) continue;
    for (const number of [y, left, right]) {
      view.setUint16(length, number);
      length += 2;
    }
    for (let i = 4 * (row + left); i < 4 * (row + right); i++) {
      if (i % 4 !== 3) packed[length++] = data[i];
    }
  }
  let text = "";
  for (let i = 0; i < length; i += 8192) {
    text += Reflect.apply(String.fromCharCode, null, packed.subarray(i, Math.min(i + 8192, length)));
  }
  return btoa(text);
}
