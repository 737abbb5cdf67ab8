import { stateRecords } from '../engine/runtime/state-records';
import { Timeline } from '../engine/runtime/timeline';
import { longestTime } from '../schemas/cues';
import { tidy } from '../schemas/rules/rule';
import type { Scene } from '../schemas/scene';
import { parseNumber } from '../schemas/typed';
import { parseArguments } from './arguments';
import { CliError, exitCodes, oneAsset, type Command } from './command';
import { loadScene } from './load-scene';

const shortestStep = 1e-6;
/** Characters that are gathered into one write. */
const batchLength = 1 << 16;

export const simulate: Command = {
  usage: `stormwright simulate ASSET --seconds S [--step S] [--state] [--set key.path=JSON]
  Runs the storms and their cues, and prints each event as a line of JSON. It needs no GPU.
  --seconds  How long to run, up to ${longestTime}
  --step     Seconds between states (default: 1). Events do not depend on it
  --state    Prints each storm's state too: at 0, after each step, and at the end
  --set      key.path=JSON: changes a value of the asset for this run; may be repeated`,

  async run(args) {
    const { values, positionals } = parseArguments(args, {
      seconds: { type: 'string' },
      step: { type: 'string', default: '1' },
      state: { type: 'boolean', default: false },
      set: { type: 'string', multiple: true },
    });
    const asset = oneAsset(positionals, 'simulate');
    if (values.seconds === undefined) throw new CliError('Say how long to run with --seconds.');
    const seconds = parseNumber('--seconds', values.seconds, 0, longestTime);
    const step = parseNumber('--step', values.step, shortestStep, longestTime);
    const scene = await loadScene(asset, values.set ?? []);
    await print(records(scene, seconds, values.state ? step : undefined));
    return exitCodes.fine;
  },
};

/** Without a step there are no states. */
function* records(scene: Scene, seconds: number, step: number | undefined): Generator<object> {
  const timeline = Timeline.of(scene);
  let [count, time] = [0, step === undefined ? Infinity : 0];
  function* statesBefore(limit: number): Generator<object> {
    for (; time < limit; time = time < seconds ? Math.min(tidy(++count * (step ?? 0)), seconds) : Infinity) {
      yield* stateRecords(scene, timeline.stateAt(time), time);
    }
  }
  for (const event of timeline.events(-1, seconds)) {
    yield* statesBefore(event.time);
    yield { ...event, time: tidy(event.time) };
  }
  yield* statesBefore(Infinity);
}

/** Keeps pace with the reader, so that memory stays flat, and stops if the reader does. */
async function print(all: Iterable<object>): Promise<void> {
  const isWritten = (text: string): Promise<boolean> =>
    new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
  let batch = '';
  for (const record of all) {
    batch += `${JSON.stringify(record)}\n`;
    if (batch.length < batchLength) continue;
    if (!(await isWritten(batch))) return;
    batch = '';
  }
  await isWritten(batch);
}
