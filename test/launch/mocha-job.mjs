import { writeFileSync } from 'node:fs';
import Mocha from 'mocha';

/** Runs the tests that `test/run.mjs` describes in STORMWRIGHT_TEST_JOB, and writes their counts where it asks. */
export async function runMochaJob() {
  const { files, grep, timeout, countsFile } = JSON.parse(process.env.STORMWRIGHT_TEST_JOB);
  const mocha = new Mocha({ grep, timeout, slow: 20_000, forbidOnly: Boolean(process.env.CI) });
  mocha.files = files;
  const stats = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  writeFileSync(countsFile, JSON.stringify({ passed: stats.passes, failed: stats.failures }));
}
