import { setTimeout as sleep } from 'node:timers/promises';

/** How long any wait may take. Beside another suite on two slow cores, a first picture takes over a minute. */
export const patienceMs = 180_000;

/** Repeats `check` until it stops throwing, and returns what it then returns. In the end its error is the test's. */
export async function eventually<Result>(
  check: () => Result | PromiseLike<Result>,
  seconds = patienceMs / 1000,
): Promise<Result> {
  // A check shares the cores with what it waits for, so a long wait looks less often.
  for (const start = Date.now(); ; await sleep(Math.min(50 + (Date.now() - start) / 10, 500))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - start > seconds * 1000) throw error;
    }
  }
}
