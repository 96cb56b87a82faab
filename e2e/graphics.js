// Counts what a page asks of WebGL and of bitmaps, and stands in for other machines.

window.graphics = {
  /** What WebGL is: as it really is here, "hardware", "missing", "refused" for its caveat, or "software" that admits to none. */
  kind: undefined,
  maxTextureSize: undefined,
  /** Called after each image that is drawn on a canvas of the page, and told if it is a hand-over. */
  onImage() {},

  requests: 0,
  /** Those that were set up to draw. */
  contexts: [],
  textures: new Set(),
  bitmaps: new Set(),
  counts: { drawCalls: 0, handOvers: 0, images: 0, uploads: 0, copies: 0 },

  /** Returns the counts of what a function does. */
  count(run) {
    for (const name in graphics.counts) graphics.counts[name] = 0;
    run();
    return { ...graphics.counts };
  },
};

{
  const { counts, contexts, textures, bitmaps } = graphics;
  const gl = WebGL2RenderingContext.prototype;

  /** Replaces a method with a function that is given the real one, the arguments and the receiver. */
  const wrap = (owner, name, replacement) => {
    const real = owner[name];
    owner[name] = function (...args) {
      return replacement(real.bind(this), args, this);
    };
  };
  const after = (owner, name, note) =>
    wrap(owner, name, (real, args, receiver) => {
      const result = real(...args);
      note({ args, result, receiver });
      return result;
    });

  wrap(HTMLCanvasElement.prototype, "getContext", (real, [type, options]) => {
    if (type === "2d") return real(type, options);
    graphics.requests++;
    const { kind } = graphics;
    if (kind === "missing" || (kind === "refused" && options.failIfMajorPerformanceCaveat)) return null;
    return real(type, kind ? { ...options, failIfMajorPerformanceCaveat: false } : options);
  });
  wrap(gl, "getParameter", (real, [name]) => {
    const unmaskedRenderer = 0x9246;
    const driver = { hardware: "A Card 9000", software: "llvmpipe (LLVM 15.0.6, 256 bits)" }[graphics.kind];
    const isDriver = name === unmaskedRenderer || (name === gl.RENDERER && real(name) !== "WebKit WebGL");
    return (isDriver && driver) || (name === gl.MAX_TEXTURE_SIZE && graphics.maxTextureSize) || real(name);
  });
  after(gl, "texStorage2D", ({ args }) => {
    prelude.ok(!(Math.max(args[3], args[4]) > graphics.maxTextureSize), "a texture is over the limit");
  });

  after(gl, "createProgram", ({ receiver }) => contexts.includes(receiver) || contexts.push(receiver));
  after(gl, "createTexture", ({ result }) => textures.add(result));
  after(gl, "deleteTexture", ({ args }) => textures.delete(args[0]));
  after(gl, "drawArraysInstanced", () => counts.drawCalls++);
  after(gl, "texSubImage2D", () => counts.uploads++);
  after(gl, "texImage2D", () => counts.uploads++);
  after(CanvasRenderingContext2D.prototype, "drawImage", ({ args }) => {
    const isHandOver = contexts.some(({ canvas }) => canvas === args[0]);
    counts[isHandOver ? "handOvers" : "images"]++;
    graphics.onImage(isHandOver);
  });
  after(OffscreenCanvas.prototype, "transferToImageBitmap", ({ result }) => {
    counts.copies++;
    bitmaps.add(result);
  });
  after(window, "createImageBitmap", ({ result }) => result.then((bitmap) => bitmaps.add(bitmap)));
  after(ImageBitmap.prototype, "close", ({ receiver }) => bitmaps.delete(receiver));
}
