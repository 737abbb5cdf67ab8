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

  drop(key: string): void {
    const value = this.entries.get(key);
    if (value !== undefined) this.weight -= this.weigh(value);
    this.entries.delete(key);
  }
}

/** The same for answers that take time. Everyone who asks while one is on its way waits for that one. */
export class RecentAnswers<Answer> {
  private readonly pending = new Map<string, Promise<Answer>>();
  private readonly known: Recent<{ answer: Answer; era: number }>;
  /** An answer counts only in the era in which it was found. */
  private era = 0;

  constructor(capacity: number, weigh: (answer: Answer) => number) {
    this.known = new Recent(capacity, ({ answer }) => weigh(answer));
  }

  /** `find` is given any answer that is in doubt, which it may well find to hold still. */
  async ask(key: string, find: (doubted?: Answer) => Promise<Answer>): Promise<Answer> {
    const known = this.known.get(key);
    if (known?.era === this.era) return known.answer;
    const underWay = this.pending.get(key);
    if (underWay) return underWay;
    const finding = find(known?.answer);
    this.pending.set(key, finding);
    try {
      const answer = await finding;
      if (this.pending.get(key) === finding) this.known.set(key, { answer, era: this.era });
      return answer;
    } finally {
      if (this.pending.get(key) === finding) this.pending.delete(key);
    }
  }

  doubt(key: string): void {
    this.pending.delete(key);
    const known = this.known.get(key);
    if (known) known.era = NaN;
  }

  doubtAll(): void {
    this.pending.clear();
    this.era++;
  }
}
