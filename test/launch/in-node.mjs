import { runMochaJob } from './mocha-job.mjs';

await runMochaJob();
// Dawn keeps a process alive, so leave as soon as the output is flushed.
process.stdout.write('', () => process.exit(0));
