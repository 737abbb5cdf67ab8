/** When thunder is heard, and what it sounds like. It is synthesised, and one strike always gives one sound. */
import type { Vec3 } from '../../schemas/field';
import { clamp, ease } from './math';
import { draw, mixSeed } from './random';
import type { Strike } from './storm-state';
import { add, dot, scale, subtract } from './vector';

/** Metres per second. */
export const speedOfSound = 343;

const clapCount = 24;
/** Loudness and filter are worked out once for this many samples. */
const blockLength = 32;

/** To the nearest point of the bolt, whose sound arrives first. */
export function distanceToBolt({ root, ground }: Strike, listener: Vec3): number {
  const channel = subtract(ground, root);
  const along = clamp(dot(subtract(listener, root), channel) / dot(channel, channel) || 0, 0, 1);
  return Math.hypot(...subtract(listener, add(root, scale(channel, along))));
}

export function thunderDelay(strike: Strike, listener: Vec3): number {
  return distanceToBolt(strike, listener) / speedOfSound;
}

/**
 * Mono samples within ±1. Each bend of the channel sends a clap, and the claps overlap into a roll. Air absorbs high
 * notes first, so with distance the sound gets duller, softer, slower to swell and longer. It never falls silent, as
 * real thunder does at about 25 km, because a storm is usually looked at from farther away than that.
 */
export function thunderSamples(seed: number, distance: number, sampleRate: number): Float32Array<ArrayBuffer> {
  const seconds = 4.5 + Math.min(distance / 6000, 3.5);
  const attack = Math.min(0.003 + distance / 60_000, 0.4);
  const hertz = 130 + 4000 / (1 + distance / 600);
  const claps = Array.from({ length: clapCount }, (_, index) => {
    const own = mixSeed(seed, -1 - index);
    const lateness = index === 0 ? 0 : draw(own, 0) ** 1.6;
    const strength = index === 0 ? 1.5 : (0.2 + draw(own, 1) ** 2) * (1 - 0.8 * lateness);
    return { at: 0.7 * seconds * lateness, strength, decay: 0.08 + attack + 0.4 * draw(own, 2) };
  });
  const loudnessAt = (time: number): number => {
    const sum = claps.reduce((total, { at, strength, decay }) => {
      return time <= at ? total : total + (strength * ease((time - at) / attack) * Math.exp((at - time) / decay)) ** 2;
    }, 0);
    return Math.sqrt(sum) * ease((seconds - time) / (0.3 * seconds));
  };

  const samples = new Float32Array(Math.round(seconds * sampleRate));
  let [once, twice, peak, loudness] = [0, 0, 0, 0];
  for (let start = 0; start < samples.length; start += blockLength) {
    const time = (start + blockLength) / sampleRate;
    const rise = (loudnessAt(time) - loudness) / blockLength;
    // Two one-pole low-pass filters. Later claps come from farther up the channel, so the cut-off sinks.
    const pole = 1 - Math.exp((-2 * Math.PI * (80 + (hertz - 80) / (1 + 1.5 * time))) / sampleRate);
    for (let index = start; index < Math.min(start + blockLength, samples.length); index++) {
      once += pole * ((2 * draw(seed, index) - 1) / Math.sqrt(pole) - once);
      twice += pole * (once - twice);
      const sample = (samples[index] = twice * (loudness += rise));
      peak = Math.max(peak, Math.abs(sample));
    }
  }
  const gain = (0.3 + 0.6 / (1 + distance / 4000)) / peak;
  return samples.map((sample) => sample * gain);
}
