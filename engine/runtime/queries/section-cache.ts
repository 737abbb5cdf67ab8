/** A storm's section as a grid whose cells are worked out when they are first asked for. */
import { clamp } from '../../../schemas/math';
import { ProfilePainter, profileSide, type ProfileSurfaces } from '../../../schemas/paint/profile';
import type { Preset } from '../../../schemas/preset';
import { paintableSurfaces } from '../../../schemas/profile';
import { footingAcross, type Footing } from '../growth';
import { StormSection, type Column } from '../storm-section';
import type { ProfileState } from '../storm-state';

/** Out to the body's rim, and one more column for all that lies beyond it. */
const columns = 64;
const rows = 192;
/** The most by which noise in the shape bake pulls the body's outline in. */
const bodyLobes = 1.16;
/** Body radii over which the shape maps blend their texels, at their coarsest. */
const mapBlur = 0.03;
/** A share of the layer, for the half floats of the shape maps. */
const heightRounding = 0.001;

const caches = new WeakMap<Preset, SectionCache>();

export function sectionCacheOf(preset: Preset): SectionCache {
  const cache = caches.get(preset) ?? new SectionCache(preset);
  caches.set(preset, cache);
  return cache;
}

/** The greatest values over the ranges that were last read. */
export interface SectionReading {
  body: number;
  anvil: number;
  roof: number;
  coverage: number;
}

export class SectionCache {
  readonly section: StormSection;
  private readonly columns: Column[];
  private readonly painted: ProfileSurfaces[] = [];
  private last?: { key: string; mix: SectionMix };

  constructor(private readonly preset: Preset) {
    this.section = new StormSection(preset);
    this.columns = Array.from({ length: columns + 1 }, (_, index) =>
      this.section.column(index / columns - mapBlur, (index + 1) / columns + mapBlur),
    );
    this.columns.push(this.section.column(1, 1));
  }

  /** The same object for as long as the mix of keys stays the same. */
  mixed({ from, to, blend }: ProfileState): SectionMix {
    const key = `${from} ${to} ${blend}`;
    if (this.last?.key === key) return this.last.mix;
    const shares = [from, to].flatMap((index, side): [ProfileSurfaces, number][] => {
      const [profileKey, share] = [this.preset.profile.keys[index], side === 0 ? 1 - blend : blend];
      return profileKey && share > 0 ? [[(this.painted[index] ??= new ProfilePainter().paint(profileKey)), share]] : [];
    });
    this.last = { key, mix: new SectionMix(this.section, this.columns, shares) };
    return this.last.mix;
  }
}

export class SectionMix {
  readonly footing: Footing;
  /** Body, anvil and roof for each cell. NaN until it is known. */
  private readonly cells: Float32Array;
  private readonly reading: SectionReading = { body: 0, anvil: 0, roof: 0, coverage: 0 };

  constructor(
    private readonly section: StormSection,
    private readonly columns: Column[],
    private readonly surfaces: [ProfileSurfaces, number][],
  ) {
    this.cells = new Float32Array(3 * columns.length * rows).fill(NaN);
    const footings = paintableSurfaces.map((name) => {
      const column = Math.round(footingAcross[name] * (profileSide - 1));
      const mixAt = (_: unknown, row: number): number =>
        surfaces.reduce((sum, [key, share]) => sum + share * (key[name][row * profileSide + column] as number), 0);
      return [name, Array.from({ length: profileSide }, mixAt)];
    });
    this.footing = Object.fromEntries(footings);
  }

  /** Between two distances from the axis and two heights. The result holds until the next call. */
  read(inner: number, outer: number, low: number, high: number): SectionReading {
    const { cells, reading } = this;
    const columnOf = (x: number): number => clamp(Math.floor(x * columns), 0, this.columns.length - 1);
    const first = clamp(Math.floor(low * rows), 0, rows - 1);
    const last = clamp(Math.floor(high * rows), 0, rows - 1);
    const isOutside = high < -heightRounding || low > 1 + heightRounding;
    reading.body = reading.anvil = reading.roof = reading.coverage = 0;
    for (let column = columnOf(inner), end = columnOf(outer * bodyLobes); column <= end; column++) {
      reading.coverage = Math.max(reading.coverage, (this.columns[column] as Column).coverage);
      for (let row = first; row <= last && !isOutside; row++) {
        const at = 3 * (row * this.columns.length + column);
        if (Number.isNaN(cells[at])) this.work(at, column, row);
        reading.body = Math.max(reading.body, cells[at] as number);
        reading.anvil = Math.max(reading.anvil, cells[at + 1] as number);
        reading.roof = Math.max(reading.roof, cells[at + 2] as number);
      }
    }
    return reading;
  }

  private work(at: number, column: number, row: number): void {
    const [low, high] = [row / rows - heightRounding, (row + 1) / rows + heightRounding];
    const { body, anvil, roof } = this.section.supports(this.columns[column] as Column, low, high, this.surfaces);
    this.cells.set([body, anvil, roof], at);
  }
}
