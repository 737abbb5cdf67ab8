import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Slider } from '../../controls/slider';
import { Icon, IconButton } from '../../controls/toolkit';
import { formatHour, formatTime } from './format';
import type { PreviewProps } from './preview-page';

/** One turn of the default storm's innermost ring. */
const shortestSpan = 120;

function TimeSlider({ model }: PreviewProps): JSX.Element {
  const time = useComputed(() => Math.round(model.time.value * 10) / 10).value;
  // The slider doubles its span as time runs on, but never under the pointer.
  const span = useRef(shortestSpan);
  if (!model.isScrubbing.value) {
    if (time === 0) span.current = shortestSpan;
    while (span.current < time) span.current *= 2;
  }
  return (
    <Slider
      label="Time"
      max={span.current}
      step={0.1}
      value={time}
      text={formatTime(time)}
      onInput={(value) => (model.time.value = value)}
      onHold={(isHeld) => (model.isScrubbing.value = isHeld)}
    />
  );
}

export function Transport(props: PreviewProps): JSX.Element {
  const { model } = props;
  const isPlaying = model.isPlaying.value;
  const hour = model.scene.value?.clock.hour ?? 12;
  return (
    <div class="bar transport" role="group" aria-label="Time">
      <div class="playback">
        <IconButton
          icon={isPlaying ? 'debug-pause' : 'play'}
          label={isPlaying ? 'Pause' : 'Play'}
          onClick={() => model.togglePlay()}
        />
        <IconButton icon="debug-restart" label="Back to the start" onClick={() => (model.time.value = 0)} />
        <TimeSlider {...props} />
      </div>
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
    </div>
  );
}
