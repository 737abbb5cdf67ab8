/** Lightning from when it starts playing until a command or the lifecycle ends it: its state and its events. */
import { evaluateCurve, type Curve } from '../../schemas/curve';
import type { Preset } from '../../schemas/preset';
import { LightningSchedule } from './lightning-schedule';
import { mixSeed, mixText } from './random';
import { worldFromStorm, type StormFrame } from './storm-space';
import type { EventDetail, LightningState, StormEvent, Strike } from './storm-state';
import { flashCenter, isStrike, placeStrike } from './strike';
import type { Terrain } from './terrain';

/** The storm that the lightning is in. */
export interface LightningSite {
  id: string;
  terrain: Terrain;
  frameAt(preset: Preset, time: number): StormFrame;
}

/** A moment in every sequence: a peak of the pulse, or the cue at an index of `strikeTimes`. */
type Beat = { phase: number; peak: number } | { phase: number; index: number };

const beatsByPreset = new WeakMap<Preset['lightning'], Beat[]>();

/** No interpolation overshoots its keys, so every peak is at a key. It is dark before and after the sequence. */
function peaksOf(pulse: Curve): Beat[] {
  const changes = pulse.filter(([, y], index) => y !== pulse[index - 1]?.[1]);
  return changes.flatMap(([x, y], index) => {
    const isPeak = y > (changes[index - 1]?.[1] ?? 0) && y > (changes[index + 1]?.[1] ?? 0);
    return isPeak ? [{ phase: index === 0 ? 0 : x, peak: y }] : [];
  });
}

function beatsOf(lightning: Preset['lightning']): Beat[] {
  const beats =
    beatsByPreset.get(lightning) ??
    [...peaksOf(lightning.pulse), ...lightning.strikeTimes.map((phase, index) => ({ phase, index }))].sort(
      (a, b) => a.phase - b.phase,
    );
  beatsByPreset.set(lightning, beats);
  return beats;
}

export class LightningRun {
  private readonly seed: number;
  private readonly schedule: LightningSchedule;

  /** Sequences are numbered through all of a storm's runs, and this one's first is `firstSequence`. */
  constructor(
    private readonly site: LightningSite,
    private readonly preset: Preset,
    private readonly firstSequence: number,
    time: number,
    isAtOnce: boolean,
  ) {
    this.seed = mixText(preset.seed, site.id);
    this.schedule = new LightningSchedule(preset.lightning, mixSeed(this.seed, -1 - firstSequence), time, isAtOnce);
  }

  /** How many sequences the storm has started by a time. */
  startedBy(time: number): number {
    return this.firstSequence + this.schedule.indexAt(time) + 1;
  }

  /** The number of the sequence that is running at a time, if one is. */
  runningAt(time: number): number | undefined {
    const index = this.schedule.indexAt(time);
    return index >= 0 && time < this.schedule.endOf(index) ? this.firstSequence + index : undefined;
  }

  stateAt(time: number, weight: number): Omit<LightningState, 'playing'> {
    const sequence = this.runningAt(time);
    if (sequence === undefined) return { strikes: [] };
    const { lightning } = this.preset;
    const seed = mixSeed(this.seed, sequence);
    const phase = (time - this.timeOf(sequence, 0)) / lightning.duration;
    const pulse = evaluateCurve(lightning.pulse, phase) * weight;
    const strikes = beatsOf(lightning).flatMap((beat) => {
      const at = this.timeOf(sequence, beat.phase);
      const strike = 'index' in beat && at <= time && this.strikeAt(seed, beat.index, at);
      return strike ? [{ ...strike, age: time - at }] : [];
    });
    return { flash: { sequence, phase, pulse, center: flashCenter(lightning, seed) }, strikes };
  }

  /** The events after `from`, up to and at `to`, in order. */
  *events(from: number, to: number, weightAt: (time: number) => number): Generator<StormEvent> {
    const { id: storm } = this.site;
    const { lightning } = this.preset;
    for (let sequence = Math.max(this.startedBy(from) - 1, this.firstSequence); ; sequence++) {
      const [start, end] = [this.timeOf(sequence, 0), this.timeOf(sequence, Infinity)];
      if (start > to) return;
      if (end <= from) continue;
      const seed = mixSeed(this.seed, sequence);
      if (start > from) {
        const position = worldFromStorm(this.site.frameAt(this.preset, start), flashCenter(lightning, seed));
        yield { time: start, event: 'lightningStart', storm, sequence, position };
      }
      for (const beat of beatsOf(lightning)) {
        const time = this.timeOf(sequence, beat.phase);
        if (time > to) return;
        if (time <= from) continue;
        if ('peak' in beat) {
          yield { time, event: 'lightningPulse', storm, sequence, pulse: beat.peak * weightAt(time) };
          continue;
        }
        const { index } = beat;
        const strike = this.strikeAt(seed, index, time);
        yield { time, event: 'lightningCue', storm, sequence, index, strikes: strike !== undefined };
        if (strike) yield { time, event: 'lightningStrike', storm, sequence, index, ...strike };
      }
      if (end > to) return;
      yield { time: end, event: 'lightningFinish', storm, sequence, interrupted: false };
    }
  }

  /** What ending the run at a time has to report. */
  endAt(time: number): EventDetail[] {
    const sequence = this.runningAt(time);
    return sequence === undefined ? [] : [{ event: 'lightningFinish', sequence, interrupted: true }];
  }

  private timeOf(sequence: number, phase: number): number {
    const index = sequence - this.firstSequence;
    return Math.min(this.schedule.startOf(index) + phase * this.preset.lightning.duration, this.schedule.endOf(index));
  }

  private strikeAt(seed: number, index: number, time: number): Strike | undefined {
    const { preset, site } = this;
    if (!isStrike(preset.lightning, seed, index)) return undefined;
    return placeStrike(preset, site.frameAt(preset, time), site.terrain, seed, index);
  }
}
