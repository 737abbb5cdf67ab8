/** The brush belongs to the tab, and reaches the file only as part of a stroke. */
import type { Signal } from '@preact/signals';
import { isSameJson, type Json, type JsonObject } from '../../../schemas/edit/intent';
import type { GroupField, NumberField } from '../../../schemas/field';
import { clamp } from '../../../schemas/math';
import type { Point } from '../../../schemas/paint/strokes';
import { viewState } from '../shell/view-state';

export interface Stroke {
  mode: string;
  radius: number;
  points: Point[];
}

export const usesPressure = (): Signal<boolean> => viewState('pressure', true);

export class BrushState<S extends Stroke> {
  constructor(
    readonly definition: GroupField<S>,
    /** The settings that each mode reads, besides the radius. */
    readonly settingsOf: Record<S['mode'], (keyof S & string)[]>,
    /** Where a new tab's brush differs from the defaults of a stroke. */
    private readonly first: Partial<S> = {},
  ) {}

  get modes(): S['mode'][] {
    return Object.keys(this.settingsOf);
  }

  setting<Key extends keyof S & string>(key: Key): Signal<S[Key]> {
    return viewState(`brush ${key}`, this.first[key] ?? this.definition.default[key]);
  }

  resize(direction: 1 | -1): void {
    const radius = this.setting('radius') as Signal<number>;
    const { range } = this.definition.fields.radius as NumberField;
    radius.value = clamp(Number((radius.value * 1.2 ** direction).toPrecision(2)), ...range);
  }

  /** Without the settings that the mode ignores or that are at their defaults, so that its line is short. */
  written(points: Point[], isErasing: boolean, more: Partial<S> = {}): JsonObject {
    const mode: S['mode'] = isErasing ? 'erase' : this.setting('mode').peek();
    const settings = ['radius' as const, ...this.settingsOf[mode]].map((key) => [key, this.setting(key).peek()]);
    const all = Object.entries({ ...more, mode, ...Object.fromEntries(settings) });
    const changed = all.filter(([key, value]) => !isSameJson(value, this.definition.fields[key]?.default));
    return { ...(Object.fromEntries(changed) as JsonObject), points: points as Json };
  }
}
