/** All the placed and scattered clouds of a scene, sorted into chunks. Places are those of time 0, before any drift. */
import type { Vec2 } from '../../../schemas/field';
import { fingerprint } from '../../../schemas/fingerprint';
import { Recent } from '../../../schemas/recent';
import type { Scene } from '../../../schemas/scene';
import type { CloudInstance } from '../../../schemas/scene/cloud-field';
import { rowOf } from '../../../schemas/table';
import { chunkSide, forSquaresUnder, packChunk, type Chunk } from './chunk';
import { scatteredCloud } from './scatter';
import { reachOf, riseOf, sagOf } from './shape';

type Clouds = Pick<Scene['clouds'], 'field' | 'instances'>;

interface Square {
  members: number[];
  packing?: Generator<void, Chunk>;
  chunk?: Chunk;
}

/** Chunks from the origin beyond which no cloud can be. */
const farthestChunk = 256;
const fields = new Recent<CloudField>(4);
const fieldsOfScenes = new WeakMap<Clouds, CloudField>();

/** The same object for the same clouds, in whichever scene. */
export function cloudFieldOf({ clouds }: { clouds: Clouds }): CloudField {
  let field = fieldsOfScenes.get(clouds);
  if (field) return field;
  const key = fingerprint([clouds.field, clouds.instances]);
  field = fields.get(key) ?? fields.set(key, new CloudField(clouds));
  fieldsOfScenes.set(clouds, field);
  return field;
}

/** A number for a chunk, or -1 for one that is off the map. */
export function chunkKey(column: number, row: number): number {
  if (!(Math.max(Math.abs(column), Math.abs(row)) < farthestChunk)) return -1;
  return (row + farthestChunk) * 2 * farthestChunk + column + farthestChunk;
}

export class CloudField {
  /** The placed clouds come first. */
  readonly placed: number;
  readonly count: number;
  /** The altitudes between which all of them lie. Undefined if there are none. */
  readonly band?: Vec2;
  /** East, north and size of each. */
  readonly footprints: Float64Array;
  private readonly squares = new Map<number, Square>();

  constructor(private readonly clouds: Clouds) {
    this.placed = clouds.instances?.length ?? 0;
    this.count = this.placed + (clouds.field?.count ?? 0);
    this.footprints = new Float64Array(3 * this.count);
    const band: Vec2 = [Infinity, -Infinity];
    for (let index = 0; index < this.count; index++) {
      const { position, size, type } = this.cloud(index);
      this.footprints[3 * index] = position[0];
      this.footprints[3 * index + 1] = position[1];
      this.footprints[3 * index + 2] = size;
      band[0] = Math.min(band[0], position[2] - sagOf(size));
      band[1] = Math.max(band[1], position[2] + riseOf(size, type));
      forSquaresUnder(position[0], position[1], reachOf(size) + 1, chunkSide, (column, row) => {
        const square = this.squares.get(chunkKey(column, row));
        if (square) square.members.push(index);
        else this.squares.set(chunkKey(column, row), { members: [index] });
      });
    }
    if (this.count > 0) this.band = band;
  }

  cloud(index: number): CloudInstance {
    const { instances, field } = this.clouds;
    const cloud =
      index < this.placed ? instances && rowOf(instances, index) : field && scatteredCloud(field, index - this.placed);
    if (!cloud) throw new RangeError(`There is no cloud ${index}.`);
    return cloud;
  }

  hasChunk(column: number, row: number): boolean {
    return this.squares.has(chunkKey(column, row));
  }

  /** Undefined where there is no cloud, and until it has had enough turns, of a few clouds each, to be packed. */
  chunk(column: number, row: number, turns = Infinity): Chunk | undefined {
    const square = this.squares.get(chunkKey(column, row));
    if (!square || square.chunk) return square?.chunk;
    const { members } = square;
    square.packing ??= packChunk([column, row], members.length, (place) => {
      const index = members[place] as number;
      return { cloud: this.cloud(index), index, isScattered: index >= this.placed };
    });
    for (let turn = 0; turn < turns && !square.chunk; turn++) square.chunk = square.packing.next().value ?? undefined;
    return square.chunk;
  }
}
