import type { Scene } from '../../schemas/scene';
import { boltBrightness } from '../runtime/bolt';
import type { Flash, LightningState, StormState } from '../runtime/storm-state';
import { timelineOf } from '../runtime/timeline';

export type Bolt = LightningState['strikes'][number] & ReturnType<typeof boltBrightness>;

/** A lightning sequence that is running or about to. */
export interface ActiveFlash extends Flash {
  storm: StormState;
  /** Those that shine now. */
  bolts: Bolt[];
  /** The one whose light falls on cloud and ground: the latest, or else the first to come. */
  lamp?: Bolt;
}

/** The cloud's response to a flash is gathered from this long before it, so that its first peak is already sharp. */
const leadSeconds = 0.2;

export function flashesAt(scene: Scene, time: number, states: StormState[]): ActiveFlash[] {
  const { tracks } = timelineOf(scene);
  return states.flatMap((storm, index): ActiveFlash[] => {
    const lightningAt = (when: number): LightningState => tracks[index]?.stateAt(when).lightning ?? storm.lightning;
    const start = storm.lightning.flash ? time : time + leadSeconds;
    const flash = storm.lightning.flash ?? (storm.lightning.playing ? lightningAt(start).flash : undefined);
    if (!flash) return [];

    const shining = (strike: LightningState['strikes'][number]): Bolt => ({
      ...strike,
      ...boltBrightness(strike.seed, strike.age),
    });
    const bolts = storm.lightning.strikes.map(shining);
    const [coming] = lightningAt(start + 0.999 * (1 - flash.phase) * storm.preset.lightning.duration).strikes;
    return [
      {
        ...flash,
        pulse: storm.lightning.flash?.pulse ?? 0,
        storm,
        bolts: bolts.filter(({ main }) => main > 0),
        lamp: bolts.at(-1) ?? (coming && shining({ ...coming, age: -1 })),
      },
    ];
  });
}
