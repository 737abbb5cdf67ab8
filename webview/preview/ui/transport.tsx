import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { Slider } from '../../controls/slider';
import { Dropdown, Icon, IconButton } from '../../controls/toolkit';
import type { PreviewProps } from '../storm-view';
import { chosenId, CommandButton, give } from './commands';
import { formatHour, formatTime } from './format';

function Playback({ model }: PreviewProps): JSX.Element {
  const isPlaying = model.isPlaying.value;
  const time = useComputed(() => formatTime(model.time.value));
  return (
    <div class="playback">
      <IconButton
        icon={isPlaying ? 'debug-pause' : 'play'}
        label={isPlaying ? 'Pause' : 'Play'}
        onClick={() => model.togglePlay()}
      />
      <IconButton icon="debug-restart" label="Back to the start" onClick={() => model.seek(0)} />
      <span class="clock" aria-hidden="true">
        {time}
      </span>
    </div>
  );
}

function Commands(view: PreviewProps): JSX.Element {
  const { model, link, thunder, panel, chosenStorm } = view;
  const ids = model.loaded.value?.scene.storms.map(({ id }) => id) ?? [];
  const given = model.handCues.value.length;
  const disabled = ids.length === 0;
  const isOpen = panel.value === 'runtime';
  return (
    <div class="commands" role="group" aria-label="Runtime">
      {ids.length > 1 && (
        <Dropdown
          label="Storm to command"
          icon="cloud"
          options={[{ value: '', text: 'All storms' }, ...ids.map((id) => ({ value: id, text: id }))]}
          value={chosenId(view)}
          onChange={(id) => (chosenStorm.value = id)}
        />
      )}
      <CommandButton view={view} action="create" disabled={disabled}>
        Create
      </CommandButton>
      <CommandButton view={view} action="dissolve" disabled={disabled}>
        Dissolve
      </CommandButton>
      <IconButton icon="zap" label="Flash now" disabled={disabled} onClick={() => give(view, 'playLightning')} />
      <IconButton
        icon={thunder.isOn.value ? 'unmute' : 'mute'}
        label={thunder.isOn.value ? 'Mute thunder' : 'Hear thunder'}
        isOn={thunder.isOn.value}
        onClick={() => thunder.toggle()}
      />
      <IconButton
        icon="ellipsis"
        label={`${isOpen ? 'Fewer' : 'More'} runtime commands`}
        isOn={isOpen}
        disabled={disabled}
        onClick={() => (panel.value = isOpen ? undefined : 'runtime')}
      />
      <IconButton
        icon="clear-all"
        label="Clear the commands given by hand"
        disabled={given === 0}
        onClick={() => link.post({ type: 'clearCues' })}
      />
    </div>
  );
}

function Daytime({ model }: PreviewProps): JSX.Element {
  // The sky calls hour 24 hour 0, but a slider that is dragged there must not leap to its other end.
  const hour = useComputed(() => model.hourOverride.value ?? Math.round(60 * (model.sky.value?.hour ?? 12)) / 60).value;
  return (
    <div class="daytime">
      <Icon name="color-mode" />
      <Slider
        label="Time of day"
        max={24}
        step={0.05}
        value={hour}
        text={formatHour(hour)}
        onInput={(value) => model.setHour(value)}
      />
      <IconButton
        icon="discard"
        label="Use the file's time of day"
        disabled={model.hourOverride.value === undefined}
        onClick={() => model.setHour(undefined)}
      />
    </div>
  );
}

export function Transport(props: PreviewProps): JSX.Element {
  return (
    <div class="bar transport" role="group" aria-label="Time">
      <Playback {...props} />
      <Commands {...props} />
      <Daytime {...props} />
    </div>
  );
}
