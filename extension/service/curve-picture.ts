import { evaluateCurve, type Curve } from '../../schemas/curve';

const [width, height] = [300, 136];
const plot = { left: 26, right: width - 8, top: 8, bottom: height - 20 };
const mostDots = 32;

/** A picture in a hover cannot read the theme's colours. */
const inks = {
  dark: { line: '#4daafc', text: '#b0b0b0' },
  light: { line: '#005fb8', text: '#5a5a5a' },
};
export type Shade = keyof typeof inks;

const across = (x: number): string => (plot.left + x * (plot.right - plot.left)).toFixed(1);
const up = (y: number): string => (plot.bottom + y * (plot.top - plot.bottom)).toFixed(1);

function pointsOf(curve: Curve): string {
  const samples = plot.right - plot.left;
  // Both sides of each key, so that a step is upright and no spike is missed.
  const atKeys = curve.flatMap(([x]) => [Math.max(x - 1e-6, 0), x]);
  return [...Array.from({ length: samples + 1 }, (_, index) => index / samples), ...atKeys]
    .sort((a, b) => a - b)
    .map((x) => `${across(x)},${up(evaluateCurve(curve, x))}`)
    .join(' ');
}

/** An SVG of a curve, over a dashed one to compare it with. */
export function curvePicture(curve: Curve, dashed: Curve | undefined, shade: Shade): string {
  const { line, text } = inks[shade];
  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (at) => `M${across(at)} ${plot.top}V${plot.bottom}M${plot.left} ${up(at)}H${plot.right}`,
  );
  const labels = [0, 0.5, 1].map(
    (at) =>
      `<text x="${across(at)}" y="${height - 5}" text-anchor="middle">${at}</text>` +
      `<text x="${plot.left - 7}" y="${up(at)}" dy="3.5" text-anchor="end">${at}</text>`,
  );
  const dots = curve.length > mostDots ? [] : curve.map(([x, y]) => `<circle cx="${across(x)}" cy="${up(y)}" r="3"/>`);
  const points = pointsOf(curve);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" fill="none" stroke-linejoin="round">`,
    `<path d="${grid.join('')}" stroke="${text}" opacity="0.25" shape-rendering="crispEdges"/>`,
    `<g fill="${text}" font-family="system-ui, sans-serif" font-size="10">${labels.join('')}</g>`,
    dashed ? `<polyline points="${pointsOf(dashed)}" stroke="${text}" stroke-dasharray="3 3"/>` : '',
    `<polygon points="${plot.left},${plot.bottom} ${points} ${plot.right},${plot.bottom}" fill="${line}" opacity="0.14"/>`,
    `<polyline points="${points}" stroke="${line}" stroke-width="2"/>`,
    `<g fill="${line}">${dots.join('')}</g></svg>`,
  ].join('');
}
