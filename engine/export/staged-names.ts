/** The hidden files that an export writes before it puts them in place. */

const pattern = /^\.stormwright-[0-9a-f-]{36}-\d+\.partial$/;
/** No export that is still running leaves a file alone for this long. */
const abandonedMs = 24 * 3600 * 1000;

export class StagedNames {
  /** Of this export's files alone, even in a folder that other machines write to. */
  readonly prefix = `.stormwright-${crypto.randomUUID()}-`;
  private count = 0;

  next(): string {
    return `${this.prefix}${this.count++}.partial`;
  }
}

/** Of a folder's names, those that were left when a machine stopped. */
export async function abandoned(
  names: string[],
  modifiedMs: (name: string) => Promise<number | undefined>,
): Promise<string[]> {
  const staged = names.filter((name) => pattern.test(name));
  const times = await Promise.all(staged.map(modifiedMs));
  return staged.filter((_, index) => Date.now() - (times[index] ?? Infinity) > abandonedMs);
}
