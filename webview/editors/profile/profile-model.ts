/** What the parts of the profile editor share. */
import { computed } from '@preact/signals';
import type { Intent } from '../../../schemas/edit/intent';
import { ProfilePainter, type ProfileSurfaces } from '../../../schemas/paint/profile';
import type { Point } from '../../../schemas/paint/strokes';
import { profileKey, profileSide, profileStroke, type Profile, type ProfileKey } from '../../../schemas/profile';
import { paintOverLimit } from '../../../schemas/rules/paint';
import { BrushState } from '../paint/brush';
import { commitPaint, type Painting } from '../paint/stroking';
import type { EditorDocument } from '../shell/editor-document';
import { viewState } from '../shell/view-state';
import { addKey, canAddKey, deleteKey, freeTimeNear, inOrder } from './key-edits';
import { Transport } from './transport';

export type SurfaceName = keyof ProfileSurfaces;

export class ProfileModel implements Painting<Profile> {
  readonly surface = viewState<SurfaceName>('surface', 'top');
  readonly brush = new BrushState(
    profileStroke,
    { blend: ['value', 'strength'], overwrite: ['value'], erase: ['strength'] },
    // A surface is mostly 0 or 1, and the first stroke should show on either.
    { value: 0.5 },
  );
  readonly tip = computed(() => ({
    radius: this.brush.setting('radius').value / (profileSide - 1),
    isHard: this.brush.setting('mode').value === 'overwrite',
    isEraser: this.brush.setting('mode').value === 'erase',
  }));
  readonly transport: Transport;
  readonly key = computed((): ProfileKey => this.keyAt(this.transport.selected.value));
  /** The selected key, or the blend at the playhead. */
  readonly surfaces = computed((): ProfileSurfaces => {
    const { from, to, blend } = this.transport.state.value;
    const first = this.painted(from);
    if (blend === 0) return first;
    const second = this.painted(to);
    const mix = (name: SurfaceName): Float32Array =>
      first[name].map((value, index) => value + blend * ((second[name][index] ?? 0) - value));
    return { top: mix('top'), anvil: mix('anvil'), bottom: mix('bottom') };
  });
  private readonly painters: ProfilePainter[] = [];

  constructor(readonly file: EditorDocument<Profile>) {
    this.transport = new Transport(file.value, viewState('key', 0));
  }

  intentOf(points: Point[], isErasing: boolean): Intent {
    const surface = this.surface.peek() === 'anvil' ? 'anvil' : 'top';
    const path = ['keys', this.transport.selected.peek(), 'strokes'];
    return { op: 'insert', path, value: this.brush.written(points, isErasing, { surface }) };
  }

  excessOf({ keys }: Profile): string | undefined {
    return paintOverLimit(
      keys.map(({ strokes }) => strokes),
      profileSide,
    );
  }

  /** A copy of the selected key, by default at the playhead. */
  addKey(near = this.transport.state.peek().time): void {
    const [profile, { written }] = [this.file.value.peek(), this.file.committed.peek()];
    if (this.file.isLocked.peek() || !canAddKey(profile)) return;
    const { steps, index } = addKey(profile, written, this.transport.selected.peek(), freeTimeNear(profile, near));
    if (commitPaint(this, steps)) this.transport.select(index);
  }

  deleteKey(): void {
    const [profile, { written }] = [this.file.value.peek(), this.file.committed.peek()];
    if (this.file.isLocked.peek() || profile.keys.length === 1) return;
    const [index, order] = [this.transport.selected.peek(), inOrder(profile)];
    const neighbour = order[order.indexOf(index) - 1] ?? order[1] ?? 0;
    this.file.commit(deleteKey(profile, written, index));
    this.transport.select(neighbour > index ? neighbour - 1 : neighbour);
  }

  private keyAt(index: number): ProfileKey {
    return this.file.value.value.keys[index] ?? profileKey.default;
  }

  private painted(index: number): ProfileSurfaces {
    return (this.painters[index] ??= new ProfilePainter()).paint(this.keyAt(index));
  }
}
