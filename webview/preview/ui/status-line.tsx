import type { JSX } from 'preact';
import { Icon, IconButton } from '../../controls/toolkit';
import type { FrameLoop } from '../frame-loop';
import type { PreviewProps } from '../storm-view';

function FrameFigures({ loop }: { loop: FrameLoop }): JSX.Element | null {
  const report = loop.meter.report.value;
  if (!report) return null;
  const { width, height, quality, frameMs, phase } = report;
  return (
    <>
      <span class="size" title="The size and quality of the picture">
        {width} × {height} {quality}
      </span>
      <span class="frame-time" title="The time that the last frame took">
        {frameMs.toFixed(frameMs < 20 ? 1 : 0)} ms
      </span>
      {phase !== 'moving' && <span class="phase">{phase}</span>}
    </>
  );
}

export function StatusLine({ model, session, panel }: PreviewProps): JSX.Element {
  const state = session.state.value;
  const showsDetails = panel.value === 'details';
  return (
    <footer class="bar status">
      <span class="adapter">
        {state.kind === 'drawing' && state.gpu.isSoftware && (
          <span class="software" title="No GPU is in use, so drawing is slow and starts small.">
            <Icon name="warning" /> Software
          </span>
        )}
        {state.kind === 'drawing' && <span title={state.gpu.adapterName}>{state.gpu.adapterName}</span>}
      </span>
      {model.hidesFlashes.value && (
        <button
          class="link"
          title="Lightning is not drawn, because reduced motion is preferred."
          onClick={() => (model.isFlashAsked.value = true)}
        >
          Show flashes
        </button>
      )}
      {state.kind === 'drawing' && <FrameFigures loop={state.loop} />}
      <IconButton
        icon="question"
        label={`${showsDetails ? 'Hide' : 'Show'} controls and counters`}
        isOn={showsDetails}
        onClick={() => (panel.value = showsDetails ? undefined : 'details')}
      />
    </footer>
  );
}
