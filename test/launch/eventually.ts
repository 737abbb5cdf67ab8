import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing, and returns what it then returns. In the end its error is the test's. */
export async function eventually<Result>(check: () => Result | PromiseLike<Result>, seconds = 60): Promise<Result> {
  for (const deadline = Date.now() + seconds * 1000; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
