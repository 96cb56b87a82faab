// WebGL's constants. Unlike the context's properties, these become plain numbers in the bundle. Their types check them.

type GL = WebGL2RenderingContext;

export const ARRAY_BUFFER: GL["ARRAY_BUFFER"] = 0x8892;
export const BLEND: GL["BLEND"] = 0x0be2;
export const COLOR_BUFFER_BIT: GL["COLOR_BUFFER_BIT"] = 0x00004000;
export const DST_ALPHA: GL["DST_ALPHA"] = 0x0304;
export const DST_COLOR: GL["DST_COLOR"] = 0x0306;
export const FLOAT: GL["FLOAT"] = 0x1406;
export const FRAGMENT_SHADER: GL["FRAGMENT_SHADER"] = 0x8b30;
export const FUNC_ADD: GL["FUNC_ADD"] = 0x8006;
export const FUNC_SUBTRACT: GL["FUNC_SUBTRACT"] = 0x800a;
export const LINEAR: GL["LINEAR"] = 0x2601;
export const LINK_STATUS: GL["LINK_STATUS"] = 0x8b82;
export const MAX_TEXTURE_SIZE: GL["MAX_TEXTURE_SIZE"] = 0x0d33;
export const ONE: GL["ONE"] = 1;
export const ONE_MINUS_SRC_ALPHA: GL["ONE_MINUS_SRC_ALPHA"] = 0x0303;
export const ONE_MINUS_SRC_COLOR: GL["ONE_MINUS_SRC_COLOR"] = 0x0301;
export const RENDERER: GL["RENDERER"] = 0x1f01;
export const RGBA: GL["RGBA"] = 0x1908;
export const RGBA8: GL["RGBA8"] = 0x8058;
export const STREAM_DRAW: GL["STREAM_DRAW"] = 0x88e0;
export const TEXTURE0: GL["TEXTURE0"] = 0x84c0;
export const TEXTURE_2D: GL["TEXTURE_2D"] = 0x0de1;
export const TEXTURE_MIN_FILTER: GL["TEXTURE_MIN_FILTER"] = 0x2801;
export const TRIANGLE_STRIP: GL["TRIANGLE_STRIP"] = 0x0005;
export const UNPACK_PREMULTIPLY_ALPHA_WEBGL: GL["UNPACK_PREMULTIPLY_ALPHA_WEBGL"] = 0x9241;
export const UNSIGNED_BYTE: GL["UNSIGNED_BYTE"] = 0x1401;
export const UNSIGNED_INT: GL["UNSIGNED_INT"] = 0x1405;
export const VERTEX_SHADER: GL["VERTEX_SHADER"] = 0x8b31;
export const ZERO: GL["ZERO"] = 0;
