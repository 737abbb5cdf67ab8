import type { Vec2 } from '../field';
import { setting } from '../load/fixes';
import {
  finestCells,
  longestNoiseSide,
  noiseLevelRange,
  noiseRoleNames,
  type Noise,
  type NoiseChannel,
} from '../noise';
import type { Preset } from '../preset';
import { tidy, type Flag } from './rule';

const narrowestRange = 0.001;
/** The most texels along the side of a volume that stands in for a 2D noise. */
const standInSide = 128;

/** The recipe as it acts: it tiles, and has no feature finer than its texels can hold. */
export function settleNoise(noise: Noise, flag: Flag): Noise {
  const longest = longestNoiseSide(noise.dimensions);
  const resolution = Math.min(noise.resolution, longest);
  if (resolution < noise.resolution) {
    const message = `"resolution" is ${noise.resolution}. The limit for a volume is ${longest}. Lower it.`;
    flag('limit', ['resolution'], message, ['dimensions'], { fixes: [setting('resolution', longest)] });
  }
  const channels = noise.channels.map((channel, index) => ({
    ...channel,
    ...settleCells(channel, `channels.${index}`, resolution, flag),
    range: settleRange(channel.range, `channels.${index}.range`, flag),
  }));
  return { ...noise, resolution, channels };
}

/** What a storm is made of when it is given this noise. */
export function asVolume(noise: Noise): Noise {
  if (noise.dimensions === 3) return noise;
  const resolution = Math.min(noise.resolution, standInSide);
  return settleNoise({ ...noise, dimensions: 3, resolution }, () => undefined);
}

export function checkStormNoise({ noise }: Preset, flag: Flag): void {
  for (const role of noiseRoleNames.filter((name) => noise[name].dimensions === 2)) {
    const { resolution } = asVolume(noise[role]);
    const message = `"noise.${role}" is 2D, and a storm needs a volume. It acts as the same recipe at ${resolution}³.`;
    flag('flat-noise', [`noise.${role}`], message);
  }
}

function settleCells(channel: NoiseChannel, path: string, resolution: number, flag: Flag): Partial<NoiseChannel> {
  const finest = finestCells(resolution);
  const frequency = Math.min(Math.round(channel.frequency), finest);
  const octaves = Math.min(channel.octaves, 1 + Math.floor(Math.log2(finest / frequency)));
  const report = (
    code: 'cannot-tile' | 'too-fine',
    key: 'frequency' | 'octaves',
    acting: number,
    why: string,
  ): void => {
    const at = `${path}.${key}`;
    const remedy = { actsAs: acting, fixes: [setting(at, acting)] };
    const places = code === 'too-fine' ? [at, 'resolution'] : [at];
    flag(code, places, `"${at}" is ${channel[key]} and acts as ${acting}: ${why}.`, [], remedy);
  };
  const room = `${resolution} texels hold at most ${finest} cells`;
  if (Math.round(channel.frequency) > finest) report('too-fine', 'frequency', frequency, room);
  else if (frequency !== channel.frequency)
    report('cannot-tile', 'frequency', frequency, 'only a whole number of cells can tile');
  if (octaves < channel.octaves)
    report('too-fine', 'octaves', octaves, `${room}, and the next octave would have ${frequency * 2 ** octaves}`);
  return { frequency, octaves };
}

function settleRange(written: Vec2, path: string, flag: Flag): Vec2 {
  if (tidy(written[1] - written[0]) >= narrowestRange) return written;
  const high = Math.max(...written, noiseLevelRange[0] + narrowestRange);
  const acting: Vec2 = [Math.min(...written, tidy(high - narrowestRange)), high];
  const message =
    `"${path}" is [${written.join(', ')}] and acts as [${acting.join(', ')}]: the first must be the lower. ` +
    'To swap 0 and 1, use "invert".';
  flag('value-order', [path], message, [], { fixes: [setting(path, acting)] });
  return acting;
}
