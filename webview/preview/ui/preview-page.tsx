import type { ComponentChildren, JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import type { PreviewProps } from '../storm-view';
import { Banners } from './banners';
import { Details } from './details';
import './overlays.css';
import { Placeholder } from './placeholder';
import './preview.css';
import { RuntimePanel } from './runtime-panel';
import { StatusLine } from './status-line';
import { Timeline } from './timeline';
import { Toolbar } from './toolbar';
import { Transport } from './transport';

interface PageProps extends PreviewProps {
  /** More for the toolbar, and something to draw over the picture. */
  choices?: ComponentChildren;
  overlay?: ComponentChildren;
}

function Caption({ model, thunder }: PreviewProps): JSX.Element {
  const { shownOn, heldStorms = [] } = model.loaded.value ?? {};
  const countdown = thunder.countdown.value;
  return (
    <div class="captions">
      {shownOn && <p role="status">Shown on {shownOn}</p>}
      {heldStorms.length > 0 && <p>The profile follows its editor</p>}
      {countdown !== undefined && <p>Thunder in {countdown} s</p>}
    </div>
  );
}

export function PreviewPage({ choices, overlay, ...props }: PageProps): JSX.Element {
  const { canvas } = props.session;
  const mountCanvas = useCallback((holder: HTMLElement | null) => holder?.append(canvas), [canvas]);
  return (
    <div class="preview">
      <Toolbar {...props}>{choices}</Toolbar>
      <div class="viewport">
        <div class="picture" ref={mountCanvas} />
        {overlay}
        <Caption {...props} />
        <Placeholder {...props} />
        <Banners {...props} />
        {props.panel.value === 'details' && <Details {...props} />}
      </div>
      <Timeline {...props} />
      <Transport {...props} />
      {props.panel.value === 'runtime' && <RuntimePanel {...props} />}
      <StatusLine {...props} />
    </div>
  );
}
