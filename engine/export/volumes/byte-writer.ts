/** Little-endian bytes, in a buffer that grows. */
export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(1024);
  private view = new DataView(this.buffer.buffer);

  bytes(bytes: ArrayLike<number>): this {
    const at = this.reserve(bytes.length);
    this.buffer.set(bytes, at);
    return this;
  }

  zeros(count: number): this {
    this.reserve(count);
    return this;
  }

  int32(...values: number[]): this {
    return this.each(values, 4, (at, value) => this.view.setInt32(at, value, true));
  }

  int64(...values: number[]): this {
    return this.each(values, 8, (at, value) => this.view.setBigInt64(at, BigInt(value), true));
  }

  float64(...values: number[]): this {
    return this.each(values, 8, (at, value) => this.view.setFloat64(at, value, true));
  }

  text(text: string): this {
    return this.bytes(new TextEncoder().encode(text));
  }

  /** A copy with no room to spare. */
  finish(): Uint8Array<ArrayBuffer> {
    return this.buffer.slice(0, this.length);
  }

  private each(values: number[], size: number, put: (at: number, value: number) => void): this {
    for (const value of values) put(this.reserve(size), value);
    return this;
  }

  private reserve(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.buffer.length) {
      const larger = new Uint8Array(2 * this.length);
      larger.set(this.buffer);
      [this.buffer, this.view] = [larger, new DataView(larger.buffer)];
    }
    return at;
  }
}
