/** Every runtime command, beside the state that it changes. With all storms chosen, the state is the first one's. */
import type { ComponentChildren, JSX } from 'preact';
import type { StormState } from '../../../engine/runtime/timeline';
import type { Cue } from '../../../schemas/cues';
import type { PreviewProps } from '../storm-view';
import { chosenStates, CommandButton } from './commands';
import { capitalised, formatTime } from './format';

function Row({ name, state, children }: { name: string; state: string; children: ComponentChildren }): JSX.Element {
  return (
    <div role="group" aria-label={name}>
      <h2>{name}</h2>
      <div>{children}</div>
      <span class="aside">{state}</span>
    </div>
  );
}

function describeLifecycle({ lifecycle: { state, weight } }: StormState): string {
  return capitalised(state) + (state === 'forming' || state === 'dissolving' ? `, ${Math.round(100 * weight)} %` : '');
}

function describeProfile({ profile: { cannotPlay, transport, from, to, blend } }: StormState): string {
  if (cannotPlay) return `Cannot play: ${cannotPlay}`;
  const keys = from === to ? `key ${from + 1}` : `key ${from + 1} to ${to + 1}, ${Math.round(100 * blend)} %`;
  return `${capitalised(transport)}, ${keys}`;
}

function describeLightning({ lightning: { playing, flash } }: StormState): string {
  return flash ? `Sequence ${flash.sequence}` : playing ? 'Between sequences' : 'Stopped';
}

export function RuntimePanel(view: PreviewProps): JSX.Element | null {
  const states = chosenStates(view);
  const [storm] = states;
  if (!storm) return null;
  const { formation, motion, lightning } = storm;
  const playable = states.find(({ profile }) => !profile.cannotPlay) ?? storm;
  const { profile } = playable;
  const isHeld = view.model.loaded.value?.heldStorms.includes(playable.id) ?? false;
  const button = (
    action: Cue['action'],
    text: string,
    label: string,
    isOn?: boolean,
    disabled?: boolean,
  ): JSX.Element => <CommandButton {...{ view, action, label, isOn, disabled }}>{text}</CommandButton>;
  const transport = (action: Cue['action'], text: string, isOn?: boolean): JSX.Element =>
    button(action, text, `Profile: ${text}`, isOn, isHeld || profile.cannotPlay !== undefined);
  return (
    <section class="runtime-panel" aria-label="Runtime commands">
      <Row name="Storm" state={describeLifecycle(storm)}>
        {button('showMature', 'Show mature', 'Show mature')}
        {button('hide', 'Hide', 'Hide the storm')}
        {button('setCreateSeconds', `Forms in ${formation.createSeconds} s…`, 'Set how long forming takes')}
        {button('setDissolveSeconds', `Dissolves in ${formation.dissolveSeconds} s…`, 'Set how long dissolving takes')}
        {button('applyPreset', 'Preset…', 'Apply a preset')}
      </Row>
      <Row name="Motion" state={formatTime(motion.time)}>
        {button(motion.enabled ? 'disableMotion' : 'enableMotion', 'Enabled', 'Motion enabled', motion.enabled)}
        {button(motion.paused ? 'resumeMotion' : 'pauseMotion', 'Paused', 'Motion paused', motion.paused)}
        {button('resetMotion', 'Reset', 'Reset motion')}
        {button('setMotionTime', 'Time…', 'Set the time of motion')}
      </Row>
      <Row name="Profile" state={isHeld ? 'Follows its editor' : describeProfile(playable)}>
        {transport('reverseProfile', 'Reverse', profile.transport === 'reverse')}
        {transport('playProfile', 'Play', profile.transport === 'forward')}
        {transport('pauseProfile', 'Pause', profile.transport === 'paused')}
        {transport('stopProfile', 'Stop')}
        {transport('loopProfile', 'Loop', profile.loop)}
        {transport('setProfileTime', 'Time…')}
        {button(
          'selectProfileKey',
          'Key…',
          'Select a profile key',
          undefined,
          isHeld || playable.preset.profile.keys.length < 2,
        )}
      </Row>
      <Row name="Lightning" state={describeLightning(storm)}>
        {button('playLightning', 'Play', 'Lightning: Play', lightning.playing)}
        {button('stopLightning', 'Stop', 'Lightning: Stop', !lightning.playing)}
      </Row>
    </section>
  );
}
