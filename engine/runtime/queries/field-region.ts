/** The field's clouds, as the lobes that the GPU reads, swollen by the most that its noise can add. */
import type { Vec2 } from '../../../schemas/field';
import { clearingAt, type Clearing } from '../clearing';
import { chunkSide, recordOf, topOf, type Chunk } from '../field/chunk';
import type { CloudField } from '../field/cloud-field';
import { lobeAddress, lobeCount, record } from '../field/shape';
import { length } from '../storm-section';
import type { CloudHit, CloudKind, Region } from './region';

/** `WITHERED_AWAY` in the shaders matches it. */
const witheredAway = 0.4;
/** Metres, for the GPU's rounding. */
const tolerance = 0.5;

export class FieldRegion implements Region {
  /** The indices of the clouds that are asked about. */
  private readonly first: number;
  private readonly end: number;
  /** Of half the radius, as in `dryness_at`. */
  private readonly clearings: Clearing[];

  constructor(
    private readonly field: CloudField,
    private readonly drift: Vec2,
    clearings: Clearing[],
    kinds: readonly CloudKind[],
  ) {
    this.clearings = clearings.map(([east, north, perSquare, strength]) => [east, north, 4 * perSquare, strength]);
    this.first = kinds.includes('instance') ? 0 : field.placed;
    this.end = kinds.includes('field') ? field.count : field.placed;
  }

  touches(east: number, north: number, z: number, slack: number, hits?: CloudHit[]): boolean {
    const { band } = this.field;
    if (!band || z + slack < band[0] || z - slack > band[1]) return false;
    const x = east - this.drift[0];
    const y = north - this.drift[1];
    let isFound = false;
    for (let row = Math.floor((y - slack) / chunkSide); row * chunkSide <= y + slack; row++) {
      for (let column = Math.floor((x - slack) / chunkSide); column * chunkSide <= x + slack; column++) {
        const chunk = this.field.chunk(column, row);
        if (chunk && this.inChunk(chunk, column, row, x, y, z, slack, hits)) isFound = true;
        if (isFound && !hits) return true;
      }
    }
    return isFound;
  }

  private inChunk(
    chunk: Chunk,
    column: number,
    row: number,
    x: number,
    y: number,
    z: number,
    slack: number,
    hits?: CloudHit[],
  ): boolean {
    const { cellsAcross, integers, floats } = chunk;
    let isFound = false;
    for (let up = cellOf(y - slack, row, cellsAcross), top = cellOf(y + slack, row, cellsAcross); up <= top; up++) {
      for (
        let across = cellOf(x - slack, column, cellsAcross), right = cellOf(x + slack, column, cellsAcross);
        across <= right;
        across++
      ) {
        const cell = 4 * (up * cellsAcross + across);
        if (z + slack < (floats[cell + 2] as number) || z - slack > (floats[cell + 3] as number)) continue;
        for (let bound = integers[cell] as number, end = bound + (integers[cell + 1] as number); bound < end; bound++) {
          if (topOf(chunk, bound) < z - slack) break;
          const dx = x - (integers[4 * bound] as number);
          const dy = y - (integers[4 * bound + 1] as number);
          const reach = ((integers[4 * bound + 3] as number) >>> 18) + slack + tolerance;
          if (dx * dx + dy * dy > reach * reach) continue;
          const at = recordOf(chunk, bound);
          const index = integers[at + record.index] as number;
          if (index < this.first || index >= this.end || !this.inCloud(chunk, at, dx, dy, z, slack)) continue;
          if (!hits) return true;
          const { placed } = this.field;
          hits.push(index < placed ? { kind: 'instance', index } : { kind: 'field', index: index - placed });
          isFound = true;
        }
      }
    }
    return isFound;
  }

  /** `x` and `y` are from the cloud's axis. */
  private inCloud(
    { integers, floats }: Chunk,
    at: number,
    x: number,
    y: number,
    altitude: number,
    slack: number,
  ): boolean {
    const value = (offset: number): number => floats[at + offset] as number;
    const z = altitude - value(record.base);
    if (z + slack + tolerance < -value(record.sag)) return false;
    const east = (integers[at + record.east] as number) + this.drift[0];
    const north = (integers[at + record.north] as number) + this.drift[1];
    const dried = value(record.frailty) * clearingAt(this.clearings, east, north);
    const grown = value(record.swell) - witheredAway * value(record.size) * dried * dried;
    const squash = value(record.squash);
    for (let lobe = 0; lobe < lobeCount; lobe++) {
      const place = lobeAddress(lobe);
      const distance = length(x - value(place), y - value(place + 4), z * squash - value(place + 8));
      const radius = value(place + 12) + grown;
      if (radius > 0 && distance < radius + slack * squash + tolerance) return true;
    }
    return false;
  }
}

/** The nearest of a chunk's cells along one axis. */
function cellOf(metres: number, chunks: number, cellsAcross: number): number {
  return Math.min(Math.max(Math.floor((metres / chunkSide - chunks) * cellsAcross), 0), cellsAcross - 1);
}
