import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import type { GpuSession } from '../gpu-session';
import type { PreviewModel } from '../preview-model';
import { Banners } from './banners';
import { Details } from './details';
import { Placeholder } from './placeholder';
import './preview.css';
import { StatusLine } from './status-line';
import { Toolbar } from './toolbar';
import { Transport } from './transport';

export interface PreviewProps {
  model: PreviewModel;
  session: GpuSession;
}

export function PreviewPage(props: PreviewProps): JSX.Element {
  const showsDetails = useSignal(false);
  const { canvas } = props.session;
  const mountCanvas = useCallback((holder: HTMLElement | null) => holder?.append(canvas), [canvas]);
  return (
    <div class="preview">
      <Toolbar {...props} />
      <main>
        <div class="picture" ref={mountCanvas} />
        <Placeholder {...props} />
        <Banners {...props} />
        {showsDetails.value && <Details {...props} />}
      </main>
      <Transport {...props} />
      <StatusLine {...props} showsDetails={showsDetails} />
    </div>
  );
}
