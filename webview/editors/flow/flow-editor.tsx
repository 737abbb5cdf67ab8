import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Path } from '../../../schemas/edit/intent';
import { flowLayerNames, type FlowMap } from '../../../schemas/flow';
import { isPainted } from '../../../schemas/paint/flow';
import { Segments, Tabs, type Choice } from '../../controls/tabs';
import { IconButton } from '../../controls/toolkit';
import { FieldRow } from '../form/field-row';
import { resetOf, useSame } from '../form/field-state';
import { Group } from '../paint/group';
import { labelOf } from '../form/labels';
import { brushKeys, BrushPanel } from '../paint/brush-panel';
import { countOf, Studio } from '../paint/studio';
import type { EditorDocument } from '../shell/editor-document';
import { FlowModel, type FlowView } from './flow-model';
import { FlowReadout, FlowStage } from './flow-stage';
import './flow.css';

const views: Choice<FlowView>[] = [
  { value: 'color', text: 'Colour' },
  { value: 'arrows', text: 'Arrows' },
  { value: 'animated', text: 'Flow' },
];
const mapRows: Path[] = [['enabled'], ['resolution'], ['cycleSeconds'], ['strength'], ['layerHeights']];

export function FlowEditor({ file }: { file: EditorDocument<FlowMap> }): JSX.Element {
  const model = useMemo(() => new FlowModel(file), [file]);
  const onKeyDown = useMemo(() => brushKeys(model.brush), [model]);
  const { layerName, view } = model;
  const layerPath = ['layers', layerName.value];
  const painted = useSame('', () => flowLayerNames.filter((name) => isPainted(file.value.value.layers[name])));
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
          <IconButton
            icon="clear-all"
            label={`Clear the ${layerName.value} layer`}
            disabled={!painted.includes(layerName.value) || file.isLocked.value}
            onClick={() => file.commit(resetOf(layerPath))}
          />
        </>
      }
      stage={<FlowStage model={model} />}
      canPaint
      panels={
        <>
          <BrushPanel brush={model.brush} />
          <Group name="layer" title={`${labelOf([layerName.value])} layer`}>
            <FieldRow file={file} path={[...layerPath, 'image']} label="Base image" />
          </Group>
          <Group name="map" title="Flow map">
            {mapRows.map((path) => (
              <FieldRow file={file} path={path} />
            ))}
          </Group>
        </>
      }
      facts={<Facts model={model} />}
      readout={<FlowReadout model={model} />}
    />
  );
}

function Facts({ model: { file, layer, layerName } }: { model: FlowModel }): JSX.Element {
  const [resolution, strokes] = useSame('', () => [file.value.value.resolution, layer.value.strokes.count] as const);
  return (
    <>
      <span>{labelOf([layerName.value])} layer</span>
      <span>
        {resolution} × {resolution}
      </span>
      <span>{countOf(strokes, 'stroke')}</span>
    </>
  );
}
