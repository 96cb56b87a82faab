// The image that stands in for a loop's first picture.

import { shorten } from "./failure";

/**
 * The image is the canvas's background, because drawing one from another origin would taint the canvas. An animation
 * holds it there, so the page's own styles are never touched.
 */
export class Poster {
  #src = "";
  #shown?: Animation;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly refuse: (message: string) => void,
  ) {}

  /** Shows the image at `src` once it has loaded, or none if `src` is empty. A bad one leaves the last in place. */
  show(src: string): void {
    if (src === this.#src) return;
    this.#src = src;
    if (!src) {
      this.#shown?.cancel();
      return;
    }
    const image = new Image();
    image.onload = () => {
      if (src !== this.#src) return;
      const style = {
        backgroundImage: `url(${JSON.stringify(image.src)})`,
        backgroundPosition: "center",
        backgroundSize: "contain",
        backgroundRepeat: "no-repeat",
      };
      this.#shown?.cancel();
      this.#shown = this.canvas.animate([style, style], { fill: "forwards" });
    };
    image.onerror = () => {
      if (src !== this.#src) return;
      this.refuse(`poster="${shorten(src)}" did not load as an image. Check the address, and any img-src policy.`);
    };
    image.src = src;
  }
}
