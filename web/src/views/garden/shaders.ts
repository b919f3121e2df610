import { BLOOM_RADIUS, FARTHEST, NEAREST } from './plan.js';

// Everything in the garden is a flat card facing the camera, drawn by one of these programs. Colours are premultiplied.

export interface Program {
  vertexShader: string;
  fragmentShader: string;
}

const COMMON = /* glsl */ `
  uniform float time;
  uniform vec3 shower; // x, z and strength
  varying vec2 at;
  varying float clarity;
  float chance(vec2 p) { return fract(sin(dot(mod(p, 289.0), vec2(12.9898, 78.233))) * 43758.5453); }
  float clarityAt(float z) {
    float away = cameraPosition.z - z;
    return smoothstep(${NEAREST.toFixed(1)}, ${NEAREST.toFixed(1)} + 1.0, away) * pow(1.0 - smoothstep(3.0, ${FARTHEST.toFixed(1)}, away), 1.6);
  }
  float showerAt(vec2 ground) { return shower.z * (1.0 - smoothstep(0.3, 1.7, distance(ground, shower.xy))); }
  // Scenery repeats along the path, so that a fixed amount of it serves any length.
  float ahead(float share, float span) { return cameraPosition.z - mod(cameraPosition.z - share * span, span); }
`;

const program = (shared: string, vertex: string, fragment: string): Program => ({
  vertexShader: `${COMMON}${shared}
    void put(vec3 world) {
      gl_Position = clarity > 0.0 ? projectionMatrix * viewMatrix * vec4(world, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    }
    ${vertex}`,
  fragmentShader: `${COMMON}${shared}${fragment}`,
});

/** Flowers in one instance, and in one row of their tables. */
export const [CLUMP, TABLE_WIDTH] = [128, 256];

export const FLOWERS = program(
  `varying vec3 tint; varying vec4 shape; varying vec2 state; varying vec2 grown; const float R = ${BLOOM_RADIUS};`,
  /* glsl */ `
  attribute vec4 card;
  uniform vec2 sight; // the first plant in sight, and the one after the last
  uniform highp sampler2D places, looks, lives;
  void main() {
    int plant = int(sight.x) + gl_InstanceID * ${CLUMP} + int(card.x), last = int(sight.y) - 1;
    ivec2 cell = ivec2(min(plant, last) % ${TABLE_WIDTH}, min(plant, last) / ${TABLE_WIDTH});
    vec4 place = texelFetch(places, cell, 0);  // x, z, height, temper
    vec4 look = texelFetch(looks, cell, 0);    // hue, petals, how open without rain, size (negative: no stem)
    vec2 life = texelFetch(lives, cell, 0).xy; // how wet, and how lit
    float open = max(look.z, life.x), size = mix(min(1.0, abs(look.w) * (1.0 + 0.3 * life.x)), 1.0, life.y);
    float reach = R * size * (1.7 + life.y * 1.3);
    grown = vec2(size, max(step(0.0, look.w), step(0.05, life.y)));
    at = vec2(position.x * 2.0 * reach, mix((place.z - reach) * (1.0 - grown.y), place.z + reach, position.y + 0.5));
    clarity = plant > last ? 0.0 : clarityAt(place.y);
    vec3 pure = clamp(abs(mod(look.x / 60.0 + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
    tint = mix(vec3(1.0), pure, 0.4);
    shape = vec4(place.z, place.w, look.y, R * size * (0.42 + 0.58 * open) * (look.y > 6.0 ? 0.9 : 1.0));
    state = vec2(open, life.y);
    float sway = sin(time * (0.7 + place.w * 0.5) + place.w * 40.0) * (0.025 + 0.03 * life.x);
    put(vec3(place.x + at.x + sway * at.y, at.y, place.y));
  }`,
  /* glsl */ `
  vec4 over(vec4 under, vec3 colour, float cover) { return vec4(colour, 1.0) * cover + under * (1.0 - cover); }
  float petals(float r, float angle, float edge) {
    float lobe = abs(cos(angle * shape.z * 0.5));
    float outline = shape.z > 6.0 ? 0.3 + 0.7 * pow(lobe, 0.9) : 0.42 + 0.58 * pow(lobe, 0.45);
    return smoothstep(edge, -edge, r - mix(0.8, outline, 0.35 + 0.65 * state.x));
  }
  float leaf(vec2 p, float side, float edge) {
    vec2 q = mat2(0.72, -0.69, 0.69, 0.72) * vec2(p.x * side, p.y) / (0.26 * grown.x);
    return step(0.0, q.x) * step(q.x, 1.0) * smoothstep(edge, -edge, 0.26 * grown.x * (abs(q.y - 0.1 * sin(q.x * 3.14)) - 0.17 * sin(q.x * 3.14)));
  }
  void main() {
    float edge = fwidth(at.y), up = at.y / shape.x, side = shape.y > 0.5 ? 1.0 : -1.0;
    vec4 paint = vec4(0.0);
    if (grown.y > 0.5 && up < 1.0) {
      float bend = (shape.y - 0.5) * 0.3 * grown.x;
      float stem = smoothstep(edge, -edge, abs(at.x - bend * sin(up * 3.14)) - 0.009 * grown.x) * sqrt(grown.x);
      float green = max(stem, max(
        leaf(at - vec2(bend * 0.81, shape.x * 0.3), side, edge), leaf(at - vec2(bend, shape.x * 0.5), -side, edge)));
      paint = over(paint, mix(vec3(0.05, 0.14, 0.14), vec3(0.27, 0.52, 0.44), up), green * smoothstep(0.0, 0.15, up));
    }

    vec2 centre = at - vec2(0.0, shape.x);
    float tilt = (shape.y - 0.5) * 0.9;
    vec2 p = mat2(cos(tilt), -sin(tilt), sin(tilt), cos(tilt)) * centre / shape.w;
    p.y /= mix(1.15, 0.8, state.x);
    float r = length(p), soft = 1.2 * edge / shape.w, turn = shape.y * 9.0;
    float light = 0.62 + 0.3 * state.x + 0.2 * state.y;
    float halo = pow(max(0.0, 1.0 - length(centre) / (R * grown.x * (1.7 + state.y * 1.3))), 2.0);
    paint.rgb += mix(tint, vec3(1.0, 0.9, 0.65), state.y * 0.6) * halo * (0.1 + 0.42 * state.x * state.x + 0.7 * state.y);
    if (r < 1.0 + soft) {
      float angle = atan(p.y, p.x) + turn;
      float vein = 0.9 + 0.1 * abs(cos(angle * shape.z * 0.5));
      paint = over(paint, tint * tint * light * 0.8, 0.85 * petals(r / 0.92, angle + 3.14 / shape.z, soft));
      paint = over(paint, mix(tint * tint, mix(tint, vec3(1.0), 0.55), smoothstep(0.1, 0.95, r)) * light * vein, 0.95 * petals(r, angle, soft));
      paint = over(paint, vec3(1.0, 0.91, 0.6), smoothstep(soft + 0.03, -soft, r - 0.17) * smoothstep(0.2, 0.6, state.x));
    }
    gl_FragColor = paint * max(clarity, min(1.0, state.y * clarity * 6.0));
  }`,
);

