import { effect, type Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useCallback, useEffect, useMemo } from 'preact/hooks';
import type { Curve } from '../../../schemas/curve';
import type { Path } from '../../../schemas/edit/intent';
import { keyTime, type Profile } from '../../../schemas/profile';
import { CurveEditor } from '../../controls/curve/curve-editor';
import { NumberInput } from '../../controls/number-input';
import { Segments, Tabs } from '../../controls/tabs';
import { FieldRow } from '../form/field-row';
import { editingCurve, resetOf, useActing, useSame, type FieldProps } from '../form/field-state';
import { ClearRow } from '../paint/rows';
import { Group } from '../form/group';
import { labelOf } from '../form/labels';
import { brushKeys, BrushPanel } from '../paint/brush-panel';
import { Raster } from '../paint/raster';
import { countOf, Studio } from '../paint/studio';
import type { EditorDocument } from '../shell/editor-document';
import { viewState } from '../shell/view-state';
import { drawComposite, type CompositePart } from './density';
import { KeyTimeline } from './key-timeline';
import { ProfileModel, type SurfaceName } from './profile-model';
import { ProfileReadout, ProfileStage } from './profile-stage';
import './profile.css';
import { TransportBar } from './transport-bar';

/** The parameters of a key that make each surface. */
const parametersOf: Record<SurfaceName, string[]> = {
  top: ['topCurve', 'topFade'],
  bottom: ['bottomFade'],
  anvil: ['anvilCurve'],
};
const surfaceTabs = (['top', 'bottom', 'anvil'] as const).map((value) => ({ value, text: labelOf([value]) }));
const compositeParts = (['body', 'anvil'] as const).map((value) => ({ value, text: labelOf([value]) }));

export function ProfileEditor({ file }: { file: EditorDocument<Profile> }): JSX.Element {
  const model = useMemo(() => new ProfileModel(file), [file]);
  const onKeyDown = useMemo(() => brushKeys(model.brush), [model]);
  useEffect(() => showPlayhead(model), [model]);
  const { surface, transport } = model;
  const selected = transport.selected.value;
  const rows = ['time', ...parametersOf[surface.value]].map((name): Path => ['keys', selected, name]);
  const onSurface = (name: SurfaceName): void => {
    surface.value = name;
    compositePart().value = name === 'anvil' ? 'anvil' : 'body';
  };
  // A paused blend would hide the change.
  const showKey = (): void => void (transport.mode.peek() === 'paused' && transport.run('stopProfile'));
  return (
    <Studio
      file={file}
      onKeyDown={onKeyDown}
      rows={rows}
      bar={<Tabs label="Surface" options={surfaceTabs} value={surface.value} onChange={onSurface} />}
      stage={<ProfileStage model={model} />}
      canPaint={surface.value !== 'bottom'}
      footer={
        <div class="sequence">
          <TransportBar model={model} />
          <KeyTimeline model={model} />
        </div>
      }
      panels={
        <>
          {surface.value !== 'bottom' && <BrushPanel brush={model.brush} />}
          <div onPointerDownCapture={showKey} onFocusIn={showKey}>
            <Group name="key" title={`Key ${selected + 1}`} isOpenAtFirst>
              {rows.map((path) => (
                <KeyRow key={path.join()} file={file} path={path} />
              ))}
              <ClearPaint model={model} />
            </Group>
          </div>
          <Composite model={model} />
        </>
      }
      facts={
        <span>
          Key {selected + 1}, {surface.value} surface
        </span>
      }
      readout={<ProfileReadout model={model} />}
    />
  );
}

/** Previews show the selected key, or the blend at the playhead. */
function showPlayhead({ file, transport }: ProfileModel): () => void {
  let sent = '';
  return effect(() => {
    const { selected: key, transport: mode, time } = transport.state.value;
    const playhead = mode === 'stopped' ? { key } : { key, time };
    if (sent !== (sent = JSON.stringify(playhead))) file.send({ type: 'playhead', ...playhead });
  });
}

function KeyRow(props: FieldProps): JSX.Element {
  const name = `${props.path.at(-1)}`;
  const label = labelOf([name]);
  return (
    <FieldRow {...props} label={label}>
      {name === 'time' ? (
        <KeyTime {...props} />
      ) : name.endsWith('Curve') ? (
        <KeyCurve {...props} label={label} />
      ) : undefined}
    </FieldRow>
  );
}

function KeyTime(props: FieldProps): JSX.Element {
  return (
    <NumberInput
      label="Time"
      value={useActing(props)}
      spec={{ ...keyTime, default: 10 }}
      editing={props.file.editingAt<number>(props.path)}
    />
  );
}

function KeyCurve({ label, ...props }: FieldProps & { label: string }): JSX.Element {
  return (
    <CurveEditor
      label={label.replace(' curve', '')}
      value={useActing<Curve>(props)}
      editing={editingCurve(props)}
      ends={['Edge', 'Centre']}
      isFlipped={props.path.at(-1) === 'anvilCurve'}
    />
  );
}

const compositePart = (): Signal<CompositePart> => viewState<CompositePart>('composite', 'body');

function Composite({ model }: { model: ProfileModel }): JSX.Element {
  const part = compositePart();
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => drawComposite(context, model.surfaces.value, part.value),
    [model],
  );
  return (
    <Group name="composite" title="Composite" isOpenAtFirst>
      <div class="composite">
        <Raster label={`A cut through the storm, showing its ${part.value}`} draw={draw} />
        <Segments
          label="Composite"
          options={compositeParts}
          value={part.value}
          onChange={(value) => (part.value = value)}
        />
      </div>
    </Group>
  );
}

function ClearPaint({ model: { file, key, transport } }: { model: ProfileModel }): JSX.Element {
  const selected = transport.selected.value;
  const count = useSame('', () => key.value.strokes.count);
  return (
    <ClearRow
      summary={countOf(count, 'stroke')}
      label="Clear Paint"
      disabled={count === 0 || file.isLocked.value}
      onClear={() => file.commit(resetOf(['keys', selected, 'strokes']))}
    />
  );
}
