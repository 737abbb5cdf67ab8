import { parseArgs } from 'node:util';
import { skyAt } from '../engine/runtime/sky';
import { Timeline, type StormState } from '../engine/runtime/timeline';
import { weatherAt } from '../engine/runtime/weather';
import { longestTime } from '../schemas/cues';
import type { Vec2 } from '../schemas/field';
import { tidy } from '../schemas/rules/rule';
import type { Scene } from '../schemas/scene';
import { CliError, exitCodes, oneAsset, parseNumber, type Command } from './command';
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
    const scene = await loadScene(asset, values.set ?? []);
    await print(records(scene, seconds, values.state ? step : undefined));
    return exitCodes.fine;
  },
};

/** Without a step there are no states. */
function* records(scene: Scene, seconds: number, step: number | undefined): Generator<object> {
  const timeline = new Timeline(scene);
  let [count, time] = [0, step === undefined ? Infinity : 0];
  function* statesBefore(limit: number): Generator<object> {
    for (; time < limit; time = time < seconds ? Math.min(tidy(++count * (step ?? 0)), seconds) : Infinity) {
      yield* statesOf(scene, timeline.stateAt(time), time);
    }
  }
  for (const event of timeline.events(-1, seconds)) {
    yield* statesBefore(event.time);
    yield { ...event, time: tidy(event.time) };
  }
  yield* statesBefore(Infinity);
}

/** One for each storm, with the sky and weather where it is. A scene without storms gets one for its origin. */
function statesOf(scene: Scene, storms: StormState[], time: number): object[] {
  const { hour, sun, moon, moonLight } = skyAt(scene, time);
  const sky = { hour, sun, moon, moonLight };
  const weatherOver = (position: Vec2): object => {
    const { weather, rain, snow, wetness, snowCover } = weatherAt(scene, time, position);
    return { coverage: weather.clouds.coverage, rain, snow, wetness, snowCover };
  };
  if (storms.length === 0) return [{ time, event: 'state', storm: null, sky, weather: weatherOver([0, 0]) }];
  return storms.map(({ id, position, velocity, lifecycle, formation, motion, profile, lightning }) => {
    const weather = weatherOver(position);
    return {
      time,
      event: 'state',
      storm: id,
      position,
      velocity,
      lifecycle,
      formation,
      motion,
      profile,
      lightning,
      sky,
      weather,
    };
  });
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