export const GROUND = program(
  '',
  /* glsl */ `
  void main() {
    at = vec2(cameraPosition.x + position.x * 160.0, cameraPosition.z - 0.5 - (position.y + 0.5) * 44.0);
    clarity = 1.0;
    put(vec3(at.x, 0.0, at.y));
  }`,
  /* glsl */ `
  float ripples(vec2 p, float pace) {
    vec2 cell = floor(p);
    float age = time * pace + chance(cell) * 7.0;
    vec2 centre = 0.3 + 0.4 * vec2(chance(cell + floor(age)), chance(cell.yx + floor(age) + 3.0));
    age = fract(age);
    return smoothstep(0.028, 0.0, abs(distance(fract(p), centre) - age * 0.28)) * (1.0 - age);
  }
  void main() {
    float middle = 0.13 * sin(at.y * 0.55) + 0.06 * sin(at.y * 1.7), wet = showerAt(at), near = clarityAt(at.y);
    float path = smoothstep(0.5, 0.22, abs(at.x - middle));
    float sheen = 0.5 + 0.5 * sin(at.y * 9.0 + sin(at.x * 7.0 + at.y * 2.0) * 1.5 + time * 0.6);
    vec3 colour = vec3(0.03, 0.088, 0.095) + path * vec3(0.075, 0.125, 0.17) * (0.8 + 0.2 * sheen * near);
    colour += vec3(0.07, 0.14, 0.17) * wet;
    colour += vec3(0.45, 0.62, 0.72) * near * (ripples(at * 1.7, 0.5) * (0.06 + 0.35 * path) + ripples(at * 2.6, 1.1) * wet * 0.7);
    gl_FragColor = vec4(colour, 1.0) * (1.0 - smoothstep(5.0, 42.0, cameraPosition.z - at.y));
  }`,
);

