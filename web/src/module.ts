// The entry of the npm package. Bundlers know this form of URL, and copy the wasm into their output.

import type { mount as Mount } from "./api";
import { setUp } from "./setup";

export const mount: typeof Mount = setUp(new URL("./main.wasm", import.meta.url).href);
