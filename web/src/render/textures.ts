// Puts images on the GPU. Small ones share textures, so that a crowd of many kinds is still one draw call.

import { type Bitmap, newContext, type Texture } from "./bitmap";
import { generation, gl, maxSide } from "./gl";
import { textureUnits } from "./program";

const maxSharedTextureSide = 1024;
/** The longest side of an image that goes in a shared texture. */
const maxSharedSide = 128;
/** Textures are filled on a unit that no shader reads. */
const fillingUnit = textureUnits + 1;

/** A texture that is given out in rows. Each row is for one height, rounded up. */
export class Page {
  readonly side = Math.min(maxSharedTextureSide, maxSide);
  readonly texture = create(this.side, this.side);
  /** The corner of the free part of the latest row of each height. */
  readonly #rows = new Map<number, number>();
  #bottom = 0;

  /** Returns a corner, as x plus y times 65,536, or undefined if there is no room. */
  take(width: number, height: number): number | undefined {
    if (this.texture.generation !== generation || width > this.side) return undefined;
    const step = 4 << Math.max(0, 27 - Math.clz32(height));
    const rowHeight = Math.ceil(height / step) * step;
    let corner = this.#rows.get(rowHeight);
    if (corner === undefined || (corner & 65535) + width > this.side) {
      if (this.#bottom + rowHeight > this.side) return undefined;
      corner = this.#bottom << 16;
      this.#bottom += rowHeight;
    }
    this.#rows.set(rowHeight, corner + width);
    return corner;
  }
}

let shared: Page | undefined;

/** Returns the texture of an image, with the image's pixels in it. */
export function textureOf(bitmap: Bitmap): Texture {
  const texture = bitmap.texture?.generation === generation ? bitmap.texture : place(bitmap);
  if (bitmap.stale) {
    let source: TexImageSource = bitmap.source;
    if (bitmap.usedIn) {
      // WebKit uploads a bitmap that a canvas has made with its alpha not premultiplied, whatever WebGL is told.
      const context = newContext(bitmap.width, bitmap.height, false);
      context.drawImage(source, 0, 0);
      source = context.canvas;
    }
    upload(texture, bitmap.corner, source);
    bitmap.stale = false;
  }
  return texture;
}

export function upload(texture: Texture, corner: number, source: TexImageSource): void {
  gl.activeTexture(gl.TEXTURE0 + fillingUnit);
  gl.bindTexture(gl.TEXTURE_2D, texture.handle);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, corner & 65535, corner >> 16, gl.RGBA, gl.UNSIGNED_BYTE, source);
}

/** Takes an image out of its texture. One that is then half unused is freed, and its other images move when they are next drawn. */
export function leave(bitmap: Bitmap): void {
  const { texture } = bitmap;
  bitmap.texture = bitmap.catchUp = undefined;
  if (!texture) return;
  texture.returned += bitmap.width * bitmap.height;
  if (2 * texture.returned >= texture.taken) free(texture);
}

export function free(texture: Texture): void {
  if (texture.generation !== generation) return;
  texture.generation = 0;
  // Later, as instances that are not drawn yet may show it.
  queueMicrotask(() => {
    gl.deleteTexture(texture.handle);
    gl.deleteFramebuffer(texture.framebuffer ?? null);
  });
}

function place(bitmap: Bitmap): Texture {
  const { width, height } = bitmap;
  if ("getContext" in bitmap.source || Math.max(width, height) > maxSharedSide) {
    bitmap.texture = create(width, height);
  } else {
    let corner = shared?.take(width, height);
    if (!shared || corner === undefined) {
      shared = new Page();
      corner = shared.take(width, height);
    }
    bitmap.texture = shared.texture;
    bitmap.corner = corner ?? 0;
  }
  bitmap.stale = true;
  bitmap.texture.taken += width * height;
  return bitmap.texture;
}

export function create(width: number, height: number, format: number = gl.RGBA8, filter: number = gl.LINEAR): Texture {
  const handle = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + fillingUnit);
  gl.bindTexture(gl.TEXTURE_2D, handle);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  return { handle, generation, taken: 0, returned: 0, binding: 0, unit: 0 };
}
