import { parseArgs } from 'node:util';
import { Timeline, type StormState } from '../engine/runtime/timeline';
import { longestTime } from '../schemas/cues';
import { tidy } from '../schemas/rules/rule';
import { CliError, exitCodes, oneAsset, parseNumber, type Command } from './command';
import { loadScene } from './load-scene';

const stateKeys = ['position', 'velocity', 'lifecycle', 'formation', 'motion', 'profile', 'lightning'] as const;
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
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        seconds: { type: 'string' },
        step: { type: 'string', default: '1' },
        state: { type: 'boolean', default: false },
        set: { type: 'string', multiple: true },
      },
    });
    const asset = oneAsset(positionals, 'simulate');
    if (values.seconds === undefined) throw new CliError('Say how long to run with --seconds.');
    const seconds = parseNumber('--seconds', values.seconds, 0, longestTime);
    const step = parseNumber('--step', values.step, shortestStep, longestTime);
    const timeline = new Timeline(await loadScene(asset, values.set ?? []));
    await print(values.state ? eventsAndStates(timeline, seconds, step) : events(timeline, -1, seconds));
    return exitCodes.fine;
  },
};

function* events(timeline: Timeline, from: number, to: number): Generator<string> {
  for (const event of timeline.events(from, to)) yield JSON.stringify({ ...event, time: tidy(event.time) });
}

function* eventsAndStates(timeline: Timeline, seconds: number, step: number): Generator<string> {
  const writers = timeline.tracks.map(({ id }) => stateWriter(id));
  for (let count = 0, last = -1; last < seconds && writers.length > 0; count++) {
    const time = Math.min(tidy(count * step), seconds);
    yield* events(timeline, last, time);
    yield* timeline.stateAt(time).map((state, index) => writers[index]?.(time, state) ?? '');
    last = time;
  }
}

/** Most parts of a state are the same objects from step to step, and are turned into text only once. */
function stateWriter(id: string): (time: number, state: StormState) => string {
  const head = `,"event":"state","storm":${JSON.stringify(id)}`;
  const parts = stateKeys.map((key) => ({ key, value: undefined as unknown, text: '' }));
  return (time, state) => {
    let line = `{"time":${time}${head}`;
    for (const part of parts) {
      if (part.value !== state[part.key])
        part.text = `,"${part.key}":${JSON.stringify((part.value = state[part.key]))}`;
      line += part.text;
    }
    return `${line}}`;
  };
}

/** Keeps pace with the reader, so that memory stays flat, and stops if the reader does. */
async function print(lines: Iterable<string>): Promise<void> {
  const isWritten = (text: string): Promise<boolean> =>
    new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
  let batch = '';
  for (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < batchLength) continue;
    if (!(await isWritten(batch))) return;
    batch = '';
  }
  await isWritten(batch);
}
