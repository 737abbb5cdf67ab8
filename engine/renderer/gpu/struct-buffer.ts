import type { Layout, StructLayout } from '../../../shaders/library';

/** A value for a WGSL type. Members have their WGSL names, and matrix columns have four rows. */
export type Value = number | ArrayLike<number> | readonly Value[] | Struct;
export interface Struct {
  [member: string]: Value;
}

/** A GPU buffer that holds one WGSL struct, laid out as reflection found it. */
export class StructBuffer {
  private readonly floats: Float32Array<ArrayBuffer>;
  private readonly words: Uint32Array;

  constructor(
    private readonly queue: GPUQueue,
    readonly buffer: GPUBuffer,
    private readonly layout: StructLayout,
  ) {
    this.floats = new Float32Array(layout.size / 4);
    this.words = new Uint32Array(this.floats.buffer);
  }

  /** Takes effect from the next submit. Every member must be given; arrays may be short. */
  write(value: Struct): void {
    this.put(this.layout, 0, value);
    this.queue.writeBuffer(this.buffer, 0, this.floats);
  }

  private put(layout: Layout, word: number, value: Value): void {
    if (layout.kind === 'struct') {
      for (const name in layout.members) {
        const member = layout.members[name];
        const given = (value as Struct)[name];
        if (!member || given === undefined) throw new Error(`${this.buffer.label} has no value for "${name}".`);
        this.put(member.layout, word + member.offset / 4, given);
      }
    } else if (layout.kind === 'array') {
      (value as Value[]).forEach((item, index) => this.put(layout.element, word + (index * layout.stride) / 4, item));
    } else {
      const target = layout.kind === 'u32' ? this.words : this.floats;
      if (typeof value === 'number') target[word] = value;
      else target.set(value as ArrayLike<number>, word);
    }
  }
}
