import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Path } from '../../../schemas/edit/intent';
import { flowLayerNames, type FlowMap } from '../../../schemas/flow';
import { flowVelocity, isPainted } from '../../../schemas/paint/flow';
import { Segments, Tabs, type Choice } from '../../controls/tabs';
import { Dropdown } from '../../controls/toolkit';
import { FieldRow } from '../form/field-row';
import { resetOf, useSame } from '../form/field-state';
import { ClearRow, Row } from '../paint/rows';
import { Group } from '../form/group';
import { labelOf } from '../form/labels';
import { brushKeys, BrushPanel } from '../paint/brush-panel';
import { commitPaint } from '../paint/stroking';
import { countOf, Studio } from '../paint/studio';
import type { EditorDocument } from '../shell/editor-document';
import { describeWind, FlowModel, type FlowView } from './flow-model';
import { FlowReadout, FlowStage } from './flow-stage';
import './flow.css';

const views: Choice<FlowView>[] = [
  { value: 'color', text: 'Colour' },
  { value: 'arrows', text: 'Arrows' },
  { value: 'animated', text: 'Flow' },
];
const usualResolutions = [32, 64, 128, 256, 512, 1024, 2048];
const mapRows: Path[] = [['enabled'], ['resolution'], ['cycleSeconds'], ['strength'], ['layerHeights']];

export function FlowEditor({ file }: { file: EditorDocument<FlowMap> }): JSX.Element {
  const model = useMemo(() => new FlowModel(file), [file]);
  const onKeyDown = useMemo(() => brushKeys(model.brush), [model]);
  const { layerName, view } = model;
  const layerPath = ['layers', layerName.value];
  const painted = useSame('', () => flowLayerNames.filter((name) => isPainted(file.value.value.layers[name])));
  const resolution = useSame('', () => file.value.value.resolution);
  const tabs = flowLayerNames.map((value) => ({
    value,
    text: labelOf([value]),
    content: <span class={`layer-name ${value}${painted.includes(value) ? ' painted' : ''}`}>{labelOf([value])}</span>,
  }));
  return (
    <Studio
      file={file}
      onKeyDown={onKeyDown}
      rows={[...mapRows, [...layerPath, 'image']]}
      bar={
        <>
          <Tabs label="Layer" options={tabs} value={layerName.value} onChange={(name) => (layerName.value = name)} />
          <Segments label="View" options={views} value={view.value} onChange={(name) => (view.value = name)} />
        </>
      }
      stage={<FlowStage model={model} />}
      canPaint
      panels={
        <>
          <BrushPanel brush={model.brush}>
            <FixedPaint model={model} />
          </BrushPanel>
          <Group name="layer" title={`${labelOf([layerName.value])} layer`} isOpenAtFirst>
            <FieldRow file={file} path={[...layerPath, 'image']} label="Base image" />
            <ClearLayer model={model} />
          </Group>
          <Group name="map" title="Flow map" isOpenAtFirst>
            {mapRows.map((path) => (
              <FieldRow file={file} path={path} label={path[0] === 'cycleSeconds' ? 'Cycle' : undefined}>
                {path[0] === 'resolution' ? <Resolution model={model} value={resolution} /> : undefined}
              </FieldRow>
            ))}
          </Group>
        </>
      }
      facts={
        <>
          <span>{labelOf([layerName.value])} layer</span>
          <span>
            {resolution} × {resolution}
          </span>
        </>
      }
      readout={<FlowReadout model={model} />}
    />
  );
}

/** A list and not a slider, because each value on the way would replay all the paint. */
function Resolution({ model, value }: { model: FlowModel; value: number }): JSX.Element {
  const { file } = model;
  const sides = [...new Set([...usualResolutions, value])].sort((a, b) => a - b);
  const choose = (side: string): void =>
    void (Number(side) !== value && commitPaint(model, { op: 'set', path: ['resolution'], value: Number(side) }));
  return (
    <Dropdown
      // A choice that is refused must not stay on show.
      key={file.refusal.value}
      label="Resolution"
      options={sides.map((side) => ({ value: `${side}`, text: `${side} × ${side}` }))}
      value={`${value}`}
      disabled={file.isLocked.value}
      onChange={choose}
    />
  );
}

/** What the numbers of the fixed brush mean. */
function FixedPaint({ model: { brush } }: { model: FlowModel }): JSX.Element | null {
  if (brush.setting('mode').value !== 'fixed') return null;
  const rgba = brush.setting('rgba').value;
  return (
    <Row name="Wind">
      <span class="wind-swatch" style={{ '--wind': `color(srgb ${rgba.slice(0, 3).join(' ')} / ${rgba[3]})` }}>
        {describeWind(flowVelocity(rgba, 0, [0, 0, 0]))}
      </span>
    </Row>
  );
}

function ClearLayer({ model: { file, layer, layerName } }: { model: FlowModel }): JSX.Element {
  const [count, hasPaint] = useSame('', () => [layer.value.strokes.count, isPainted(layer.value)] as const);
  return (
    <ClearRow
      summary={countOf(count, 'stroke')}
      label="Clear Layer"
      disabled={!hasPaint || file.isLocked.value}
      onClear={() => file.commit(resetOf(['layers', layerName.value]))}
    />
  );
}
