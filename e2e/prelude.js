// What the tests' scripts may use.

window.prelude = (() => {
  const realTimeout = setTimeout.bind(window);
  const realNow = Date.now;
  const patienceMs = 4 * 60_000;
  // JSON alone writes NaN, Infinity and an undefined item as null, and so would find them all equal.
  function keepApart(_key, value) {
    const lost = typeof value === "number" ? !Number.isFinite(value) : value === undefined && Array.isArray(this);
    return lost ? `(${value})` : value;
  }
  const show = (value) => JSON.stringify(value, keepApart) ?? String(value);
  const $ = (selector) => document.querySelector(selector);

  function ok(condition, what) {
    if (!condition) throw new Error(what);
  }

  return {
    $,
    ok,
    show,
    equal: (got, want, what) => ok(show(got) === show(want), `${what}: got ${show(got)}, want ${show(want)}`),
    near: (got, want, within, what) =>
      ok(Number.isFinite(got) && Math.abs(got - want) <= within, `${what}: got ${got}, want ${want} ± ${within}`),
    match: (text, pattern) => ok(pattern.test(text), `${show(text)} does not match ${pattern}`),

    /** Waits for a condition. It gives up shortly before the test's own deadline, so as to say what it waited for. */
    async until(condition, describe = () => condition) {
      const deadline = realNow() + patienceMs;
      while (!(await condition())) {
        ok(realNow() < deadline, `this never held: ${describe()}`);
        await new Promise((resolve) => realTimeout(resolve, 5));
      }
    },

    /** Adds an element with these attributes. */
    add(attributes, parent = document.body) {
      const element = document.createElement("frame-loop");
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      return parent.appendChild(element);
    },

    /** Returns a list that gathers the details of a target's events. */
    record(target, type) {
      const details = [];
      target.addEventListener(type, (event) => details.push(event.detail));
      return details;
    },

    thrownBy(run) {
      try {
        run();
      } catch (error) {
        return error.message;
      }
      throw new Error(`${run} did not throw`);
    },

    part: (element, name) => element.shadowRoot.querySelector(`[part~="${name}"]`),

    /** Reads a copy, so that the canvas itself is drawn as it is for users. */
    pixels(canvas, x = 0, y = 0, width = canvas.width, height = canvas.height) {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      return copy.getImageData(x, y, width, height).data;
    },

    /** Returns where the rectangle's left edge is drawn, in scene units, to a fraction of a pixel. */
    rectangleLeft(canvas) {
      const row = prelude.pixels(canvas, 0, Math.floor(canvas.height / 2), canvas.width, 1);
      const cover = (x) => (255 - row[4 * x + 1]) / 127;
      let x = 0;
      while (x < canvas.width && cover(x) <= 0) x++;
      return ((x + 1 - cover(x)) * 750) / canvas.width;
    },
  };
})();
