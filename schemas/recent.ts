/** A cache that drops what was used least recently, once the weights of its values pass a total. */
export class Recent<Value> {
  /** A Map iterates in order of insertion, so inserting again keeps the least recently used first. */
  private readonly entries = new Map<string, Value>();
  private weight = 0;

  constructor(
    private readonly capacity: number,
    private readonly weigh: (value: Value) => number = () => 1,
  ) {}

  get(key: string): Value | undefined {
    const value = this.entries.get(key);
    if (value !== undefined && this.entries.delete(key)) this.entries.set(key, value);
    return value;
  }

  set(key: string, value: Value): Value {
    this.drop(key);
    this.entries.set(key, value);
    this.weight += this.weigh(value);
    for (const oldest of this.entries.keys()) {
      if (this.weight <= this.capacity) break;
      this.drop(oldest);
    }
    return value;
  }

  private drop(key: string): void {
    const value = this.entries.get(key);
    if (value !== undefined) this.weight -= this.weigh(value);
    this.entries.delete(key);
  }
}
