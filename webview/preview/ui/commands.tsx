/** What the controls that give runtime commands share. */
import type { ComponentChildren, JSX } from 'preact';
import type { StormState } from '../../../engine/runtime/timeline';
import { cueActions, type Cue } from '../../../schemas/cues';
import type { PreviewProps } from '../storm-view';

/** The choice lapses when its storm leaves the scene. */
export function chosenId({ model, chosenStorm }: PreviewProps): string {
  return model.loaded.value?.scene.storms.some(({ id }) => id === chosenStorm.value) ? chosenStorm.value : '';
}

export function chosenStates(props: PreviewProps): StormState[] {
  const chosen = chosenId(props);
  return props.model.storms.value.filter(({ id }) => chosen === '' || id === chosen);
}

export function give(props: PreviewProps, action: Cue['action']): void {
  props.clock.report();
  props.link.post({ type: 'command', action, storm: chosenId(props) });
}

interface CommandProps {
  view: PreviewProps;
  action: Cue['action'];
  /** For screen readers, where the text needs its row to make sense. */
  label?: string;
  isOn?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

export function CommandButton({ view, action, label, isOn, disabled, children }: CommandProps): JSX.Element {
  const help = action === 'applyPreset' ? 'Gives the storm another preset. No file is changed.' : cueActions[action];
  return (
    <button
      class="chip"
      title={help.includes('`') ? label : help}
      aria-label={label}
      aria-pressed={isOn}
      disabled={disabled}
      onClick={() => give(view, action)}
    >
      {children}
    </button>
  );
}
