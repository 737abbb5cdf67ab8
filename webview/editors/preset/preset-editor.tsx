import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Preset } from '../../../schemas/preset';
import type { Ring } from '../../../schemas/preset/motion';
import { Sparkline } from '../../controls/curve/sparkline';
import { useSize } from '../../controls/size';
import { Splitter } from '../../controls/splitter';
import { Tabs } from '../../controls/tabs';
import { Icon, IconButton } from '../../controls/toolkit';
import { useActing, type FieldProps } from '../form/field-state';
import { Form } from '../form/form';
import { labelOf } from '../form/labels';
import type { Leaf } from '../form/search';
import type { EditorDocument } from '../shell/editor-document';
import { StormView } from '../shell/storm-view';
import { viewState } from '../shell/view-state';
import { CurvesPane, openCurve, RingsPane } from './curves-pane';
import './preset.css';

type Pane = 'Details' | 'Curves' | 'Rings';

const narrowBelow = 760;
const openAtFirst = ['shape', 'anvil', 'density'];

const pane = viewState<Pane>('pane', 'Details');
const showsStorm = viewState('showsStorm', true);
const stormShare = viewState('stormShare', 0.58);
const narrowStormShare = viewState('narrowStormShare', 0.42);
const leftShare = viewState('leftShare', 0.68);

/** Wide, the details have a column of their own. Narrow, they are one of the tabs under the storm. */
export function PresetEditor({ file }: { file: EditorDocument<Preset> }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const isNarrow = useMemo(() => computed(() => (size.value.width || innerWidth) < narrowBelow), []).value;
  const panes: Pane[] = isNarrow ? ['Details', 'Curves', 'Rings'] : ['Curves', 'Rings'];
  const shown = panes.includes(pane.value) ? pane.value : 'Curves';
  const share = isNarrow ? narrowStormShare : stormShare;
  const form = useMemo(
    () => <Form file={file} openAtFirst={openAtFirst} controlOf={(leaf) => linkTo(file, leaf)} />,
    [],
  );
  return (
    <div ref={element} class="preset-editor" style={{ '--left': leftShare.value, '--top': share.value }}>
      <div class="preset-stage">
        {showsStorm.value && <StormView file={file} />}
        {showsStorm.value && <Splitter label="Height of the storm view" share={share} />}
        <div class="dock">
          <div class="dock-bar">
            <Tabs
              label="Pane"
              options={panes.map((value) => ({ value, text: value }))}
              value={shown}
              onChange={(chosen) => (pane.value = chosen)}
            />
            <IconButton
              icon="folder-opened"
              label="Load Preset…"
              disabled={file.isLocked.value}
              onClick={() => file.send({ type: 'loadPreset' })}
            />
            <IconButton icon="save-as" label="Save Preset As…" onClick={() => file.send({ type: 'savePresetAs' })} />
            <IconButton
              icon={showsStorm.value ? 'chevron-up' : 'chevron-down'}
              label={showsStorm.value ? 'Hide the storm' : 'Show the storm'}
              onClick={() => (showsStorm.value = !showsStorm.value)}
            />
          </div>
          {shown === 'Details' ? form : shown === 'Curves' ? <CurvesPane file={file} /> : <RingsPane file={file} />}
        </div>
      </div>
      {!isNarrow && <Splitter isVertical label="Width of the details" share={leftShare} />}
      {!isNarrow && form}
    </div>
  );
}

/** Curves and rings are too large for a row, which leads to their pane instead. */
function linkTo(file: EditorDocument, { path, field }: Leaf): JSX.Element | undefined {
  if (field.type === 'curve') return <CurveLink file={file} path={path} />;
  return field.type === 'list' ? <RingsLink file={file} path={path} /> : undefined;
}

function goTo(chosen: Pane, focused: string): void {
  pane.value = chosen;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(focused)?.focus());
}

function CurveLink(props: FieldProps): JSX.Element {
  const edit = (): void => {
    openCurve.value = props.path.join('.');
    goTo('Curves', '.curve-plot');
  };
  return (
    <button class="choose" aria-label={`Edit ${labelOf(props.path.slice(-1)).toLowerCase()}`} onClick={edit}>
      <Sparkline curve={useActing(props)} />
      <Icon name="edit" />
    </button>
  );
}

function RingsLink(props: FieldProps): JSX.Element {
  const { length } = useActing<Ring[]>(props);
  return (
    <button class="choose" aria-label="Edit rings" onClick={() => goTo('Rings', '.rings input')}>
      <span>{length === 1 ? '1 ring' : `${length} rings`}</span>
      <Icon name="edit" />
    </button>
  );
}
