/** Materials for tests. */
import { readFileSync } from 'node:fs';

/** A material whose function has these statements from line 4 on, and these declarations after it. */
export function materialWith(statements: string, declarations = ''): string {
  return `const CLOUD_CONTRACT = 1;
fn cloud_material(at: CloudPoint) -> CloudSample {
  var cloud = CloudSample(vec3f(1.0), vec3f(0.0), 0.05, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
${statements}
  return cloud;
}
${declarations}`;
}

export const exampleMaterial = (name: string): string => readFileSync(`examples/materials/${name}.wgsl`, 'utf8');

export const builtInMaterial = (): string =>
  readFileSync('shaders/passes/shared/deck_material.wesl', 'utf8').replace(/^import .*/m, '');

/** Valid in the eyes of the checker, which does not work out constants. A compiler finds the fault on line 4. */
export const overflowing = materialWith('  /* ☁️ 🌩 */ cloud.extinction = 1e30f * 1e30f;');

/** As much of the language as a material can use, with many names that our own shaders have too. */
export const wholeLanguage = materialWith(
  '  cloud.extinction = 0.05 + 1e-9 * frame(at.position);',
  `
alias Ray = vec3<f32>;
struct Trace { @align(16) steps: u32, points: array<vec2f, 2>, turn: mat2x2f }
const PI: f32 = 3.0;
const SIZES = array(1.0, 2.0, 4.0);
const_assert PI > 1;
var<private> turns_left: i32 = 2;
var<private> größe = vec2(1, 2);
fn saturate(x: f32) -> f32 { return clamp(x, 0, 1); }
fn sample_curl(x: i32) -> u32 { return bitcast<u32>(x) >> 1u; }
fn out_of_turns(count: ptr<function, Trace>) { (*count).steps++; count.points[0].x *= 2.0; }
@must_use fn deck_at(limit: i32) -> Trace {
  var Trace = Trace(0u, array<vec2f, 2>(vec2f(), vec2f(1.0, 2.0)), mat2x2f(1.0, 0.0, 0.0, 1.0));
  loop {
    out_of_turns(&Trace);
    if i32(Trace.steps) > limit || !(turns_left < 5) { return Trace; }
  }
}
fn frame(p: Ray) -> f32 {
  var sum = 0.0;
  let weather = deck_at(3);
  for (var i = 0; i < 3; i++) { sum += SIZES[i] * sin(p[i]); }
  var left = 4u;
  while left > 0u { left -= 1u; if left == 2u { continue; } else if left == 1u { break; } }
  loop {
    sum *= 0.5;
    continuing { for (var j = 0u; j < 2u; j += 1u) { turns_left--; } break if turns_left < 0; }
  }
  switch sample_curl(größe.y) { case 0u, 2u: { sum = -sum; } case 1u { break; } default { sum %= 2.0; } }
  let turned = weather.turn * p.xy * transpose(mat2x2(p.xy, p.zx)) + vec2f(vec2i(p.yz) & vec2(0xffi));
  let parts = modf(sum);
  let wide = mat3x2f(p.xy, p.yz, p.zx) * p * 2 - select(vec2f(0), turned, turned >= vec2f(PI));
  _ = any(vec3(true, false, sum > 1.0) | vec3(false));
  return saturate(parts.fract + dot(wide, turned) + f32(countOneBits(~left << 2)) + vec4f(p, 1).a + mix(p, p, .5).g);
}`,
);
