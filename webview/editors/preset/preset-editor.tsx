import type { JSX } from 'preact';
import type { Preset } from '../../../schemas/preset';
import type { Ring } from '../../../schemas/preset/motion';
import { Sparkline } from '../../controls/curve/sparkline';
import { Icon, IconButton } from '../../controls/toolkit';
import { useActing, type FieldProps } from '../form/field-state';
import { Form } from '../form/form';
import { labelOf } from '../form/labels';
import type { Leaf } from '../form/search';
import type { EditorDocument } from '../shell/editor-document';
import { StormView } from '../shell/storm-view';
import { openPane, Workbench } from '../shell/workbench';
import { CurvesPane, openCurve, RingsPane } from './curves-pane';
import './preset.css';

const openAtFirst = ['shape', 'anvil', 'density'];

export function PresetEditor({ file }: { file: EditorDocument<Preset> }): JSX.Element {
  return (
    <Workbench
      view={<StormView file={file} preset={file.value} />}
      form={<Form file={file} openAtFirst={openAtFirst} controlOf={(leaf) => linkTo(file, leaf)} />}
      panes={{ Curves: <CurvesPane file={file} />, Rings: <RingsPane file={file} /> }}
      tools={<PresetTools file={file} />}
    />
  );
}

function PresetTools({ file }: { file: EditorDocument }): JSX.Element {
  return (
    <>
      <IconButton
        icon="folder-opened"
        label="Load Preset…"
        disabled={file.isLocked.value}
        onClick={() => file.send({ type: 'loadPreset' })}
      />
      <IconButton icon="save-as" label="Save Preset As…" onClick={() => file.send({ type: 'savePresetAs' })} />
    </>
  );
}

/** Curves and rings are too large for a row, which leads to their pane instead. */
function linkTo(file: EditorDocument, { path, field }: Leaf): JSX.Element | undefined {
  if (field.type === 'curve') return <CurveLink file={file} path={path} />;
  return field.type === 'list' ? <RingsLink file={file} path={path} /> : undefined;
}

function goTo(pane: string, focused: string): void {
  openPane.value = pane;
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
