import type { Layout, StructLayout } from '../../../shaders/library';

/**
 * A value for a WGSL type. Members have their WGSL names, and matrix columns have four rows. A typed array
 * for a WGSL array is copied as it is.
 */
export type Value = number | ArrayLike<number> | readonly Value[] | Struct;
export interface Struct {
  [member: string]: Value;
}

type Writer = (value: Value) => void;

/** A GPU buffer that holds one WGSL struct, laid out as reflection found it. */
export class StructBuffer {
  private readonly floats: Float32Array<ArrayBuffer>;
  private readonly words: Uint32Array;
  private readonly writer: Writer;
  /** The words up to the last that the present write has reached. */
  private reached = 0;

  constructor(
    private readonly queue: GPUQueue,
    readonly buffer: GPUBuffer,
    layout: StructLayout,
  ) {
    this.floats = new Float32Array(layout.size / 4);
    this.words = new Uint32Array(this.floats.buffer);
    this.writer = this.writerOf(layout, 0);
  }

  /**
   * Takes effect from the next submit. Every member must be given; arrays may be short. A struct that is the same
   * object as last time is passed over, so none may be changed in place.
   */
  write(value: Struct): void {
    this.reached = 0;
    this.writer(value);
    if (this.reached > 0) this.queue.writeBuffer(this.buffer, 0, this.floats, 0, this.reached);
  }

  private writerOf(layout: Layout, word: number): Writer {
    if (layout.kind === 'struct') return this.structWriter(layout, word);
    if (layout.kind === 'array') {
      const writers: Writer[] = [];
      return (value) => {
        if (ArrayBuffer.isView(value)) return this.writeWords(value, word);
        const items = value as Value[];
        for (let at = 0; at < items.length; at++) {
          (writers[at] ??= this.writerOf(layout.element, word + (at * layout.stride) / 4))(items[at] as Value);
        }
      };
    }
    const target = layout.kind === 'u32' ? this.words : this.floats;
    return (value) => {
      if (typeof value === 'number') target[word] = value;
      else {
        const numbers = value as ArrayLike<number>;
        for (let at = 0; at < numbers.length; at++) target[word + at] = numbers[at] as number;
      }
      this.reached = word + layout.count;
    };
  }

  private writeWords({ buffer, byteOffset, byteLength }: ArrayBufferView, word: number): void {
    this.words.set(new Uint32Array(buffer, byteOffset, byteLength / 4), word);
    this.reached = word + byteLength / 4;
  }

  private structWriter(layout: StructLayout, word: number): Writer {
    const members = Object.entries(layout.members).map(([name, member]) => ({
      name,
      write: this.writerOf(member.layout, word + member.offset / 4),
    }));
    let last: Value | undefined;
    return (value) => {
      if (value === last) return;
      last = value;
      for (const { name, write } of members) {
        const given = (value as Struct)[name];
        if (given === undefined) throw new Error(`${this.buffer.label} has no value for "${name}".`);
        write(given);
      }
    };
  }
}
