// Places the four corners of one shape. program.ts says what the attributes hold.
// The uniform size is the picture's width and height, and 1 if its top row is its last, as on a canvas, or else -1.

layout(location = 0) in vec2 start;
layout(location = 1) in vec4 sides;
layout(location = 2) in uvec2 paint;
layout(location = 3) in vec4 last;

uniform int spriteFlags; // for the sprites of a list, or -1 for whole instances
uniform sampler2D sources; // each is a region, with its kind and its flags times 65,536 added to its x

flat out vec4 toUnit; // the matrix from pixels to the square from -1 to 1
flat out vec2 pixel; // one pixel's size in that square, or 0 for hard edges
flat out vec3 place; // its centre, and its alpha
flat out uint look; // 0xRRGGBB00, plus its kind and its flags
flat out vec4 detail; // the last four words of an instance

void main() {
  vec4 axes = sides * .5;
  place = vec3(start + (axes.xy + axes.zw), float(paint.x & 255u) / 255. * float(paint.y & FULL) / float(FULL));
  look = paint.y >> SHIFT;
  detail = last;
  if (spriteFlags >= 0) {
    detail = texelFetch(sources, ivec2(look % COLUMNS, look / COLUMNS), 0);
    look = uint(detail.x) >> 16 | uint(spriteFlags);
    detail.x = float(uint(detail.x) & 65535u);
    if (detail.z == 0.) axes = vec4(0); // its image is not there
  }
  look |= paint.x & ~255u;

  // An upright pixelated image is stretched to whole pixels. See wholepixels.ts, which does the same in 2D.
  vec4 lengths = abs(axes);
  bool straight = lengths.y + lengths.z < 1. / 128.;
  vec2 reach = axes.xy + axes.zw;
  bool pixelated = (look & 15u) < RECTANGLE && (look & SMOOTH) == 0u;
  if (pixelated && (straight || lengths.x + lengths.w < 1. / 128.) && min(abs(reach.x), abs(reach.y)) > .499) {
    vec2 from = floor(place.xy - reach + .501), to = floor(place.xy + reach + .501);
    place.xy = (from + to) * .5;
    axes = (to - from).xyxy * (straight ? vec4(.5, 0, 0, .5) : vec4(0, .5, .5, 0));
  }

  mat2 toPixels = mat2(axes);
  toUnit = vec4(axes.w, -axes.y, -axes.z, axes.x) / determinant(toPixels);
  pixel = vec2(length(toUnit.xz), length(toUnit.yw));

  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.;
  vec2 at = place.xy + toPixels * (corner * (1. + pixel));
  // Chrome's 2D context gives hard edges to an upright image of a pixel or more, so tiles have no seams.
  bool upright = axes.xz * axes.yw == vec2(0);
  if ((look & 15u) < RECTANGLE && upright && max(pixel.x, pixel.y) <= 2.) {
    at = floor(place.xy + toPixels * corner + .5);
    pixel = vec2(0);
  }
  gl_Position = abs(determinant(toPixels)) > 1e-9 ? vec4((at / size.xy - .5) * vec2(2, -2. * size.z), 0, 1) : vec4(2, 2, 0, 1);
}
