// Random steps for a sketch, and the images that they draw.

window.randomLists = (() => {
  const side = 64;
  const unseenSprites = 512;

  /** Neighbours differ by enough to show a shift of one, and by so little that coarse smoothing is only rounding. */
  function pattern(width, height, phase) {
    const wave = (at) => Math.abs(((28 * at) % 448) - 224);
    return sketch.picture(width, height, (x, y) => [
      16 + wave(x + phase),
      16 + wave(y + 3 * phase),
      (70 * phase) % 256,
      phase % 2 ? 255 : 255 - wave(x + y) / 2,
    ]);
  }

  // Small files share a texture, and a large one has its own. So has each layer, and there are more of those than texture units.
  const files = [pattern(8, 8, 0), pattern(12, 5, 1), pattern(40, 40, 2), pattern(130, 20, 3)];
  const pixels = Array.from({ length: 16 }, (_, i) => pattern(6, 6, i));
  const layer = { width: 12, height: 12, steps: [] };
  const sizes = [...files, layer, ...pixels];
  const layerIndex = files.length;

  /** Returns the steps of a seed. It may change the layers, and then begins with the steps that say so. */
  function steps(seed, { smoothsSmallImages = true } = {}) {
    let state = Math.imul(seed + 1, 0x9e3779b1);
    function random() {
      state = (state + 0x6d2b79f5) | 0;
      const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
      return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
    }
    const between = (low, high) => low + random() * (high - low);
    const below = (limit) => Math.floor(between(0, limit));
    const oneIn = (count) => below(count) === 0;
    const oneOf = (...choices) => choices[below(choices.length)];
    const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

    const rarely = (number, ...others) => (oneIn(120) ? oneOf(NaN, Infinity, -Infinity, ...others) : number);
    const rounded = (number) => oneOf(number, Math.round(number));
    const place = () => rarely(rounded(between(-8, side - 8)), 1e9, -1e9, 1e300);
    const length = () => rarely(rounded(between(6, 50)) * oneOf(1, 1, 1, -1), 0, 1e-3, 1e5, 1e9, 1e300);
    const lineWidth = () => rarely(oneOf(0.4, 1, 2, 7, between(3, 20)), 0, -1);
    const color = (alpha = oneOf(255, below(256))) => below(2 ** 24) * 256 + alpha;
    const box = () => [place(), place(), length(), length()];
    const triangle = () => times(6, place);
    const angle = () => oneOf(0, Math.PI / 2, Math.PI, between(-4, 4), between(-4, 4));
    const clear = () => ["Clear", color(oneOf(255, 255, 0, 128))];

    function look(index = oneIn(4) ? below(sizes.length) : below(layerIndex + 2)) {
      const { width, height } = sizes[index];
      const [x, y] = [below(width), below(height)];
      const [right, down] = [1 + below(width - x), 1 + below(height - y)];
      const outside = [x - 4, y - 4, right + below(9), down + below(9)];
      return {
        index,
        region: oneOf(undefined, undefined, [x, y, right, down], [x + right, y + down, -right, -down], outside),
        tint: oneOf(undefined, undefined, color()),
        silhouette: oneIn(6) ? color() : undefined,
        pixelated: oneIn(2) || (!smoothsSmallImages && width > 8),
      };
    }
    function sprite() {
      const image = look();
      const [width, height] = image.region?.slice(2) ?? [sizes[image.index].width, sizes[image.index].height];
      return [
        ["Sprite", image, place(), place(), length() / (width || 1), length() / (height || 1), rarely(angle(), 1e6)],
      ];
    }
    /** The GPU reads a long stretch of sprites straight from the list. Most of these have no alpha. */
    function crowd() {
      const unseen = ["Sprite", { index: 0, tint: 0 }, 9, 9, 1, 1, 0];
      return [...times(unseenSprites, () => unseen), ...times(oneOf(4, 20), () => oneOf(sprite, image)()).flat()];
    }
    /** Draws a shape often enough for the GPU to take it, in other places and colours. */
    const recurring = (make) => times(oneOf(1, 5, 5), () => make(between(4, side - 16), between(4, side - 16)));
    function texts() {
      const start = oneOf("Wide", "fifty ", "x", "é", "نص ", "");
      const style = {
        family: oneOf("serif", "sans-serif"),
        size: oneOf(12, 16, 23.5),
        align: below(3),
        baseline: below(4),
      };
      const how = oneOf([], [oneOf(1, 1, 3, 5)]);
      return recurring((x, y) => [
        how.length ? "StrokeText" : "Text",
        start + oneOf(7, 11, 42),
        x,
        y,
        ...how,
        style,
        color(),
      ]);
    }
    function figures() {
      const corners = times(3 + below(3), () => [between(0, 7), between(6, 20)]).sort();
      const [curved, closed, width] = [oneIn(3), oneIn(2), oneOf(0, 0, 1, 3)];
      return recurring((x, y) => {
        const [turn, scale] = [oneOf(0, angle()), width ? 1 : oneOf(1, between(0.7, 1.5))];
        const at = ([radians, reach]) => [
          x + scale * reach * Math.cos(radians + turn),
          y + scale * reach * Math.sin(radians + turn),
        ];
        const path = corners.map((corner) => ["LineTo", ...at(corner)]);
        if (curved) path.push(["QuadTo", x, y, ...at([0, 9])], ["Arc", x, y, 9 * scale, turn, turn + 2]);
        if (closed) path.push(["Close"]);
        return width ? ["Stroke", path, width, color()] : ["Fill", path, color()];
      });
    }
    /** One path, which the pen puts in other places. */
    function repeats() {
      const [from, width] = [oneOf(0, 0, 1e8), oneOf(0, 0, 1, 3)];
      const path = times(3 + below(3), () => ["LineTo", from + between(-12, 12), between(-12, 12)]);
      return recurring((x, y) => [
        ["Save"],
        ["Translate", rarely(x), y],
        ["Rotate", angle()],
        ["Scale", oneOf(1, -1, between(0.8, 2)), oneOf(1, 1.5)],
        ["Translate", -from, 0],
        ["Fade", oneOf(1, 0.6)],
        width ? ["Stroke", path, width, color()] : ["Fill", path, color()],
        ["Restore"],
      ]).flat();
    }
    function roundRect() {
      const path = [["RoundRect", ...box(), rarely(oneOf(0, 2, between(1, 30)))]];
      return [oneOf(["Fill", path, color()], ["Stroke", path, lineWidth(), color()])];
    }
    const image = () => [["Image", look(), ...box()]];
    const blend = () => [["Blend", below(5)]];
    const restore = () => [["Restore"]];
    const moves = [
      ...[image, image, image, sprite, sprite, sprite, blend, blend, blend, restore, restore, restore],
      () => [["FillRect", ...box(), color()]],
      (shared = color()) => times(3, () => ["FillRect", ...box(), shared]),
      () => [["StrokeRect", ...box(), lineWidth(), color()]],
      () => [["FillCircle", place(), place(), Math.abs(length()) / 2, color()]],
      () => [["StrokeCircle", place(), place(), 10 + Math.abs(length()) / 3, lineWidth(), color()]],
      () => [["Line", place(), place(), place(), place(), lineWidth(), color()]],
      () => [oneOf(["FillPath", ...triangle(), color()], ["StrokePath", ...triangle(), lineWidth(), color()])],
      ...[texts, figures, repeats, roundRect],
      () => [["FillGradient", ...triangle(), color()]],
      () => [["Save"], ["Fade", between(0.3, 1)]],
      () => [["Snap", !oneIn(3)]],
      () => [["Save"], ["ClipRect", ...box()]],
      () => (oneIn(2) ? [["Save"], ["ClipPath", ...triangle()]] : [clear()]),
      () => [["Save"], ["Translate", rarely(between(-9, 9)), between(-9, 9)]],
      // About the middle, or little would stay in sight.
      (factor = () => oneOf(1, -1, between(0.8, 2))) => [
        ["Save"],
        ["Translate", side / 2, side / 2],
        ["Rotate", angle()],
        ["Scale", factor(), factor()],
        ["Translate", -side / 2, -side / 2],
      ],
    ];

    const list = [];
    if (oneIn(4)) {
      layer.steps = [
        clear(),
        ["Image", { index: 0, tint: color() }, -2, -2, 16, 16],
        ...blend(),
        ["FillRect", 2, 1, 5, 3, 256 * (color() >>> 8) + 24],
      ];
      pixels[0].data.set(pattern(6, 6, below(16)).data);
      list.push(["Repaint", layerIndex], ["Repaint", layerIndex + 1]);
    }
    if (oneIn(8)) list.push(...blend(), ["FillRect", ...box(), color()]); // a blend outlasts a Clear
    if (!oneIn(3)) list.push(clear());
    // A background, so that even a short range of seeds has many pixels that no edge crosses.
    if (seed % 4 === 0 || seed < 20) list.push(["Image", { index: 3, region: [0, 0, 20, 20] }, 0, 0, side, side]);
    if (oneIn(8)) {
      list.push(...times(25, (i) => ["Image", look(i % sizes.length), 12 * (i % 5), 12 * Math.floor(i / 5), 12, 12]));
    }
    if (oneIn(6)) list.push(...oneOf(...moves)(), ...crowd());
    return list.concat(...times(4 + below(16), () => oneOf(...moves)()));
  }

  /** Throws if a function finds a flaw in some steps, and names as few of them as still have one. */
  function check(seed, list, flawOf) {
    if (!flawOf(list)) return;
    for (const count of [64, 1]) {
      for (let i = list.length - count; i >= 0; i -= count) {
        if (flawOf(list.toSpliced(i, count))) list = list.toSpliced(i, count);
      }
    }
    const shown = list.filter((step, i) => step !== list[i - 1]);
    throw new Error(`seed ${seed}: ${flawOf(list)}, for ${prelude.show(shown)} (${list.length} steps)`);
  }

  return {
    side,
    unseenSprites,
    steps,
    check,
    images: () => [...files.map((file) => sketch.file(file)), layer, ...pixels],
  };
})();
