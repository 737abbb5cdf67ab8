/** The live path's frame times, memory and faithfulness. */
import { PassTimer } from '../../../engine/bench/pass-timer';
import { percentile, psnr } from '../../../engine/bench/statistics';
import { alone, mebibytes, ms } from '../rows.mjs';
import { casesOf, requestOf, sizeOf, target, timed, warmScript, type Group, type Line, type Run } from './run';

async function* frameTimes(
  run: Run,
  rows: number,
  frames: number,
  targets: Record<string, string>,
): AsyncGenerator<Line> {
  yield `Frame at ${sizeOf(run, rows).text} high: storm and deck, everything moving`;
  const all = [];
  await warmScript(run);
  for (const { seed, view, label } of casesOf(run)) {
    const times = await timed(run, await requestOf(run, seed, view, {}, rows), frames);
    all.push({ ...times, bytes: run.renderer.gpuBytes });
    yield alone(label, ms(times.frameMs));
    const stages = Object.entries(times.passes).filter(([, time]) => time > 0);
    if (run.stages) yield `      ${stages.map(([name, time]) => `${name} ${time.toFixed(3)}`).join(', ')}`;
  }
  const goal = (key: string): string => target(run, targets[key] ?? '');
  const of = (key: 'frameMs' | 'p99Ms' | 'gpuMs' | 'scriptMs' | 'bytes', share: number): number =>
    percentile(
      all.map((each) => each[key]),
      share,
    );
  yield alone('median of the views', ms(of('frameMs', 0.5)), goal('median'));
  yield alone('slowest view', ms(of('frameMs', 1)), goal('slowest'));
  yield alone('of which the GPU is at work, median', ms(of('gpuMs', 0.5)));
  yield alone('99th percentile, median of the views', ms(of('p99Ms', 0.5)));
  yield alone("script a frame, with Dawn's own work", ms(of('scriptMs', 0.5)));
  yield alone('GPU memory, the most', mebibytes(of('bytes', 1)), goal('memory'));
}

export const frames: Group = (run) =>
  frameTimes(run, 1080, 240, { median: '≤ 0.5 ms', slowest: '≤ 1 ms', memory: '≤ 128 MiB' });
export const frames4k: Group = (run) => frameTimes(run, 2160, 80, { median: '≤ 1.5 ms' });

/** Both are of the instant at which two seconds of orbiting end. */
export const faithfulness: Group = async function* (run) {
  const { renderer } = run;
  yield `PSNR of high against reference at ${sizeOf(run, 1080).text}: in motion, and converged`;
  const scores: [number[], number[]] = [[], []];
  const text = (...values: number[]): string => values.map((value) => `${value.toFixed(1)} dB`).join(', ');
  for (const { seed, view, label } of casesOf(run)) {
    const { lastRequest, lastPicture: moving } = await timed(run, await requestOf(run, seed, view), 80);
    while (!renderer.isConverged(lastRequest)) renderer.draw(lastRequest);
    const converged = await renderer.readPixels();
    const reference = await renderer.renderStill({ ...lastRequest, quality: 'reference' });
    const pair = [moving, converged].map((picture) => psnr(picture, reference));
    pair.forEach((score, index) => scores[index]?.push(score));
    yield alone(label, text(...pair));
  }
  for (const [label, share] of [
    ['median of the views', 0.5],
    ['worst', 0],
  ] as const) {
    yield alone(label, text(...scores.map((list) => percentile(list, share))), target(run, '≥ 32 dB, ≥ 38 dB'));
  }
};

/** The frame after an edit of the shape, by the GPU's clock. */
export const bake: Group = async function* (run) {
  const { device, renderer, seeds } = run;
  if (!device.features.has('timestamp-query')) return yield 'Bakes were not timed: the adapter has no timestamps.';
  yield 'After an edit of the shape, median of 9';
  for (const resolution of [512, 2048]) {
    const timer = new PassTimer(device, true);
    for (let edit = 0; edit < 9; edit++) {
      const preset = { shape: { resolution, radius: 6000 + 100 * edit } };
      const request = await requestOf(run, seeds[edit % seeds.length] ?? 1, 'far', { preset });
      await renderer.prepare(request);
      renderer.profiler = timer;
      renderer.draw(request);
      renderer.profiler = undefined;
      timer.endFrame();
    }
    const edits = (await timer.finish()).map(({ passes }) => passes);
    const median = (of: (passes: Record<string, number>) => number): string => ms(percentile(edits.map(of), 0.5));
    const goal = resolution === 2048 ? target(run, '≤ 1 ms') : '';
    yield alone(
      `shape bake at ${resolution}`,
      median(({ shape = NaN }) => shape),
      goal,
    );
    yield alone(
      '  the whole frame, with bounds and light',
      median((passes) => Object.values(passes).reduce((a, b) => a + b)),
    );
  }
};
