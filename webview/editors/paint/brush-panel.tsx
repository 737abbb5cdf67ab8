import type { Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import type { Field } from '../../../schemas/field';
import { editingPart, editingSignal } from '../../controls/editing';
import { NumberSlider } from '../../controls/number-slider';
import { Segments } from '../../controls/tabs';
import { Checkbox } from '../../controls/toolkit';
import { VectorInput } from '../../controls/vector-input';
import { Row } from './rows';
import { Group } from '../form/group';
import { labelOf } from '../form/labels';
import { usesPressure, type BrushState, type Stroke } from './brush';

/** The mode of the brush, and the settings that the mode reads. */
export function BrushPanel<S extends Stroke>({
  brush,
  children,
}: {
  brush: BrushState<S>;
  children?: ComponentChildren;
}): JSX.Element {
  const mode: Signal<S['mode']> = brush.setting('mode');
  const { fields } = brush.definition;
  return (
    <Group name="brush" title="Brush" isOpenAtFirst>
      <Row name="Mode" help={fields.mode?.type === 'choice' ? fields.mode.choices[mode.value] : ''}>
        <Segments
          label="Brush mode"
          options={brush.modes.map((value) => ({ value, text: labelOf([value]) }))}
          value={mode.value}
          onChange={(value) => (mode.value = value)}
        />
      </Row>
      {['radius' as const, ...brush.settingsOf[mode.value]].map((key) => (
        <Setting
          key={key}
          name={key === 'rgba' ? 'RGBA' : labelOf([key])}
          field={fields[key]}
          state={brush.setting(key)}
        />
      ))}
      {children}
      <Row name="Pen pressure" help="Whether pressing lightly with a pen paints less.">
        <Checkbox label="Pen pressure" value={usesPressure().value} onChange={(on) => (usesPressure().value = on)} />
      </Row>
    </Group>
  );
}

function Setting({ name, field, state }: { name: string; field: Field | undefined; state: Signal }): JSX.Element {
  const label = `Brush ${name.replace(/^[A-Z][a-z]/, (start) => start.toLowerCase())}`;
  const editing = editingSignal<unknown>(state);
  const parts = state.value as number[];
  return (
    <Row name={name} help={field?.description}>
      {field?.type === 'number' && (
        <NumberSlider label={label} value={state.value as number} spec={field} editing={editing} />
      )}
      {field?.type === 'vector' && (
        <VectorInput
          label={label}
          value={parts}
          ranges={field.ranges}
          labels={field.labels}
          editing={editingPart(editing, ({ index, value }) => parts.with(index, value))}
        />
      )}
    </Row>
  );
}

/** `[` and `]` resize the brush and digits choose its mode, wherever the focus is but in a field. */
export function brushKeys<S extends Stroke>(brush: BrushState<S>): (event: KeyboardEvent) => void {
  return (event) => {
    const { key, target } = event;
    // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
    const isChord = event.metaKey || (event.ctrlKey && !event.altKey);
    if (isChord || event.defaultPrevented || target instanceof HTMLInputElement) return;
    const mode = event.altKey ? undefined : brush.modes[Number(key) - 1];
    if (mode) brush.setting('mode').value = mode;
    else if (key === '[' || key === ']') brush.resize(key === ']' ? 1 : -1);
  };
}
