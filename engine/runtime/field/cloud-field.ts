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
let latest: CloudField | undefined;

/** The same object for the same clouds, in whichever scene. */
export function cloudFieldOf({ clouds }: { clouds: Clouds }): CloudField {
  let field = fieldsOfScenes.get(clouds);
  if (field) return field;
  const key = fingerprint([clouds.field, clouds.instances]);
  field = fields.get(key) ?? fields.set(key, new CloudField(clouds, latest));
  latest = field;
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
  /** The lowest and highest that each can reach. */
  private readonly altitudes: Float64Array;
  private readonly squares: Map<number, Square>;

  /** If only one placed cloud differs from `earlier`, as in a drag, it shares the chunks that this leaves alone. */
  constructor(
    private readonly clouds: Clouds,
    earlier?: CloudField,
  ) {
    this.placed = clouds.instances?.length ?? 0;
    this.count = this.placed + (clouds.field?.count ?? 0);
    const moved = earlier && onlyChange(earlier.clouds, clouds);
    const kept = moved === undefined ? undefined : earlier;
    this.footprints = kept?.footprints.slice() ?? new Float64Array(3 * this.count);
    this.altitudes = kept?.altitudes.slice() ?? new Float64Array(2 * this.count);
    this.squares = new Map(kept?.squares);
    if (moved === undefined) for (let index = 0; index < this.count; index++) this.add(index);
    else this.replace(moved);

    let [bottom, top] = [Infinity, -Infinity];
    for (let at = 0; at < this.altitudes.length; at += 2) {
      bottom = Math.min(bottom, this.altitudes[at] as number);
      top = Math.max(top, this.altitudes[at + 1] as number);
    }
    if (this.count > 0) this.band = [bottom, top];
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
    // It holds this field, and later fields may share the square.
    if (square.chunk) square.packing = undefined;
    return square.chunk;
  }

  private add(index: number): void {
    this.measure(index);
    this.forChunksUnder(index, (key) => {
      const square = this.squares.get(key);
      if (square) square.members.push(index);
      else this.squares.set(key, { members: [index] });
    });
  }

  /** Changes no square in place, since another field has them too. */
  private replace(index: number): void {
    const membersOf = (key: number): number[] => this.squares.get(key)?.members ?? [];
    this.forChunksUnder(index, (key) => {
      const members = membersOf(key).filter((member) => member !== index);
      if (members.length > 0) this.squares.set(key, { members });
      else this.squares.delete(key);
    });
    this.measure(index);
    this.forChunksUnder(index, (key) =>
      this.squares.set(key, { members: [...membersOf(key), index].sort((a, b) => a - b) }),
    );
  }

  private measure(index: number): void {
    const { position, size, type } = this.cloud(index);
    const { footprints, altitudes } = this;
    footprints[3 * index] = position[0];
    footprints[3 * index + 1] = position[1];
    footprints[3 * index + 2] = size;
    altitudes[2 * index] = position[2] - sagOf(size);
    altitudes[2 * index + 1] = position[2] + riseOf(size, type);
  }

  private forChunksUnder(index: number, visit: (key: number) => void): void {
    const { footprints } = this;
    const reach = reachOf(footprints[3 * index + 2] as number) + 1;
    forSquaresUnder(
      footprints[3 * index] as number,
      footprints[3 * index + 1] as number,
      reach,
      chunkSide,
      (column, row) => visit(chunkKey(column, row)),
    );
  }
}

/** The index of the one placed cloud in which they differ, if that is all. */
function onlyChange(before: Clouds, after: Clouds): number | undefined {
  const [old, now] = [before.instances, after.instances];
  if (!old || old.length !== now?.length || fingerprint(before.field) !== fingerprint(after.field)) return undefined;
  const differs = (value: number, at: number): boolean => value !== old.values[at];
  const width = now.values.length / now.length;
  const index = Math.floor(now.values.findIndex(differs) / width);
  return index >= 0 && index === Math.floor(now.values.findLastIndex(differs) / width) ? index : undefined;
}
