/**
 * A storm's body and anvil by distance from the axis and height, on the CPU: the twin of the shape bake and of the first
 * half of `envelope_at`. Each value is the greatest over a range, which may be a single point. Distances are in body
 * radii, and heights are shares of the cloud layer.
 */
import { curveTable } from '../../schemas/curve';
import type { Vec2 } from '../../schemas/field';
import { clamp } from '../../schemas/math';
import { profileSide, type ProfileSurfaces } from '../../schemas/paint/profile';
import type { Preset } from '../../schemas/preset';
import { anvilEllipse, hasAnvil, plumeOutline } from './anvil';

const anvilTopFade = 0.14;

/** What the curves say between two distances from the axis. */
export interface Column {
  coverage: number;
  bottom: Vec2;
  top: Vec2;
  across: Vec2;
  softness: Vec2;
}

/** The body's support, and the anvil's, which is min(fill × `anvil`, `roof`). */
export interface Supports {
  body: number;
  anvil: number;
  roof: number;
}

export class StormSection {
  private readonly tables: Record<keyof Preset['curves'], Float32Array>;
  private readonly ellipse;
  private readonly plume;

  constructor(private readonly preset: Preset) {
    const tables = Object.entries(preset.curves).map(([name, curve]) => [name, curveTable(curve)]);
    this.tables = Object.fromEntries(tables);
    this.ellipse = anvilEllipse(preset);
    this.plume = plumeOutline(preset);
  }

  column(inner: number, outer: number): Column {
    const over = (name: keyof Preset['curves']): Vec2 => rangeIn(this.tables[name], inner, outer);
    return {
      coverage: over('bodyCoverage')[1] * this.rimFade(inner),
      bottom: over('layerBottom'),
      top: over('layerTop'),
      across: over('profileCoordinate'),
      softness: over('bottomSoftness'),
    };
  }

  /** `surfaces` are profile keys with their shares of the mix. */
  supports(column: Column, low: number, high: number, surfaces: [ProfileSurfaces, number][]): Supports {
    const { bottom, top, across, softness } = column;
    if (high <= bottom[0] || low >= top[1] || top[1] <= bottom[0]) return { body: 0, anvil: 0, roof: 0 };
    // Local height falls as either side of the slab rises.
    const least = clamp((low - bottom[1]) / Math.max(top[1] - bottom[1], 1e-4), 0, 1);
    const most = high < top[0] ? clamp((high - bottom[0]) / Math.max(top[0] - bottom[0], 1e-4), 0, 1) : 1;
    const { anvil, structure } = this.preset;
    const flared = Math.max(1 - least / (1.15 * structure.striations.height), 0);
    const coverage = Math.min(column.coverage * (1 + 2.6 * structure.striations.strength * flared * flared), 1);
    const depth = Math.max(anvil.depth, 1e-4);
    return {
      body:
        coverage &&
        coverage * peak(surfaces, 'top', across, least, most) * peak(surfaces, 'bottom', softness, least, most),
      anvil:
        1 - most < depth ? peak(surfaces, 'anvil', across, (1 - most) / depth, Math.min((1 - least) / depth, 1)) : 0,
      roof: (1 - least) / anvilTopFade,
    };
  }

  /**
   * The anvil's fill within `slackX` and `slackY` of a place, with x downwind, if noise may pull the outline in by a
   * factor of up to `lobes`.
   */
  anvilFill(x: number, y: number, slackX = 0, slackY = 0, lobes = 1): number {
    if (!hasAnvil(this.preset)) return 0;
    const [first, last] = [this.along(x - slackX), this.along(x + slackX)];
    const nearest = length(Math.max(first, -last, 0), Math.max(Math.abs(y) - slackY, 0) / this.halfWidth(last));
    if (nearest >= 1) return 0;
    const farthest = lobes * length(Math.max(-first, last), (Math.abs(y) + slackY) / this.halfWidth(first));
    const fill = rangeIn(this.tables.anvilFill, nearest, farthest)[1];
    return this.preset.anvil.strength * fill * this.rimFade(2.5 * nearest - 1.5);
  }

  private along(x: number): number {
    const { center, axes } = this.ellipse;
    return (x - center) / (axes[0] + (x > center ? this.plume.length : 0));
  }

  private halfWidth(along: number): number {
    const rest = 1 - clamp(along, 0, 1);
    return this.ellipse.axes[1] + this.plume.widening * (1 - rest * rest * rest);
  }

  private rimFade(x: number): number {
    const { envelopeWidth, envelopeFalloff } = this.preset.shape;
    const inward = (1 - x) / envelopeWidth;
    return x >= 1 ? 0 : inward >= 1 ? 1 : inward ** envelopeFalloff;
  }
}

/** `Math.hypot` is many times slower. */
export function length(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

function rangeIn(table: Float32Array, from: number, to: number): Vec2 {
  const last = table.length - 1;
  let [least, most] = [Infinity, -Infinity];
  for (let at = Math.floor(clamp(from, 0, 1) * last), end = Math.ceil(clamp(to, 0, 1) * last); at <= end; at++) {
    least = Math.min(least, table[at] as number);
    most = Math.max(most, table[at] as number);
  }
  return [least, most];
}

function peak(
  mix: [ProfileSurfaces, number][],
  name: keyof ProfileSurfaces,
  columns: Vec2,
  from: number,
  to: number,
): number {
  let sum = 0;
  for (const key of mix) sum += key[1] * peakIn(key[0][name], columns, from, to);
  return sum;
}

/** Of a surface that is filtered linearly. */
function peakIn(surface: Float32Array, columns: Vec2, from: number, to: number): number {
  const last = profileSide - 1;
  let most = 0;
  for (let column = Math.floor(columns[0] * last); column <= Math.ceil(columns[1] * last); column++) {
    most = Math.max(most, filtered(surface, column, from * last));
    if (to === from) continue;
    most = Math.max(most, filtered(surface, column, to * last));
    for (let row = Math.ceil(from * last); row < to * last; row++)
      most = Math.max(most, filtered(surface, column, row));
  }
  return most;
}

function filtered(surface: Float32Array, column: number, row: number): number {
  const whole = Math.floor(row);
  const below = surface[whole * profileSide + column] as number;
  return below + ((surface[Math.ceil(row) * profileSide + column] as number) - below) * (row - whole);
}
