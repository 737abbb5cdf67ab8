// Profiles and flow maps with any number of strokes, as the editors write them. The same seed gives the same text.

function random(seed) {
  let state = seed >>> 0;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const round = (value, digits) => Number(value.toFixed(digits));
const spaced = (value) =>
  JSON.stringify(value)
    .replace(/[,:]/g, '$& ')
    .replace(/^{(.*)}$/, '{ $1 }');

/** A curved drag of 2 to 20 points over 5 to 50 % of the surface. One in four is made with a pen. */
function path(next) {
  const count = 2 + Math.floor(19 * next());
  const step = (0.05 + 0.45 * next()) / (count - 1);
  const [bend, hasPressure] = [(3 * (next() - 0.5)) / count, next() < 0.25];
  let [x, y, heading] = [next(), next(), 2 * Math.PI * next()];
  return Array.from({ length: count }, () => {
    const point = [round(x, 3), round(y, 3), ...(hasPressure ? [round(0.3 + 0.7 * next(), 2)] : [])];
    heading += bend + 0.2 * (next() - 0.5);
    [x, y] = [x + step * Math.cos(heading), y + step * Math.sin(heading)];
    return point;
  });
}

const pick = (next, choices) => choices[Math.floor(choices.length * next())];

const brushes = {
  flow(next) {
    const mode = pick(next, ['drag', 'drag', 'drag', 'drag', 'fixed', 'erase']);
    const paint = {
      drag: { strength: round(0.4 + 0.6 * next(), 2), vertical: pick(next, [0, 0, 0.3, -0.2]) },
      fixed: { rgba: [round(next(), 2), round(next(), 2), 0.5, 0.75] },
    };
    return { mode, radius: round(0.02 + 0.08 * next(), 3), opacity: round(0.15 + 0.5 * next(), 2), ...paint[mode] };
  },
  profile: (next) => ({
    surface: pick(next, ['top', 'top', 'anvil']),
    mode: pick(next, ['blend', 'blend', 'erase', 'overwrite']),
    radius: 2 + Math.floor(14 * next()),
    value: round(next(), 2),
    strength: round(0.2 + 0.6 * next(), 2),
  }),
};

/** Strokes in their written form. A longer list starts with the shorter one. */
export function strokesOf(kind, count, seed = 1) {
  const next = random(seed);
  return Array.from({ length: count }, () => ({ ...brushes[kind](next), points: path(next) }));
}

/** The text of a `'flow'` or `'profile'` file, with the strokes dealt out over `lists` of its layers or keys. */
export function strokeFile(kind, count, { seed = 1, lists = 1, resolution = 256 } = {}) {
  const strokes = strokesOf(kind, count, seed);
  const bodies = Array.from({ length: lists }, (_, list) => {
    const lines = strokes.filter((_, index) => index % lists === list).map((stroke) => `        ${spaced(stroke)}`);
    return `      "strokes": [\n${lines.join(',\n')}\n      ]\n    }`;
  });
  if (kind === 'profile') {
    const keys = bodies.map((body, index) => `    {\n      "time": ${10 * index},\n${body}`);
    return `{\n  "keys": [\n${keys.join(',\n')}\n  ]\n}\n`;
  }
  const layers = bodies.map((body, index) => `    "${['lower', 'middle', 'upper'][index]}": {\n${body}`);
  return `{\n  "resolution": ${resolution},\n  "layers": {\n${layers.join(',\n')}\n  }\n}\n`;
}
