/**
 * SwiftShader spends about 13 instructions on a `min` or `max`, to treat NaN as SPIR-V asks, and 3 on a comparison and
 * a `select`. Shaders are full of them, so for that adapter the calls that `scripts/mark-clamps.mjs` marked become
 * these. A NaN in the first argument still gives way to the bound.
 */
const bodies: Record<string, (type: string) => string> = {
  min: (T) => `(x: ${T}, high: ${T}) -> ${T} { return select(high, x, x < high); }`,
  max: (T) => `(x: ${T}, low: ${T}) -> ${T} { return select(low, x, x > low); }`,
  clamp: (T) =>
    `(x: ${T}, low: ${T}, high: ${T}) -> ${T} { let y = select(low, x, x > low); return select(high, y, y < high); }`,
  saturate: (T) =>
    `(x: ${T}) -> ${T} { let y = select(${T}(0), x, x > ${T}(0)); return select(${T}(1), y, y < ${T}(1)); }`,
  fract: (T) => `(x: ${T}) -> ${T} { return x - floor(x); }`,
};

export function withPlainClamps(code: string): string {
  const used = new Set<string>();
  const renamed = code.replaceAll(/(\w+)\/\*(f32|vec\df)\*\//g, (call, name: string, type: string) => {
    const body = bodies[name];
    if (body) used.add(`fn plain_${name}_${type}${body(type)}`);
    return body ? `plain_${name}_${type}` : call;
  });
  return [renamed, ...used].join('\n');
}
