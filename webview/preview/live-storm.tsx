/** The storm view for an editor's tab. It fills its parent, and starts the renderer once the form is on screen. */
import type { ReadonlySignal } from '@preact/signals';
import type { FunctionComponent, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Intent } from '../../schemas/edit/intent';
import type { Preset } from '../../schemas/preset';

/** A drag is any number of `preview`s, and then one `commit` or `cancel`. */
export interface Gestures {
  preview(intent: Intent): void;
  commit(intent: Intent): void;
  cancel(): void;
}

export interface LiveStormProps {
  /** What `onSave` was last given: camera, time and the toolbar's choices. */
  saved?: unknown;
  onSave(state: unknown): void;
  /** The preset as its editor shows it, gestures included, for the handles to follow. Without it there are none. */
  preset?: ReadonlySignal<Preset>;
  /** Without it, rings and handles are shown but cannot be moved. */
  edit?: Gestures;
}

export function LiveStorm(props: LiveStormProps): JSX.Element {
  const [loaded, setLoaded] = useState<{ EmbeddedView: FunctionComponent<LiveStormProps> }>();
  // Effects run after the first paint.
  useEffect(() => void import('./ui/embedded-view').then(setLoaded), []);
  return loaded ? <loaded.EmbeddedView {...props} /> : <div />;
}
