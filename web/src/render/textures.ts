// Puts images on the GPU. Small ones share textures, so that a crowd of many kinds is still one draw call.

import { type Bitmap, newContext, type Texture } from "./bitmap";
import { generation, gl, maxSide } from "./gl";

const maxSharedTextureSide = 1024;
/** The longest side of an image that goes in a shared texture. */
const maxSharedSide = 128;

// Images are laid in the latest shared texture in rows. Their room comes back only when all have left it.
let shared: Texture | undefined;
let x = 0;
let y = 0;
let rowHeight = 0;

/** Binds an image's texture to the active unit, and sees that it has the image's pixels. */
export function bind(bitmap: Bitmap): Texture {
  const texture = bitmap.texture?.generation === generation ? bitmap.texture : place(bitmap);
  gl.bindTexture(gl.TEXTURE_2D, texture.handle);
  if (bitmap.stale) {
    let source: TexImageSource = bitmap.source;
    if (bitmap.usedIn) {
      // WebKit uploads a bitmap that a canvas has made with its alpha not premultiplied, whatever WebGL is told.
      const context = newContext(bitmap.width, bitmap.height, false);
      context.drawImage(source, 0, 0);
      source = context.canvas;
    }
    gl.texSubImage2D(gl.TEXTURE_2D, 0, bitmap.corner & 65535, bitmap.corner >> 16, gl.RGBA, gl.UNSIGNED_BYTE, source);
    bitmap.stale = false;
  }
  return texture;
}

/** Takes an image out of its texture, if it has one. */
export function leave(bitmap: Bitmap): void {
  const { texture } = bitmap;
  bitmap.texture = undefined;
  if (!texture || --texture.users > 0 || texture.generation !== generation) return;
  gl.deleteTexture(texture.handle);
  texture.generation = 0;
}

function place(bitmap: Bitmap): Texture {
  const { width, height } = bitmap;
  const sharedSide = Math.min(maxSharedTextureSide, maxSide);
  if ("getContext" in bitmap.source || Math.max(width, height) > maxSharedSide) {
    bitmap.texture = create(width, height);
  } else {
    if (x + width > sharedSide) [x, y, rowHeight] = [0, y + rowHeight, 0];
    if (shared?.generation !== generation || y + height > sharedSide) {
      shared = create(sharedSide, sharedSide);
      x = y = rowHeight = 0;
    }
    bitmap.texture = shared;
    bitmap.corner = x | (y << 16);
    x += width;
    rowHeight = Math.max(rowHeight, height);
  }
  bitmap.stale = true;
  bitmap.texture.users++;
  return bitmap.texture;
}

function create(width: number, height: number): Texture {
  const handle = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, handle);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  return { handle, generation, users: 0, binding: 0, unit: 0 };
}
