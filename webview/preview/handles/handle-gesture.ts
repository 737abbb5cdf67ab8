/** One gesture at a time on the handles. It is one edit, however many moves it has. */
import { signal } from '@preact/signals';
import { applyIntent, isSameJson, valueAt, type Intent } from '../../../schemas/edit/intent';
import type { Preset } from '../../../schemas/preset';
import type { Gestures } from '../live-storm';
import type { Handle } from './gizmos';
import { intentOf } from './handle-moves';

/** How long a committed value is shown while the scene does not have it, as after an edit that was refused. */
const patienceMs = 2000;

export class HandleGesture {
  edit?: Gestures;
  /** The handle as it was when the gesture began. */
  readonly held = signal<Handle | undefined>(undefined);
  /** Shown ahead of the scene, which follows by way of the host. */
  private readonly ahead = signal<{ handle: Handle; value: number[] } | undefined>(undefined);
  private timer?: number;

  shownOf(preset: Preset): Preset {
    const intent = this.intent();
    const path = this.ahead.value?.handle.path ?? [];
    if (!intent || valueAt(preset, path) === undefined) return preset;
    const { motion, ...rest } = applyIntent(preset, intent);
    const rings = motion.rings.map((ring, index, all) =>
      index < all.length - 1 ? ring : { ...ring, end: motion.radiusScale },
    );
    return { ...rest, motion: { ...motion, rings } };
  }

  /** The scene has changed. If it has caught up with the last commit, it is the truth again. */
  notice(preset: Preset | undefined): void {
    const ahead = this.ahead.peek();
    if (ahead && !this.held.peek() && isSameJson([valueAt(preset, ahead.handle.path)].flat(), ahead.value))
      this.ahead.value = undefined;
  }

  move(handle: Handle, value: number[]): void {
    if (!this.edit) return;
    if (this.held.value?.label !== handle.label) this.commit();
    const before = this.held.value ? this.ahead.value?.value : handle.value;
    if (isSameJson(value, before)) return;
    clearTimeout(this.timer);
    this.held.value ??= handle;
    this.ahead.value = { handle, value };
    this.edit.preview(intentOf(handle, value));
  }

  commit(): void {
    const [held, intent] = [this.held.value, this.intent()];
    if (!held || !intent) return;
    if (isSameJson(this.ahead.value?.value, held.value)) return this.cancel();
    this.held.value = undefined;
    this.edit?.commit(intent);
    this.timer = setTimeout(() => (this.ahead.value = undefined), patienceMs);
  }

  cancel(): void {
    if (this.held.value) this.edit?.cancel();
    this.held.value = this.ahead.value = undefined;
  }

  private intent(): Intent | undefined {
    const { ahead } = this;
    return ahead.value && intentOf(ahead.value.handle, ahead.value.value);
  }
}
