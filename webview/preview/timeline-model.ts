/** The stretch of time that the timeline shows, and what lies on it. No DOM. */
import { computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import { heldAtHour } from '../../engine/runtime/held-hour';
import { profileDuration } from '../../engine/runtime/profile-transport';
import { daylight, weatherSpans } from '../../engine/runtime/scene-marks';
import { timelineOf } from '../../engine/runtime/timeline';
import { marksOf, type Mark } from '../../engine/runtime/timeline-marks';
import { cueValueKeys, isFor, longestTime, type ActionCue, type Cue } from '../../schemas/cues';
import type { Vec2 } from '../../schemas/field';
import { clamp } from '../../schemas/math';
import type { LoadedScene } from '../../schemas/protocol';
import type { PreviewModel } from './preview-model';

export interface Stop {
  time: number;
  kind: Mark['kind'] | 'cue' | 'hand' | 'weather' | 'camera';
  text: string;
}

export interface Lane {
  id: string;
  /** The storm's lifecycle weight, or in the scene's own lane the height of the sun. */
  weights: Vec2[];
  /** Only the scene's lane has these: when each weather starts and finishes arriving. */
  blends?: Vec2[];
  stops: Stop[];
}

export interface Stretch {
  start: number;
  length: number;
}

/** Seconds. */
const usualLength = 60;
const shortestLength = 2;
/** How finely a stretch is looked at: about a mark to every two pixels. */
const grains = 400;
const markTexts = { flash: 'Flash', strike: 'Strike', key: 'Profile key', formed: 'Formed', dissolved: 'Dissolved' };

function describeCue(cue: Cue, isByHand: boolean): string {
  const key = cueValueKeys[cue.action];
  return `${cue.action}${key ? ` ${(cue as ActionCue)[key]}` : ''}${isByHand ? ', by hand' : ''}`;
}

export class TimelineModel {
  readonly stretch = signal<Stretch>({ start: 0, length: usualLength });
  readonly dispose: () => void;
  private readonly isZoomed = signal(false);

  /** The last time at which the files or the user have put anything. */
  private readonly contentEnd = computed(() => {
    const { cues = [], storms = [] } = this.loaded.value?.scene ?? {};
    const ends = storms.flatMap(({ id, preset: { profile, formation } }) => {
      const tails: Partial<Record<Cue['action'], number>> = {
        create: formation.createSeconds,
        dissolve: formation.dissolveSeconds,
      };
      const own = cues.filter((cue) => isFor(cue, id));
      return own.reduce(
        (end, { time, action }) => Math.max(end, time + (tails[action] ?? 0)),
        profileDuration(profile),
      );
    });
    const scene = this.loaded.value?.scene;
    const keys = this.model.sceneCamera.value?.keys ?? [];
    return Math.max(
      0,
      ...ends,
      ...keys.map(({ time }) => time),
      ...(scene ? weatherSpans(scene) : []).map(({ end }) => end),
    );
  });

  /** Present if anything but the storms changes with time. */
  private readonly sceneLane = computed((): Lane[] => {
    const loaded = this.loaded.value;
    if (!loaded) return [];
    const scene = heldAtHour(loaded.scene, this.model.hourOverride.value);
    const { start, length } = this.stretch.value;
    const names = loaded.weatherNames;
    const spans = weatherSpans(scene);
    const stops = [
      ...spans.map(({ index, isFront, start: time }): Stop => ({
        time: Math.max(time, 0),
        kind: 'weather',
        text: `${isFront ? 'Front' : 'Weather'}: ${names[index]}`,
      })),
      ...(this.model.sceneCamera.value?.keys ?? []).map(({ time }): Stop => ({
        time,
        kind: 'camera',
        text: 'Camera key',
      })),
    ];
    const weights = daylight(scene, start, start + length);
    const within = (time: number): number => clamp(time, start, start + length);
    const blends = spans.map((span): Vec2 => [within(span.start), within(span.end)]);
    const lane = { id: 'Scene', weights, blends, stops: stops.filter(({ time }) => within(time) === time) };
    return stops.length + weights.length > 0 ? [lane] : [];
  });

  readonly lanes = computed(() => [...this.stormLanes.value, ...this.sceneLane.value]);

  private readonly stormLanes = computed((): Lane[] => {
    const { scene, cueCounts } = this.loaded.value ?? {};
    const { start, length } = this.stretch.value;
    const cues = (cueCounts && scene?.cues.slice(0, cueCounts.file + cueCounts.hand)) ?? [];
    return (scene ? timelineOf(scene).tracks : []).map((track) => {
      const { weights, marks } = marksOf(track, start, start + length, length / grains);
      const stops = cues.flatMap((cue, index): Stop[] => {
        if (!isFor(cue, track.id) || cue.time < start || cue.time > start + length) return [];
        const isByHand = index >= (cueCounts?.file ?? 0);
        return [{ time: cue.time, kind: isByHand ? 'hand' : 'cue', text: describeCue(cue, isByHand) }];
      });
      for (const { time, kind, key } of marks)
        stops.push({ time, kind, text: markTexts[kind] + (key === undefined ? '' : ` ${key + 1}`) });
      return { id: track.id, weights, stops };
    });
  });

  /** `loaded` may follow the model's at a distance, since the storms' lanes can take longer than a frame. */
  constructor(
    private readonly model: PreviewModel,
    private readonly loaded: ReadonlySignal<LoadedScene | undefined> = model.loaded,
  ) {
    // The stretch never changes under the pointer.
    this.dispose = effect(() => {
      const next = model.isScrubbing.value ? undefined : this.stretchFor(model.time.value);
      const now = this.stretch.peek();
      if (next && (next.start !== now.start || next.length !== now.length)) this.stretch.value = next;
    });
  }

  /** About a time, which stays where it is as far as the playhead can stay in sight. */
  zoom(factor: number, about: number): void {
    const { start, length } = this.stretch.value;
    const wanted = Math.max(length * factor, shortestLength);
    const time = this.model.time.value;
    const from = clamp(about - ((about - start) * wanted) / length, Math.max(time - wanted, 0), time);
    this.stretch.value = { start: from, length: Math.min(wanted, longestTime) };
    this.isZoomed.value = true;
  }

  showWhole(): void {
    this.isZoomed.value = false;
  }

  /** The nearest time before or after the playhead at which something happens. */
  stopBeyond(direction: 1 | -1): number {
    const time = this.model.time.value;
    const { start, length } = this.stretch.value;
    const ahead = this.lanes.value
      .flatMap(({ stops }) => stops.map((stop) => stop.time))
      .filter((at) => (at - time) * direction > 1e-6);
    const edge = direction > 0 ? Math.max(start + length, time + length / 10) : Math.min(start, time - length / 10);
    return ahead.reduce((nearest, at) => ((at - nearest) * direction < 0 ? at : nearest), edge);
  }

  /** What lies at the stop nearest to a time, if there is one within `reach` seconds. */
  stopsNear(time: number, reach: number): (Stop & { id: string })[] {
    const near = this.lanes.value.flatMap(({ id, stops }) =>
      stops.filter((stop) => Math.abs(stop.time - time) <= reach).map((stop) => ({ ...stop, id })),
    );
    // A strike follows its flash too closely for a pointer to tell them apart, and is the one worth landing on.
    const distance = (stop: Stop): number => Math.abs(stop.time - time) + (stop.kind === 'flash' ? reach / 2 : 0);
    const [nearest] = near.toSorted((a, b) => distance(a) - distance(b));
    return near.filter((stop) => stop.time === nearest?.time);
  }

  /** The whole doubles as time runs on. A zoomed stretch turns the page instead. */
  private stretchFor(time: number): Stretch {
    const now = untracked(() => this.stretch.value);
    if (this.isZoomed.value) {
      const isInside = time >= now.start && time <= now.start + now.length;
      return isInside ? now : { ...now, start: Math.max(time - now.length * (time < now.start ? 0.9 : 0.1), 0) };
    }
    const needed = Math.max(time, this.contentEnd.value, usualLength);
    const length = usualLength * 2 ** Math.ceil(Math.log2(needed / usualLength));
    // It does not shrink when the playhead is only moved back a little.
    return { start: 0, length: now.start === 0 && now.length === 2 * length && time > 0 ? now.length : length };
  }
}
