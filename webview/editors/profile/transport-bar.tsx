import type { JSX } from 'preact';
import { profileDuration } from '../../../engine/runtime/profile-transport';
import { mostProfileKeys } from '../../../schemas/profile';
import { Icon, IconButton } from '../../controls/toolkit';
import { useSame } from '../form/field-state';
import { useFrames } from '../paint/frames';
import type { ProfileModel } from './profile-model';

export function TransportBar({ model }: { model: ProfileModel }): JSX.Element {
  const { file, transport } = model;
  const mode = transport.mode.value;
  const isPlaying = mode === 'forward' || mode === 'reverse';
  const { cannotPlay, loop, count } = useSame('', () => {
    const { cannotPlay, loop } = transport.state.value;
    return { cannotPlay, loop, count: file.value.value.keys.length };
  });
  const isLocked = file.isLocked.value;
  useFrames(file, isPlaying, (seconds) => transport.advance(seconds));
  return (
    <div class="transport-bar" role="toolbar" aria-label="Sequence">
      <span class="mirrored">
        <IconButton
          icon="play"
          label="Play in reverse"
          isOn={mode === 'reverse'}
          disabled={!!cannotPlay}
          onClick={() => transport.run('reverseProfile')}
        />
      </span>
      <IconButton
        icon="play"
        label="Play"
        isOn={mode === 'forward'}
        disabled={!!cannotPlay}
        onClick={() => transport.run('playProfile')}
      />
      <IconButton
        icon="debug-pause"
        label="Pause"
        isOn={mode === 'paused'}
        disabled={mode === 'stopped'}
        onClick={() => transport.run('pauseProfile')}
      />
      <IconButton
        icon="debug-stop"
        label="Stop"
        disabled={mode === 'stopped'}
        onClick={() => transport.run('stopProfile')}
      />
      <IconButton
        icon="sync"
        label={loop ? 'Do not loop' : 'Loop'}
        isOn={loop}
        disabled={isLocked || (!!cannotPlay && !loop)}
        onClick={() => file.commit({ op: 'set', path: ['loop'], value: !loop })}
      />
      {cannotPlay ? (
        <span class="sequence-time aside" role="status">
          <Icon name="info" />
          Cannot play, because {cannotPlay}.
        </span>
      ) : (
        <Clock model={model} />
      )}
      <span class="key-count" role="status" aria-label={`${count} of ${mostProfileKeys} keys`}>
        {count}/{mostProfileKeys}
      </span>
      <IconButton
        icon="add"
        label="Add a copy of the selected key"
        disabled={isLocked || count >= mostProfileKeys}
        onClick={() => model.addKey()}
      />
      <IconButton
        icon="trash"
        label="Delete the selected key"
        disabled={isLocked || count === 1}
        onClick={() => model.deleteKey()}
      />
    </div>
  );
}

function Clock({ model }: { model: ProfileModel }): JSX.Element {
  const text = useSame('', () => {
    const duration = profileDuration(model.file.value.value);
    const digits = duration < 10 ? 2 : 1;
    return `${model.transport.state.value.time.toFixed(digits)} / ${duration.toFixed(digits)} s`;
  });
  return <span class="sequence-time">{text}</span>;
}
