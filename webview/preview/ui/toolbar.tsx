import { useComputed } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { qualityNames, viewNames } from '../../../schemas/preview-options';
import { Dropdown, IconButton } from '../../controls/toolkit';
import { capitalised } from './format';
import { saveView, type PreviewProps } from '../storm-view';

function optionsOf<Name extends string>(names: readonly Name[]): { value: Name; text: string }[] {
  return names.map((value) => ({ value, text: capitalised(value) }));
}

function CameraPicker({ model }: PreviewProps): JSX.Element | null {
  const chosen = useComputed(() => {
    const viewpoint = model.viewpoint.value;
    return viewpoint?.kind === 'scene' ? String(viewpoint.index) : 'free';
  });
  const cameras = model.loaded.value?.scene.cameras ?? [];
  if (cameras.length === 0) return null;
  return (
    <Dropdown
      label="Camera"
      icon="device-camera-video"
      options={[...cameras.map(({ name }, index) => ({ value: String(index), text: name })), ...optionsOf(['free'])]}
      value={chosen.value}
      onChange={(value) => {
        if (value === chosen.value) return;
        if (value === 'free') model.moveCamera((camera) => camera);
        else model.useSceneCamera(Number(value));
      }}
    />
  );
}

export function Toolbar({ children, ...props }: PreviewProps & { children?: ComponentChildren }): JSX.Element {
  const { model, session, link } = props;
  const pinned = model.snapshot.value?.pinned ?? false;
  const painter = session.painted.value;
  return (
    <div class="bar toolbar" role="group" aria-label="View">
      <div class="choices">
        <Dropdown
          label="View"
          icon="eye"
          options={optionsOf(viewNames)}
          value={model.view.value}
          onChange={(view) => (model.view.value = view)}
        />
        <Dropdown
          label="Quality"
          icon="dashboard"
          options={optionsOf(['auto', ...qualityNames] as const)}
          value={model.quality.value}
          onChange={(quality) => model.setQuality(quality)}
        />
        <CameraPicker {...props} />
        {children}
      </div>
      <IconButton icon="screen-full" label="Frame the storm" disabled={!painter} onClick={() => model.frame()} />
      <IconButton
        icon="bookmark"
        label="Keep the view as a camera"
        disabled={!model.loaded.value}
        onClick={() => saveView(props)}
      />
      <IconButton
        icon="device-camera"
        label="Save a screenshot"
        disabled={!painter}
        onClick={() => void painter?.screenshot().then((png) => link.post({ type: 'saveScreenshot', png }))}
      />
      <IconButton
        icon="export"
        label="Export…"
        disabled={!model.loaded.value}
        onClick={() => link.post({ type: 'export' })}
      />
      {!link.isEmbedded && (
        <IconButton
          icon={pinned ? 'pinned' : 'pin'}
          label={pinned ? 'Unpin, and follow the active file' : 'Pin to this file'}
          isOn={pinned}
          onClick={() => link.post({ type: 'pin', pinned: !pinned })}
        />
      )}
    </div>
  );
}
