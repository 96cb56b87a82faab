// Puts images on the GPU. Small ones share textures, so that a crowd of many kinds is still one draw call.

import type { ImageSource } from "../loader/protocol";
import type { Bitmap } from "./bitmap";

const sharedSide = 1024;
/** The longest side of an image that goes in a shared texture. */
const maxSharedSide = 128;

export class Texture {
  /** Null once it is deleted, or lost with its context. */
  handle: WebGLTexture | null;
  /** The batch in which it was last bound, and to which unit. */
  batch = -1;
  unit = 0;
  users = 0;
  readonly #owner: Textures;

  constructor(owner: Textures, handle: WebGLTexture) {
    this.#owner = owner;
    this.handle = handle;
  }

  leave(): void {
    if (--this.users === 0) this.#owner.delete(this);
  }
}

/** Where an image lies in a texture. */
export interface Placement {
  texture: Texture;
  x: number;
  y: number;
  /** Its pixels have yet to be uploaded. */
  stale: boolean;
}

export class Textures {
  readonly maxSide: number;
  readonly #gl: WebGL2RenderingContext;
  readonly #all = new Set<Texture>();
  // Images are laid in the latest shared texture in rows. Their room comes back only when all have left it.
  #shared?: Texture;
  #x = 0;
  #y = 0;
  #rowHeight = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.maxSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  }

  /** Finds room for an image. It may bind a new texture to the active unit. */
  place({ width, height, source }: Bitmap): Placement {
    const side = Math.min(sharedSide, this.maxSide);
    let placement: Placement;
    if ("getContext" in source || Math.max(width, height) > Math.min(maxSharedSide, side)) {
      placement = { texture: this.#create(width, height), x: 0, y: 0, stale: true };
    } else {
      if (this.#x + width > side) [this.#x, this.#y, this.#rowHeight] = [0, this.#y + this.#rowHeight, 0];
      if (!this.#shared?.handle || this.#y + height > side) {
        this.#shared = this.#create(side, side);
        this.#x = this.#y = this.#rowHeight = 0;
      }
      placement = { texture: this.#shared, x: this.#x, y: this.#y, stale: true };
      this.#x += width;
      this.#rowHeight = Math.max(this.#rowHeight, height);
    }
    placement.texture.users++;
    return placement;
  }

  /** Uploads an image to its texture, which must be bound to the active unit. */
  upload({ source, isCopy }: Bitmap, placement: Placement): void {
    const gl = this.#gl;
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      placement.x,
      placement.y,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      isCopy ? onCanvas(source) : source,
    );
    placement.stale = false;
  }

  delete(texture: Texture): void {
    if (this.#all.delete(texture)) this.#gl.deleteTexture(texture.handle);
    texture.handle = null;
  }

  /** Forgets all textures, as their context has been lost. */
  lose(): void {
    for (const texture of this.#all) texture.handle = null;
    this.#all.clear();
  }

  #create(width: number, height: number): Texture {
    const gl = this.#gl;
    const texture = new Texture(this, gl.createTexture());
    gl.bindTexture(gl.TEXTURE_2D, texture.handle);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    this.#all.add(texture);
    return texture;
  }
}

/** WebKit uploads a bitmap that a canvas has made with its alpha not premultiplied, whatever WebGL is told. */
function onCanvas(source: ImageSource): OffscreenCanvas {
  const canvas = new OffscreenCanvas(source.width, source.height);
  canvas.getContext("2d")?.drawImage(source, 0, 0);
  return canvas;
}
