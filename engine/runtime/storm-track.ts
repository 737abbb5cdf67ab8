/** One storm through time. Its epochs are worked out once, and only as far as they are asked for. */
import type { Cue } from '../../schemas/cues';
import type { Vec2 } from '../../schemas/field';
import type { Preset } from '../../schemas/preset';
import type { Scene, StormPlacement } from '../../schemas/scene';
import { lastAtOrBefore } from '../../schemas/search';
import { afterCue, afterNaturalEnd, epochAt, firstEpoch, naturalEnd, type Epoch } from './epoch';
import { lifecycleAfter } from './lifecycle';
import type { LightningSite } from './lightning-run';
import { steered } from './steering';
import type { StormFrame } from './storm-space';
import type { StormEvent, StormState } from './storm-state';
import type { Terrain } from './terrain';

export class StormTrack implements LightningSite {
  readonly id: string;
  private readonly epochs: Epoch[];
  private last: Epoch;
  private nextCue = 0;
  private readonly given: Cue[] = [];

  /** `cues` are this storm's, in order of time. */
  constructor(
    private readonly placement: StormPlacement,
    private readonly layer: Scene['layer'],
    private readonly cues: Cue[],
    readonly terrain: Terrain,
  ) {
    this.id = placement.id;
    this.last = firstEpoch(this, placement);
    this.epochs = [this.last];
  }

  frameAt({ shape }: Preset, time: number): StormFrame {
    return { position: this.positionAt(time), radius: shape.radius, layer: this.layer };
  }

  get isEverShown(): boolean {
    const shows = ({ action }: Cue): boolean => action === 'create' || action === 'showMature';
    return this.placement.state !== 'hidden' || this.cues.some(shows) || this.given.some(shows);
  }

  /** Each that it has at some time. */
  get presets(): Preset[] {
    const applied = [...this.cues, ...this.given].flatMap((cue) => (cue.action === 'applyPreset' ? cue.preset : []));
    return [this.placement.preset, ...applied];
  }

  /** Gives a command after all those at its time, and no earlier than the last. What lay ahead is worked out again. */
  give(cue: Cue): void {
    this.epochs.length = this.indexAt(cue.time) + 1;
    this.last = this.epochs.at(-1) as Epoch;
    this.nextCue = this.cues.findLastIndex(({ time }) => time <= cue.time) + 1;
    this.given.push(cue);
    this.push(afterCue(this, this.last, cue));
  }

  stateAt(time: number): StormState {
    const since = Math.max(time, 0);
    const epoch = epochAt(this.epochs[this.indexAt(since)] as Epoch, since);
    const { preset, lifecycle, formation, motion, profile, run } = epoch;
    const { id, velocity } = this.placement;
    const lightning = { playing: epoch.isLightningPlaying, strikes: [], ...run?.stateAt(since, lifecycle.weight) };
    const position = this.positionAt(time);
    return { id, position, velocity, preset: steered(preset), lifecycle, formation, motion, profile, lightning };
  }

  /** As it was written. That of `stateAt` is steered by its flow map. */
  presetAt(time: number): Preset {
    return (this.epochs[this.indexAt(time)] as Epoch).preset;
  }

  /** Every epoch that starts at or before a time. */
  epochsUntil(time: number): Epoch[] {
    return this.epochs.slice(0, this.indexAt(time) + 1);
  }

  /** The events after `from`, up to and at `to`, in order. */
  *events(from: number, to: number): Generator<StormEvent> {
    const last = this.indexAt(to);
    for (let index = this.indexAt(from); index <= last; index++) {
      const { time, run, events, lifecycle, formation } = this.epochs[index] as Epoch;
      if (time > from && time <= to)
        for (const detail of events) yield Object.assign({ time, event: detail.event, storm: this.id }, detail);
      // The epoch before has reported what happened at the moment that this one started, unless the run is new.
      const after = run === this.epochs[index - 1]?.run ? Math.max(from, time) : from;
      const until = Math.min(to, this.epochs[index + 1]?.time ?? to);
      if (run) yield* run.events(after, until, (at) => lifecycleAfter(lifecycle, formation, at - time).weight);
    }
  }

  private positionAt(time: number): Vec2 {
    const { position, velocity } = this.placement;
    return [position[0] + velocity[0] * time, position[1] + velocity[1] * time];
  }

  private indexAt(time: number): number {
    this.extendTo(time);
    return lastAtOrBefore(this.epochs, time, (epoch) => epoch.time);
  }

  /** What comes about by itself at a time goes before the commands given at that time. */
  private extendTo(time: number): void {
    for (;;) {
      const cue = this.cues[this.nextCue];
      const end = naturalEnd(this.last);
      if (end < Infinity && end <= Math.min(time, cue?.time ?? time)) this.push(afterNaturalEnd(this, this.last));
      else if (cue && cue.time <= time) this.push(afterCue(this, this.last, this.cues[this.nextCue++] as Cue));
      else return;
    }
  }

  private push(epoch: Epoch): void {
    this.epochs.push((this.last = epoch));
  }
}
