// Finds the pixels that an edge crosses, from the calls that a 2D context gets. Renderers may smooth those differently.

/** Returns a byte for each pixel, which drawing sets to 1 if an edge crosses it, or 2 if that of a path or a text is near. The caller clears them. */
window.watchEdges = (canvas) => {
  const context = canvas.getContext("2d");
  const edges = new Uint8Array(canvas.width * canvas.height);
  // Firefox smooths an image that it shrinks, even when told not to.
  const blendsSmallTexels = navigator.userAgent.includes("Firefox");
  let path = [];
  let outline = new Path2D();
  // It has one more pixel on each side.
  const alone = new OffscreenCanvas(canvas.width + 2, canvas.height + 2).getContext("2d", { willReadFrequently: true });

  /** Marks the pixels that pass a test. It is given a pixel's middle in the units of a transform, and the inverse of that. */
  function mark(transform, test) {
    const { a, b, c, d, e, f } = transform.inverse();
    const inverse = { a, b, c, d };
    for (let i = 0; i < edges.length; i++) {
      const [x, y] = [(i % canvas.width) + 0.5, Math.floor(i / canvas.width) + 0.5];
      if (test(a * x + c * y + e, b * x + d * y + f, inverse)) edges[i] ||= 1;
    }
  }

  /** An upright edge that lies between two pixels crosses neither. */
  function markBox(x, y, width, height, transform = context.getTransform(), thin = false, slack = 0) {
    const upright = Math.abs(transform.a * transform.b) + Math.abs(transform.c * transform.d) < 1e-6;
    const reach = (upright && !thin ? 0.499 : 1.1) + slack;
    const outside = (at, from, length) =>
      Math.max(Math.min(from, from + length) - at, at - Math.max(from, from + length));
    mark(transform, (u, v, { a, b, c, d }) => {
      const distance = Math.max(outside(u, x, width) / Math.hypot(a, c), outside(v, y, height) / Math.hypot(b, d));
      return Math.abs(distance) < reach;
    });
  }

  function markCircle(x, y, radius) {
    mark(context.getTransform(), (u, v, { a, b, c, d }) => {
      const length = Math.hypot(u - x, v - y);
      const unitsPerPixel = Math.hypot(a * (u - x) + b * (v - y), c * (u - x) + d * (v - y)) / length;
      return !(Math.abs(length - radius) > 1.1 * unitsPerPixel);
    });
  }

  function markLine([x1, y1], [x2, y2], width) {
    const along = context
      .getTransform()
      .translate(x1, y1)
      .rotateFromVector(x2 - x1, y2 - y1);
    markBox(0, -width / 2, Math.hypot(x2 - x1, y2 - y1), width, along, width <= 2);
  }

  /** Marks the pixels whose middle is so near the border of two square texels that either is right. */
  function markTexels(columns, rows, x, y, width, height) {
    const offBorder = (at, step) => Math.abs(at - step * Math.round(at / step));
    const [texelWidth, texelHeight] = [width / columns, height / rows];
    mark(context.getTransform(), (u, v, { a, b, c, d }) => {
      if (u < x || u > x + width || v < y || v > y + height) return false;
      const [pixelWidth, pixelHeight] = [Math.hypot(a, c), Math.hypot(b, d)];
      if (blendsSmallTexels && (texelWidth < pixelWidth || texelHeight < pixelHeight)) return true;
      return Math.min(offBorder(u - x, texelWidth) / pixelWidth, offBorder(v - y, texelHeight) / pixelHeight) < 0.02;
    });
  }

  /** Draws a path or a text by itself, and marks the pixels that are near any change in it. */
  function markOutline(method, args, opacity = 1) {
    const { width, height } = canvas;
    alone.reset();
    alone.globalAlpha = opacity;
    alone.setTransform(new DOMMatrix().translate(1, 1).multiply(context.getTransform()));
    for (const name of ["lineWidth", "lineJoin", "font", "textAlign", "textBaseline"]) alone[name] = context[name];
    alone[method](...args);
    const bytes = alone.getImageData(0, 0, width + 2, height + 2).data;
    const alpha = (x, y) => bytes[4 * (x + y * (width + 2)) + 3];
    for (let i = 0; i < edges.length; i++) {
      const [x, y] = [i % width, Math.floor(i / width)];
      const middle = alpha(x + 1, y + 1);
      const partlyCovered = opacity === 1 && middle % 255;
      for (let k = 0; k < 9; k++)
        if (partlyCovered || alpha(x + (k % 3), y + Math.floor(k / 3)) !== middle) edges[i] = 2;
    }
  }

  const watchers = {
    beginPath: () => ([path, outline] = [[], new Path2D()]),
    moveTo: (...point) => path.push({ point }),
    lineTo: (...point) => path.push({ point }),
    quadraticCurveTo: () => path.push({}),
    closePath() {},
    arc: (...circle) => path.push({ circle }),
    fillText: (...args) => markOutline("fillText", args),
    // The edge of one letter's outline shows within another's, unless they are opaque.
    strokeText(...args) {
      for (const opacity of [1, 0.5]) markOutline("strokeText", args, opacity);
    },
    rect: markBox,
    // A context turns or mirrors a rectangle's corners as floats, which misplaces the edges of a huge one.
    fillRect(...box) {
      const transform = context.getTransform();
      const straight = transform.a > 0 && transform.d > 0 && transform.b === 0;
      markBox(...box, transform, false, straight ? 0 : Math.hypot(...box) / 2 ** 22);
    },
    strokeRect(x, y, width, height) {
      const [left, top] = [Math.min(x, x + width), Math.min(y, y + height)];
      for (const grown of [context.lineWidth, -context.lineWidth]) {
        const box = [left - grown / 2, top - grown / 2, Math.abs(width) + grown, Math.abs(height) + grown];
        markBox(...box, context.getTransform(), context.lineWidth < 2);
      }
    },
    drawImage(image, ...numbers) {
      const box = numbers.slice(-4);
      markBox(...box);
      const texels = numbers.length > 4 ? numbers.slice(2, 4) : [image.width, image.height];
      if (!context.imageSmoothingEnabled) markTexels(...texels, ...box);
    },
    fill: () => (path.length === 1 && path[0].circle ? markCircle(...path[0].circle) : markOutline("fill", [outline])),
    stroke() {
      const { lineWidth } = context;
      const [x, y, radius] = path[0]?.circle ?? [];
      if (path.length > 2) markOutline("stroke", [outline]);
      else if (radius) for (const side of [-1, 1]) markCircle(x, y, radius + (side * lineWidth) / 2);
      else if (path.length === 2) markLine(path[0].point, path[1].point, lineWidth);
    },
    clip() {
      for (const [i, { point }] of path.entries()) markLine(point, path.at(i - 1).point, 0);
    },
  };
  for (const [name, watch] of Object.entries(watchers)) {
    const real = context[name].bind(context);
    context[name] = (...args) => {
      if (name !== "drawImage" || context.globalAlpha > 0) watch(...args);
      outline[name]?.(...args);
      real(...args);
    };
  }
  return edges;
};
