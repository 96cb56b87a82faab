// Places the four corners of one shape. program.ts says what the attributes hold.

layout(location = 0) in vec4 axes;
layout(location = 1) in vec3 centerAndAlpha;
layout(location = 2) in uvec3 data;

flat out vec4 toUnit; // the matrix from pixels to the square from -1 to 1
flat out vec2 pixel; // one pixel's size in that square, or 0 for hard edges
flat out vec3 place;
flat out uvec3 look;

void main() {
  mat2 toPixels = mat2(axes);
  toUnit = vec4(axes.w, -axes.y, -axes.z, axes.x) / determinant(toPixels);
  pixel = vec2(length(toUnit.xz), length(toUnit.yw));
  place = centerAndAlpha;
  look = data;

  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.;
  vec2 at = place.xy + toPixels * (corner * (1. + pixel));
  // Chrome's 2D context gives hard edges to an upright image of a pixel or more, so tiles have no seams.
  bool upright = axes.xz * axes.yw == vec2(0);
  if ((data.x & 15u) < RECTANGLE && upright && max(pixel.x, pixel.y) <= 2.) {
    at = floor(place.xy + toPixels * corner + .5);
    pixel = vec2(0);
  }
  gl_Position = vec4((at / size - .5) * vec2(2, -2), 0, 1);
}
