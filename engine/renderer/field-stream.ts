import type { Vec2 } from '../../schemas/field';
import { chunkKey, type CloudField } from '../runtime/field/cloud-field';
import { chunkSide, forSquaresUnder, type Chunk } from '../runtime/field/chunk';
import type { Context } from './gpu/context';

/** Metres from the camera within which every chunk is on the GPU. `FIELD_RANGE` in the shaders matches it. */
const fieldRange = 136_000;
/** Chunks are fetched this far ahead of need, and let go at twice that. */
const lead = chunkSide;
/** The table wraps around after this many chunks, which is more than are ever held. As `TABLE_SIDE` in the shaders. */
const tableSide = 32;
/** A chunk that is not needed yet gets two turns of packing a frame, and one more for each such move of the camera. */
const metresPerTurn = 24;
/** Metres that the camera moves between two looks at what is near. */
const surveyStep = 1024;
const unitBytes = 16;

interface Slot {
  column: number;
  row: number;
  /** In units. */
  address: number;
  size: number;
}

/** Rounds up to one of four sizes in each doubling, so that the room of one chunk soon suits another. */
function sizeClassOf(units: number): number {
  const step = 2 ** Math.max(Math.floor(Math.log2(units)) - 2, 0);
  return Math.ceil(units / step) * step;
}

/**
 * Keeps the chunks around the camera on the GPU. Those within range are always there, at whatever cost after a cut, so
 * no picture depends on what was drawn before. Those about to come into range are packed a few clouds a frame.
 */
export class FieldStream {
  private pool?: GPUBuffer;
  private readonly table: GPUBuffer;
  private field?: CloudField;
  private readonly slots = new Map<number, Slot>();
  /** Addresses that are free again, by size, and the first that has never been used. */
  private readonly freed = new Map<number, number[]>();
  private end = 0;
  /** Where the camera was in the last frame, and at the last survey. */
  private place?: Vec2;
  private surveyed?: Vec2;
  /** Chunks to fetch, the nearest last. */
  private wanted: Vec2[] = [];

  constructor(private readonly context: Context) {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    this.table = context.memory.buffer('field chunks', tableSide ** 2 * unitBytes, usage);
  }

  /** `place` is the camera's in the drifting field. Returns the shaders' buffers. */
  follow(field: CloudField, place: Vec2): Record<'field_chunks' | 'field_pool', GPUBuffer> {
    if (field !== this.field) this.clear();
    this.field = field;
    const metresFrom = (other: Vec2 | undefined): number =>
      other ? Math.hypot(place[0] - other[0], place[1] - other[1]) : Infinity;
    const moved = metresFrom(this.place);
    this.place = place;
    if (metresFrom(this.surveyed) > surveyStep) {
      // After a jump, what lies just out of range would be needed before there was time to prepare it.
      this.survey(field, place, fieldRange + (moved > lead ? lead / 2 : surveyStep + 1));
      // Flight holds more chunks than a jump fetches, and growing the pool then would hold a frame up.
      if (moved > lead && this.wanted.length > 0) this.poolOf(Math.ceil(1.4 * this.end));
    } else {
      const next = this.wanted.at(-1);
      if (next && this.fetch(field, next, 2 + moved / metresPerTurn)) this.wanted.pop();
    }
    return { field_chunks: this.table, field_pool: this.poolOf(1) };
  }

  clear(): void {
    if (!this.field) return;
    this.context.device.queue.writeBuffer(this.table, 0, new Uint8Array(this.table.size));
    this.context.memory.free(this.pool);
    this.slots.clear();
    this.freed.clear();
    this.field = this.pool = this.place = this.surveyed = undefined;
    this.end = 0;
  }

  /** Fetches at once the chunks within `needed` metres. */
  private survey(field: CloudField, place: Vec2, needed: number): void {
    const [x, y] = (this.surveyed = place);
    const distanceTo = (column: number, row: number): number => {
      const east = Math.max(Math.abs((column + 0.5) * chunkSide - x) - chunkSide / 2, 0);
      const north = Math.max(Math.abs((row + 0.5) * chunkSide - y) - chunkSide / 2, 0);
      return Math.sqrt(east * east + north * north);
    };
    for (const slot of this.slots.values()) {
      if (distanceTo(slot.column, slot.row) > fieldRange + 2 * lead) this.release(slot);
    }
    this.wanted = [];
    forSquaresUnder(x, y, fieldRange + lead, chunkSide, (column, row) => {
      if (this.slots.has(chunkKey(column, row)) || !field.hasChunk(column, row)) return;
      if (distanceTo(column, row) <= needed) this.fetch(field, [column, row], Infinity);
      else this.wanted.push([column, row]);
    });
    this.wanted.sort((a, b) => distanceTo(...b) - distanceTo(...a));
  }

  /** Whether it has arrived. */
  private fetch(field: CloudField, [column, row]: Vec2, turns: number): boolean {
    const chunk = field.chunk(column, row, turns);
    if (!chunk) return false;
    const size = sizeClassOf(chunk.integers.byteLength / unitBytes);
    const address = this.freed.get(size)?.pop() ?? (this.end += size) - size;
    const slot = { column, row, address, size };
    this.context.device.queue.writeBuffer(this.poolOf(this.end), address * unitBytes, chunk.integers);
    this.slots.set(chunkKey(column, row), slot);
    this.list(slot, chunk);
    this.context.work.chunkUploads++;
    return true;
  }

  private release(slot: Slot): void {
    this.slots.delete(chunkKey(slot.column, slot.row));
    this.freed.set(slot.size, [...(this.freed.get(slot.size) ?? []), slot.address]);
    this.list(slot, undefined);
  }

  private list({ column, row, address }: Slot, chunk: Chunk | undefined): void {
    const entry = Uint32Array.of(
      address,
      chunk?.cellsAcross ?? 0,
      address + (chunk?.firstRecord ?? 0),
      chunk?.widest ?? 0,
    );
    const place = (row & (tableSide - 1)) * tableSide + (column & (tableSide - 1));
    this.context.device.queue.writeBuffer(this.table, place * unitBytes, entry);
  }

  /** The pool, grown if it has fewer units than this. It takes spare room, so that flying seldom grows it. */
  private poolOf(units: number): GPUBuffer {
    const { pool: old, context } = this;
    if (old && old.size >= units * unitBytes) return old;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC;
    const size = Math.min(
      Math.ceil(1.25 * units + 65_536) * unitBytes,
      context.device.limits.maxStorageBufferBindingSize,
    );
    const pool = (this.pool = context.memory.buffer('field pool', size, usage));
    if (old) {
      const encoder = context.device.createCommandEncoder();
      encoder.copyBufferToBuffer(old, 0, pool, 0, old.size);
      context.device.queue.submit([encoder.finish()]);
      context.memory.free(old);
    }
    return pool;
  }
}