/** Two far lines of trees in the mist. They are too far off to come nearer. */
export const TREES = program(
  '',
  /* glsl */ `
  void main() {
    at = vec2(position.x * 240.0, (position.y + 0.5) * 16.0 - 5.0);
    clarity = 1.0;
    put(vec3(at, cameraPosition.z - 60.0));
  }`,
  /* glsl */ `
  float crowns(float x) {
    float top = 0.0;
    for (float side = -1.0; side <= 1.0; side++) {
      float tree = floor(x) + side, off = x - tree - chance(vec2(tree, 1.0));
      top = max(top, (0.45 + 0.55 * chance(vec2(tree, 2.0))) * sqrt(max(0.0, 1.0 - off * off)));
    }
    return top;
  }
  float wood(float size, float height) {
    float top = height * (0.45 + 0.55 * smoothstep(0.0, 30.0, abs(at.x))) * (crowns(at.x / size + 90.0) + 0.14 * crowns(at.x * 5.0 / size + 7.0));
    return smoothstep(0.16, -0.16, at.y - top - 1.0) * smoothstep(-4.0, 4.0, at.y);
  }
  void main() {
    float far = 0.5 * wood(4.7, 7.0), near = 0.8 * wood(3.1, 4.2);
    gl_FragColor = vec4(0.045, 0.11, 0.16, 1.0) * far * (1.0 - near) + vec4(0.035, 0.1, 0.13, 1.0) * near;
  }`,
);

export const GRASS = program(
  'varying float shade;',
  /* glsl */ `
  attribute vec4 dice;
  void main() {
    float z = ahead(dice.y, 24.0), spread = dice.x * 2.0 - 1.0;
    float x = sign(spread) * (0.45 + 13.0 * pow(abs(spread), 1.5));
    at = vec2(position.x * 2.0, position.y + 0.5);
    clarity = clarityAt(z) * smoothstep(24.0, 16.0, cameraPosition.z - z);
    shade = 0.45 + 0.6 * dice.w + showerAt(vec2(x, z));
    float lean = (dice.w - 0.5) * 0.34 + 0.03 * sin(time * 0.9 + x + z);
    put(vec3(x + at.x * 0.02 + lean * at.y, at.y * (0.16 + 0.36 * dice.z * dice.z), z));
  }`,
  /* glsl */ `
  void main() {
    float blade = smoothstep(0.0, 0.7, 1.0 - at.y * at.y - abs(at.x));
    gl_FragColor = vec4(mix(vec3(0.03, 0.1, 0.1), vec3(0.16, 0.36, 0.33), at.y) * shade, 1.0) * blade * clarity;
  }`,
);

/** Half of the drops fall everywhere, and half on the shower's spot. */
export const RAIN = program(
  '',
  /* glsl */ `
  attribute vec4 dice;
  void main() {
    bool follows = dice.w > 0.5;
    float y = 6.0 * fract(dice.z - time * (0.75 + 0.4 * dice.w));
    vec2 spot = follows
      ? shower.xy + 1.15 * sqrt(dice.x) * vec2(cos(dice.y * 6.283), sin(dice.y * 6.283))
      : vec2(cameraPosition.x + (dice.x - 0.5) * 22.0, ahead(dice.y, 18.0));
    at = position.xy * 2.0;
    clarity = clarityAt(spot.y) * (follows ? 0.4 * shower.z * smoothstep(5.0, 1.0, y) : 0.22);
    y += at.y * 0.15;
    put(vec3(spot.x + y * 0.07 + at.x * 0.0012 * (cameraPosition.z - spot.y), y, spot.y));
  }`,
  /* glsl */ `
  void main() { gl_FragColor = vec4(vec3(0.7, 0.85, 1.0) * clarity * (1.0 - abs(at.x)) * (1.0 - at.y * at.y), 0.0); }`,
);

const SPARK = /* glsl */ `
  void main() { gl_FragColor = vec4(vec3(1.0, 0.88, 0.55) * clarity * pow(max(0.0, 1.0 - length(at)), 2.5), 0.0); }`;

export const FIREFLIES = program(
  '',
  /* glsl */ `
  attribute vec4 dice;
  void main() {
    float z = ahead(dice.y, 28.0), phase = time * 0.25 + dice.w * 50.0;
    at = position.xy * 2.0;
    clarity = clarityAt(z) * smoothstep(-0.3, 1.0, sin(phase * 3.0));
    put(vec3(vec2((dice.x - 0.5) * 20.0 + 0.5 * sin(phase), 0.5 + 1.7 * dice.z + 0.25 * cos(phase * 1.3)) + at * 0.07, z));
  }`,
  SPARK,
);

export const THREADS = program(
  '',
  /* glsl */ `
  attribute vec4 bead; // x, y, z, and how far along it is
  void main() {
    at = position.xy * 2.0;
    clarity = sqrt(clarityAt(bead.z)) * (0.6 + 0.4 * sin(bead.w * 14.0 - time * 2.5));
    put(vec3(bead.xy + at * 0.06, bead.z));
  }`,
  SPARK,
);
