/** Which key is selected and where the playhead is. Playback is the runtime's, so it is what a scene would do. No DOM. */
import { batch, computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { commandTransport, startingTransport, transportAfter } from '../../../engine/runtime/profile-transport';
import type { ProfileState } from '../../../engine/runtime/storm-state';
import { cueOf, type CueAction } from '../../../schemas/cues';
import type { Profile } from '../../../schemas/profile';

export class Transport {
  /** Undefined while stopped. */
  private readonly playhead = signal<Pick<ProfileState, 'transport' | 'time'> | undefined>(undefined);
  /** Worked out from the profile as it is now, so that it holds through any edit or undo. */
  readonly state = computed((): ProfileState => {
    const profile = this.profile.value;
    const start: ProfileState = { ...startingTransport(profile), transport: 'stopped' };
    const stopped = commandTransport(start, profile, cueOf('selectProfileKey', { key: this.choice.value }));
    const playhead = this.playhead.value;
    if (!playhead || stopped.cannotPlay) return stopped;
    const moved = commandTransport(stopped, profile, cueOf('setProfileTime', { seconds: playhead.time }));
    return { ...moved, transport: playhead.transport };
  });
  readonly selected = computed(() => this.state.value.selected);
  readonly mode = computed(() => this.state.value.transport);

  constructor(
    private readonly profile: ReadonlySignal<Profile>,
    private readonly choice: Signal<number>,
  ) {}

  run(action: CueAction, seconds?: number): void {
    this.take(commandTransport(this.state.peek(), this.profile.peek(), cueOf(action, { seconds: seconds ?? 0 })));
  }

  advance(seconds: number): void {
    this.take(transportAfter(this.state.peek(), this.profile.peek(), seconds));
  }

  /** Stops, so that what is shown is what is edited. */
  select(key: number): void {
    batch(() => {
      this.choice.value = key;
      this.playhead.value = undefined;
    });
  }

  private take({ transport, time }: ProfileState): void {
    this.playhead.value = transport === 'stopped' ? undefined : { transport, time };
  }
}
