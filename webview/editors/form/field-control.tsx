/** The control for each type of parameter. */
import type { JSX } from 'preact';
import { builtinPrefix } from '../../../schemas/builtins';
import { hexOf } from '../../../schemas/color';
import type { Curve } from '../../../schemas/curve';
import { isList, type Intent } from '../../../schemas/edit/intent';
import type { ChoiceField, Color, Field, NumberField, NumbersField, VectorField } from '../../../schemas/field';
import { ColorInput } from '../../controls/color-input';
import { CurveEditor } from '../../controls/curve/curve-editor';
import { NumberInput } from '../../controls/number-input';
import { roundTo } from '../../controls/number-scale';
import { NumberSlider } from '../../controls/number-slider';
import { ReferencePicker } from '../../controls/reference-picker';
import { TextInput } from '../../controls/text-input';
import { Checkbox, Dropdown, IconButton } from '../../controls/toolkit';
import { VectorInput } from '../../controls/vector-input';
import { editingCurve, resetOf, useActing, useWritten, type FieldProps } from './field-state';
import { labelOf } from './labels';

type Props<Type extends Field = Field> = FieldProps & { field: Type; label: string };

export function FieldControl({ field, ...rest }: Props): JSX.Element | null {
  switch (field.type) {
    case 'number':
      return <NumberControl {...rest} field={field} />;
    case 'numbers':
      return <NumbersControl {...rest} field={field} />;
    case 'vector':
      return <VectorControl {...rest} field={field} />;
    case 'choice':
      return <ChoiceControl {...rest} field={field} />;
    case 'boolean':
      return <BooleanControl {...rest} field={field} />;
    case 'text':
      return <TextControl {...rest} field={field} />;
    case 'color':
      return <ColorControl {...rest} field={field} />;
    case 'curve':
      return <CurveControl {...rest} field={field} />;
    case 'reference':
    case 'image':
    case 'material':
      return <ReferenceControl {...rest} field={field} />;
    default:
      return null;
  }
}

function NumberControl(props: Props<NumberField>): JSX.Element {
  const { file, path, field, label } = props;
  const control = { label, value: useActing<number>(props), spec: field, editing: file.editingAt<number>(path) };
  if (path.at(-1) !== 'seed') return <NumberSlider {...control} />;
  const reroll = (): void => control.editing.commit((control.value + 1 + Math.floor(Math.random() * 9999)) % 10_000);
  return (
    <div class="with-button">
      <NumberInput {...control} />
      <IconButton icon="refresh" label="Try another seed" disabled={control.editing.isLocked} onClick={reroll} />
    </div>
  );
}

/** Only the one number is rewritten, if what is written is the list that acts. A sorted or faulty one is replaced. */
function usePartIntent(props: Props): [values: number[], intentOf: (index: number, value: number) => Intent] {
  const { path } = props;
  const values = useActing<number[]>(props);
  const written = useWritten(props);
  const isSound = isList(written) && written.length === values.length && written.every(Number.isFinite);
  const isInOrder = isSound && values.every((value, index) => written[index] === value || !written.includes(value));
  return [
    values,
    (index, value) =>
      isInOrder ? { op: 'set', path: [...path, index], value } : { op: 'set', path, value: values.with(index, value) },
  ];
}

function VectorControl(props: Props<VectorField>): JSX.Element {
  const { file, field, label } = props;
  const [values, intentOf] = usePartIntent(props);
  return (
    <VectorInput
      label={label}
      value={values}
      ranges={field.ranges}
      labels={field.labels}
      unit={field.unit}
      defaults={field.default}
      editing={file.editing(({ index, value }) => intentOf(index, value))}
    />
  );
}

function NumbersControl(props: Props<NumbersField>): JSX.Element {
  const { file, path, field, label } = props;
  const [values, intentOf] = usePartIntent(props);
  const whole = file.editingAt<number[]>(path);
  const next = roundTo(((values.at(-1) ?? field.range[0]) + field.range[1]) / 2, 0.01);
  return (
    <div class="numbers">
      {values.map((value, index) => (
        <div class="with-button">
          <NumberSlider
            label={`${label} ${index + 1}`}
            value={value}
            spec={{ range: field.range, unit: field.unit }}
            editing={file.editing((part) => intentOf(index, part))}
          />
          <IconButton
            icon="close"
            label={`Remove ${label.toLowerCase()} ${index + 1}`}
            disabled={whole.isLocked || values.length <= field.length[0]}
            onClick={() => whole.commit(values.toSpliced(index, 1))}
          />
        </div>
      ))}
      <IconButton
        icon="add"
        label={`Add to ${label.toLowerCase()}`}
        disabled={whole.isLocked || values.length >= field.length[1]}
        onClick={() => whole.commit([...values, next])}
      />
    </div>
  );
}

function ChoiceControl(props: Props<ChoiceField>): JSX.Element {
  const { isLocked, commit } = props.file.editingAt<string>(props.path);
  const options = Object.keys(props.field.choices).map((value) => ({ value, text: labelOf([value]) }));
  const value = useActing<string>(props);
  const onChange = (chosen: string): void => void (chosen !== value && commit(chosen));
  return <Dropdown label={props.label} options={options} value={value} disabled={isLocked} onChange={onChange} />;
}

function BooleanControl(props: Props): JSX.Element {
  const { isLocked, commit } = props.file.editingAt<boolean>(props.path);
  return <Checkbox label={props.label} value={useActing(props)} disabled={isLocked} onChange={commit} />;
}

function TextControl(props: Props): JSX.Element {
  const { file, path, label } = props;
  const written = useWritten(props);
  const { isLocked, commit } = file.editing((value: string) => (value ? { op: 'set', path, value } : resetOf(path)));
  const acting = useActing(props);
  const value = [written, acting, ''].find((text) => typeof text === 'string') as string;
  return <TextInput label={label} value={value} isLocked={isLocked} onCommit={(text) => void commit(text)} />;
}

function ColorControl(props: Props): JSX.Element {
  const { file, path, label } = props;
  const written = useWritten(props);
  const inItsForm = (color: Color): Color | string => {
    if (typeof written !== 'string') return color;
    return /^#[^a-z]*[A-F]/.test(written) ? hexOf(color).toUpperCase() : hexOf(color);
  };
  const editing = file.editing((color: Color) => ({ op: 'set', path, value: inItsForm(color) }));
  return <ColorInput label={label} value={useActing(props)} editing={editing} />;
}

function CurveControl(props: Props): JSX.Element {
  return <CurveEditor label={props.label} value={useActing<Curve>(props)} editing={editingCurve(props)} />;
}

function ReferenceControl(props: Props): JSX.Element {
  const { file, path, field, label } = props;
  const written = useWritten(props);
  const value = typeof written === 'string' ? written : undefined;
  return (
    <ReferencePicker
      label={label}
      value={value}
      placeholder={field.default ? 'Default' : 'None'}
      isLocked={file.isLocked.value}
      onPick={() => file.send({ type: 'pickReference', path })}
      onOpen={value && !value.startsWith(builtinPrefix) ? () => file.send({ type: 'openReference', path }) : undefined}
    />
  );
}
