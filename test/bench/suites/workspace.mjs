import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { bundleTests } from '../../launch/bundle.mjs';
import { runInCodeServer } from '../../launch/extension-host.mjs';
import { runMeasured } from '../measured-cli.mjs';
import { alone, ms } from '../rows.mjs';
import { strokeFile } from '../stroke-files.mjs';
import { writeStudio } from '../studio.mjs';

const runs = 5;
const edits = 25;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const mebibytes = (amount) => `${amount.toFixed(amount < 20 ? 1 : 0)} MiB`;

function fromCli(folder, { bytes }, timeTarget, memoryTarget) {
  const results = Array.from({ length: runs }, () => runMeasured(['validate'], folder));
  return [
    `validate on ${mebibytes(bytes / 2 ** 20)}, a new process each time. ${results[0].stdout.trim().split('\n').at(-1)}`,
    alone(`time: median of ${runs}`, ms(median(results.map((result) => result.ms))), timeTarget),
    alone('resident memory: most', mebibytes(Math.max(...results.map((result) => result.mebibytes))), memoryTarget),
  ];
}

async function inEditor(studio, { presets, house }) {
  const strokes = strokeFile('flow', 49_000);
  writeFileSync(path.join(studio, 'large.storm-flow.json'), strokes);
  writeFileSync(path.join(studio, 'windy.storm.json'), '{ "flow": "large.storm-flow.json" }');
  const [module] = await bundleTests(['test/bench/workspace.ts']);
  const job = {
    studio,
    presets: Array.from({ length: edits }, (_, index) =>
      path.relative(studio, presets[Math.floor((index * presets.length) / edits)]),
    ),
    housePreset: path.relative(studio, house[0]),
    strokeFile: 'large.storm-flow.json',
    resultFile: path.join(studio, '..', 'result.json'),
  };
  await runInCodeServer(module, { STORMWRIGHT_BENCH_JOB: JSON.stringify(job) });
  const result = JSON.parse(readFileSync(job.resultFile, 'utf8'));
  return [
    `The same 10,000 in VS Code, with a flow map of ${mebibytes(strokes.length / 2 ** 20)} beside them`,
    alone('activation, with loading the code', ms(result.activationMs), '≤ 50 ms'),
    alone('checking everything', ms(result.scanMs)),
    alone(`one edit to its problem: median of ${edits} presets`, ms(median(result.editsMs)), '≤ 20 ms'),
    alone('one edit to its problem: worst', ms(Math.max(...result.editsMs))),
    alone(`the same in a preset ${result.houseUsers}: median`, ms(median(result.houseEditsMs)), '≤ 20 ms'),
    alone('the same: the first, which reads those again', ms(result.houseEditsMs[0])),
    alone('the same in the flow map', ms(result.strokeEditMs)),
    ...Object.entries(result.blocked).map(([phase, time]) =>
      alone(`longest block of the host, ${phase}`, ms(time), '≤ 50 ms'),
    ),
  ];
}

export async function measure() {
  using scratch = mkdtempDisposableSync(path.join(tmpdir(), 'stormwright-bench-'));
  const [small, large] = ['small', 'large'].map((name) => path.join(scratch.path, name));
  const written = writeStudio(large, 10_000);
  return [
    ...fromCli(small, writeStudio(small, 1000), '≤ 500 ms'),
    ...fromCli(large, written, '≤ 4000 ms', '≤ 300 MiB'),
    ...(await inEditor(large, written)),
  ];
}
