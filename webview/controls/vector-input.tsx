import type { JSX } from 'preact';
import type { Range } from '../../schemas/field';
import { editingPart, type Editing } from './editing';
import { NumberInput } from './number-input';

interface VectorProps {
  label: string;
  value: readonly number[];
  /** One component at a time, so that the others stay as they were written. */
  editing: Editing<{ index: number; value: number }>;
  ranges: readonly Range[];
  /** The names of the components. */
  labels?: readonly string[];
  /** Shown if there is room for it. */
  unit?: string;
  /** Usual values, which set the size of a step. */
  defaults?: readonly number[];
}

export function VectorInput({
  label,
  value,
  editing,
  ranges,
  labels = [...'xyzw'],
  unit,
  defaults,
}: VectorProps): JSX.Element {
  return (
    <div class="vector">
      {ranges.map((range, index) => (
        <div class="component" data-name={labels[index]}>
          <span aria-hidden="true">{labels[index]}</span>
          <NumberInput
            label={`${label} ${labels[index]}`}
            value={value[index] ?? 0}
            spec={{ range, default: defaults?.[index], unit: ranges.length === 2 ? unit : undefined }}
            editing={editingPart(editing, (part) => ({ index, value: part }))}
          />
        </div>
      ))}
    </div>
  );
}
