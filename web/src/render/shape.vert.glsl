// Places the four corners of one shape. program.ts says what the attributes hold.

layout(location = 0) in vec4 first;
layout(location = 1) in vec3 second;
layout(location = 2) in uvec3 third;

// For packed sprites: what their operation says of them all, and the last three words of an instance. Otherwise source is 0.
uniform vec3 header;
uniform uvec3 source;

flat out vec4 toUnit; // the matrix from pixels to the square from -1 to 1
flat out vec2 pixel; // one pixel's size in that square, or 0 for hard edges
flat out vec3 place;
flat out uvec3 look;

void main() {
  vec4 axes = first;
  place = second;
  look = third;
  if (source.z > 0u) {
    vec2 turn = vec2(cos(second.x), sin(second.x));
    axes = vec4(turn, -turn.y, turn.x) * first.zzww * header.xyxy * .5;
    place = vec3(first.xy, header.z * float(third.x & 255u) / 255.);
    look = uvec3(third.x & ~255u | source.x, source.yz);
  }

  // An upright pixelated image is stretched to whole pixels. See wholepixels.ts, which does the same in 2D.
  vec4 lengths = abs(axes);
  bool straight = lengths.y + lengths.z < 1. / 128.;
  vec2 reach = axes.xy + axes.zw;
  bool pixelated = (look.x & 15u) < RECTANGLE && (look.x & SMOOTH) == 0u;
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
  if ((look.x & 15u) < RECTANGLE && upright && max(pixel.x, pixel.y) <= 2.) {
    at = floor(place.xy + toPixels * corner + .5);
    pixel = vec2(0);
  }
  gl_Position = vec4((at / size - .5) * vec2(2, -2), 0, 1);
}
