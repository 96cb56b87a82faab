// Loops that draw what a test says. probe/sketch_js.go lists the steps, and the kinds of image.

window.sketches = [];

window.sketch = {
  /** Adds a loop in which a unit is a pixel. */
  async open(renderer, width, height, images = []) {
    const page = { images, steps: [] };
    const element = prelude.add({
      src: "/dist/probe/main.wasm",
      scene: "sketch",
      "data-sketch": sketches.push(page) - 1,
      style: `width: ${width}px; max-width: none`,
      renderer,
      width,
      height,
    });
    await element.ready;
    await prelude.until(() => element.canvas.width === width && element.canvas.height === height);
    return Object.assign(page, {
      element,
      /** Draws a frame, and returns how many of its shapes the GPU drew. */
      draw(steps) {
        page.steps = steps;
        element.step();
        return element.stats.gpuShapes;
      },
      read: (...box) => sketch.read(element.canvas, ...box),
    });
  },

  /** Returns premultiplied pixels, in which rounding is never more than it looks. */
  read(canvas, x = 0, y = 0, width = canvas.width, height = canvas.height) {
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    copy.drawImage(canvas, -x, -y);
    const bytes = copy.getImageData(0, 0, width, height).data;
    return bytes.map((byte, i) => (i % 4 === 3 ? byte : (byte * bytes[i | 3]) / 255));
  },

  /** Spoils a canvas's picture to tell. Only an accelerated one smooths the edges of an upright image. */
  isAccelerated(canvas) {
    const dot = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    dot.fillRect(0, 0, 1, 1);
    const context = canvas.getContext("2d");
    context.reset();
    context.drawImage(dot.canvas, 0.5, 0, 4, 4);
    const alpha = sketch.read(canvas, 0, 1, 1, 1)[3];
    return alpha > 0 && alpha < 255;
  },

  /** Returns the most by which two pictures differ in any byte. */
  difference(a, b) {
    prelude.equal(a.length, b.length, "the bytes in two pictures");
    return a.reduce((most, byte, i) => Math.max(most, Math.abs(byte - b[i])), 0);
  },

  /** Returns an ImageData, from a function that gives the four bytes at a place. */
  picture(width, height, bytesAt) {
    const picture = new ImageData(width, height);
    for (let i = 0; i < width * height; i++) picture.data.set(bytesAt(i % width, Math.floor(i / width)), 4 * i);
    return picture;
  },

  /** Encodes an ImageData. */
  file(picture, type = "image/png") {
    const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
    canvas.getContext("2d", { willReadFrequently: true }).putImageData(picture, 0, 0);
    return Uint8Array.from(atob(canvas.toDataURL(type, 1).split(",")[1]), (letter) => letter.charCodeAt(0));
  },
};
