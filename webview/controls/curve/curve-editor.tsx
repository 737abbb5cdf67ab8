import { useSignal, type Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { interpolations, type Curve, type Interpolation } from '../../../schemas/curve';
import { unitRange } from '../../../schemas/field';
import { limits } from '../../../schemas/limits';
import { editingPart, type ControlProps } from '../editing';
import { NumberInput } from '../number-input';
import { Segments } from '../tabs';
import { IconButton } from '../toolkit';
import { addKey, moveKeys, removeKeys, roomNear, withInterpolation } from './curve-edits';
import { CurvePlot } from './curve-plot';
import './curve.css';

export interface CurveEditorProps extends ControlProps<Curve> {
  /** What x = 0 and x = 1 stand for. */
  ends?: [string, string];
  /** Drawn faintly behind it, for comparison. */
  guides?: Curve[];
  /** Values of x to mark with a line. */
  marks?: { x: number; text: string }[];
  /** With y = 0 at the top, for a depth. */
  isFlipped?: boolean;
  /** Fills the square behind the curve. */
  underlay?: ComponentChildren;
  /** More buttons, after its own. */
  tools?: ComponentChildren;
  /** Told the x under the pointer, or that of the key being moved. */
  cursor?: Signal<number | undefined>;
}

export interface CurveActions {
  selected: number[];
  select(indices: number[]): void;
  add(x?: number, y?: number): void;
  remove(): void;
  interpolate(interpolation: Interpolation): void;
}

const interpolationIcons: Record<Interpolation, string> = {
  linear: 'M2 12L14 4',
  smooth: 'M2 12C9 12 7 4 14 4',
  step: 'M2 12H8V4H14',
};

/** Give it a `key` that names the curve, so that another curve starts with a selection of its own. */
export function CurveEditor(props: CurveEditorProps): JSX.Element {
  const { label, value: curve, editing } = props;
  const selection = useSignal([0]);
  const selected = selection.value.filter((index) => index < curve.length);
  const actions: CurveActions = {
    selected,
    select: (indices) => (selection.value = indices),
    add(x = roomNear(curve, selected.at(-1)), y) {
      if (editing.isLocked || curve.length >= limits.curveKeys) return;
      const added = addKey(curve, x, y);
      editing.commit(added.curve);
      selection.value = [added.index];
    },
    remove() {
      if (editing.isLocked || selected.length === 0) return;
      editing.commit(removeKeys(curve, selected));
      selection.value = [Math.max(Math.min(...selected) - 1, 0)];
    },
    interpolate: (interpolation) => editing.commit(withInterpolation(curve, selected, interpolation)),
  };

  const key = curve[selected[0] ?? -1];
  const isIdle = !key || editing.isLocked;
  const isShared = selected.every((index) => curve[index]?.[2] === key?.[2]);
  const coordinate = (axis: 0 | 1): JSX.Element => (
    <div class="component" data-name={'xy'[axis]}>
      <span aria-hidden="true">{'xy'[axis]}</span>
      <NumberInput
        label={`${label} key ${'xy'[axis]}`}
        value={key?.[axis] ?? 0}
        spec={{ range: axis === 0 ? roomOf(curve, selected[0] ?? 0) : unitRange, step: 0.01 }}
        editing={{
          ...editingPart(editing, (part: number): Curve => {
            if (axis === 0) return moveKeys(curve, selected, part - (key?.[0] ?? 0), 0);
            return curve.map((other, index) => (selected.includes(index) ? [other[0], part, other[2]] : other));
          }),
          isLocked: isIdle,
        }}
      />
    </div>
  );
  return (
    <div class="curve-editor" role="group" aria-label={`${label} curve`}>
      <CurvePlot {...props} actions={actions} />
      <div class="curve-tools">
        <div class="vector">
          {coordinate(0)}
          {coordinate(1)}
        </div>
        <Segments
          label="Interpolation after the key"
          options={interpolations.map((name) => ({
            value: name,
            text: name.replace(/^./, (first) => first.toUpperCase()),
            content: (
              <svg viewBox="0 0 16 16" aria-hidden="true">
                <path d={interpolationIcons[name]} />
              </svg>
            ),
          }))}
          value={isShared ? key?.[2] : undefined}
          disabled={isIdle}
          onChange={actions.interpolate}
        />
        <IconButton
          icon="add"
          label="Add key"
          disabled={editing.isLocked || curve.length >= limits.curveKeys}
          onClick={() => actions.add()}
        />
        <IconButton icon="trash" label="Delete key" disabled={isIdle || curve.length === 1} onClick={actions.remove} />
        {props.tools}
      </div>
    </div>
  );
}

function roomOf(curve: Curve, index: number): [number, number] {
  return [curve[index - 1]?.[0] ?? 0, curve[index + 1]?.[0] ?? 1];
}
