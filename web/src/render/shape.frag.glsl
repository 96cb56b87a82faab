// Colours one pixel of a shape, with premultiplied alpha. See shape.vert.glsl for what comes in.

uniform vec4 clip; // left, top, right, bottom

flat in vec4 toUnit;
flat in vec2 pixel;
flat in vec3 place;
flat in uint look;
flat in vec4 detail;

out vec4 color;

// How much of a pixel at some place lies between -reach and reach.
vec2 cover(vec2 at, vec2 reach, vec2 side) {
  return clamp((at + reach) / side + .5, 0., 1.) - clamp((at - reach) / side + .5, 0., 1.);
}

// How much of a pixel lies in a rectangle whose corners have some radii.
float coverRounded(vec2 at, vec2 reach, vec2 radii) {
  vec2 straight = cover(at, reach, pixel);
  vec2 past = abs(at) - reach + radii;
  if (min(min(past.x, past.y), min(radii.x, radii.y)) <= 0.) return straight.x * straight.y;
  float radius = length(past / radii);
  float side = length(sign(at) * past / radii / radii / radius * mat2(toUnit));
  return min(straight.x * straight.y, clamp(.5 + (1. - radius) / side, 0., 1.));
}

void main() {
  vec2 at = vec2(gl_FragCoord.x, size.z > 0. ? size.y - gl_FragCoord.y : gl_FragCoord.y);
  vec2 unit = mat2(toUnit) * (at - place.xy);
  vec2 hole = detail.xy;
  uint kind = look & 15u;
  vec2 outer = pixel.x > 0. ? cover(unit, vec2(1), pixel) : vec2(1);
  float covered = outer.x * outer.y;
  color = vec4(1);

  if (kind == CIRCLE) {
    float radius = length(unit);
    float side = radius > 1e-6 ? length(unit / radius * mat2(toUnit)) : pixel.x;
    vec2 discs = cover(vec2(radius), vec2(1, hole.x), vec2(side));
    covered = (discs.x - discs.y) * min(1., 1.57 / side); // a speck covers its area, and not its width
  } else if (kind == RECTANGLE) {
    covered = coverRounded(unit, vec2(1), detail.zw) - coverRounded(unit, hole, min(hole, detail.zw - 1. + hole));
  } else {
    vec2 from = detail.xy;
    vec2 extent = detail.zw;
    vec2 texel = (unit * .5 + .5) * extent;
    // Settles a tie as a 2D context does, and never moves a border by more than a hundredth of a pixel.
    vec2 nudge = min(.005 * extent * (abs(toUnit.xy) + abs(toUnit.zw)), 1e-3);
    if ((look & SMOOTH) == 0u) texel = floor(texel - nudge) + .5;
    // Never nearer to the region's edge than the middle of a texel, so that no neighbour is blended in.
    color = texelAt(kind, from + clamp(texel, vec2(.5), extent - .5));
    if ((look & SILHOUETTE) != 0u) color = color.aaaa;
  }

  vec2 inClip = clamp(min(at + .5, clip.zw) - max(at - .5, clip.xy), 0., 1.);
  color.rgb *= vec3(uvec3(look) >> uvec3(24, 16, 8) & 255u) / 255.;
  color *= place.z * covered * inClip.x * inClip.y;
  if ((look & INVERTED) != 0u) color.rgb = color.a - color.rgb;
  if ((look & LIGHT) != 0u) color.a = 0.;
}
