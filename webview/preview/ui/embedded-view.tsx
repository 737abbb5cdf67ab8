import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Embedded, HostMessage, PreviewMessage } from '../../../schemas/protocol';
import { Dropdown } from '../../controls/toolkit';
import { host } from '../../host';
import { ellipsoidNames, type EllipsoidName } from '../handles/gizmos';
import { HandleOverlay } from '../handles/handle-overlay';
import type { LiveStormProps } from '../live-storm';
import type { SavedState } from '../preview-model';
import { createStormView } from '../storm-view';
import { PreviewPage } from './preview-page';

/** The answer shows whether a message was lost. */
const pingEveryMs = 2000;
const handleOptions = [{ value: 'none', text: 'Handles…' } as const, ...ellipsoidNames];

function post(message: PreviewMessage): void {
  host.postMessage({ type: 'stormView', message } satisfies Embedded<PreviewMessage> as never);
}

export function EmbeddedView({ saved, onSave, preset, edit }: LiveStormProps): JSX.Element {
  const save = useRef(onSave);
  save.current = onSave;
  const view = useMemo(
    () =>
      createStormView(
        { post, save: (state) => save.current(state), isEmbedded: true },
        saved as SavedState | undefined,
      ),
    [],
  );
  useEffect(() => {
    const listener = ({ data }: MessageEvent<Embedded<HostMessage>>): void => {
      if (data.type === 'stormView') view.receive(data.message);
    };
    window.addEventListener('message', listener);
    const pings = setInterval(() => post({ type: 'ping' }), pingEveryMs);
    post({ type: 'ready' });
    return () => {
      window.removeEventListener('message', listener);
      clearInterval(pings);
      view.dispose();
    };
  }, []);

  const ellipsoid = useSignal<EllipsoidName | 'none'>('none');
  if (!preset) return <PreviewPage {...view} />;
  const choice = (
    <Dropdown
      label="Handles"
      icon="move"
      options={handleOptions}
      value={ellipsoid.value}
      onChange={(name) => (ellipsoid.value = name)}
    />
  );
  const overlay = (
    <HandleOverlay
      {...view}
      ellipsoid={ellipsoid.value === 'none' ? undefined : ellipsoid.value}
      preset={preset}
      edit={edit}
    />
  );
  return <PreviewPage {...view} choices={choice} overlay={overlay} />;
}
