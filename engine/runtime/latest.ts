/** Keeps a result for as long as what it was made from stays the same, by `===`. */
export class Latest<Result> {
  private made?: { inputs: unknown[]; result: Result };

  of(inputs: unknown[], make: () => Result): Result {
    const known = this.made?.inputs;
    if (!this.made || known?.length !== inputs.length || inputs.some((input, at) => input !== known[at])) {
      this.made = { inputs, result: make() };
    }
    return this.made.result;
  }
}
