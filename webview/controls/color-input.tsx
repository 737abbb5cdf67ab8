import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { colorOfHex, hexOf } from '../../schemas/color';
import { hexColorPattern, unitRange, type Color, type Vec3 } from '../../schemas/field';
import { clamp } from '../../schemas/math';
import { editingPart, type ControlProps } from './editing';
import { colorFromHsv, hsvFromColor } from './hsv';
import { arrowSteps, dragValue, nudge, shareOf } from './interaction';
import { roundTo } from './number-scale';
import { Track } from './number-slider';
import { TextInput } from './text-input';
import { VectorInput } from './vector-input';

/** Four places tell every 8-bit sRGB level from its neighbours, even next to black. */
const rounded = (color: Color): Color => color.map((part) => roundTo(part, 1e-4)) as Color;

/** A linear colour. The swatch, the picker and the hex field show it in sRGB, as the screen does. */
export function ColorInput(props: ControlProps<Color>): JSX.Element {
  const { label, value, editing } = props;
  const isOpen = useSignal(false);
  const hex = hexOf(value);
  const onCommit = (typed: string): string | undefined => {
    const full = `#${typed.trim().replace(/^#/, '')}`.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
    if (!hexColorPattern.test(full)) return 'Type a colour as #rrggbb.';
    editing.commit(rounded(colorOfHex(full)));
    return undefined;
  };
  return (
    <div class="color">
      <button
        class="swatch"
        aria-label={`${label} picker`}
        aria-expanded={isOpen.value}
        style={{ '--color': hex }}
        onClick={() => (isOpen.value = !isOpen.value)}
      />
      <TextInput label={`${label}, sRGB`} value={hex} onCommit={onCommit} isLocked={editing.isLocked} />
      {isOpen.value && <ColorPicker {...props} />}
    </div>
  );
}

function ColorPicker({ label, value, editing }: ControlProps<Color>): JSX.Element {
  // Grey has no hue and black no saturation, so what was picked is kept for as long as it gives this colour.
  const picked = useRef(hsvFromColor(value));
  const redraws = useSignal(0);
  if (hexOf(colorFromHsv(picked.current)) !== hexOf(value)) picked.current = hsvFromColor(value);
  const [hue, saturation, brightness] = picked.current;
  const editingHsv = editingPart(editing, (hsv: Vec3) => {
    picked.current = hsv;
    redraws.value++;
    return rounded(colorFromHsv(hsv));
  });
  const inSquare = (x: number, y: number): Vec3 => [hue, clamp(x, 0, 1), clamp(y, 0, 1)];
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  return (
    <div class="picker" style={{ '--hue': hue }} data-redraws={redraws.value}>
      <div
        class="square"
        role="slider"
        tabIndex={0}
        aria-label={`${label} saturation and brightness`}
        aria-valuenow={Math.round(100 * brightness)}
        aria-valuetext={`Saturation ${percent(saturation)}, brightness ${percent(brightness)}`}
        style={{ '--x': percent(saturation), '--y': percent(brightness) }}
        onPointerDown={(down) => {
          const box = down.currentTarget.getBoundingClientRect();
          dragValue(down, editingHsv, (event) => inSquare(...shareOf(box, event)));
        }}
        onKeyDown={(event) => {
          const steps = arrowSteps(event);
          if (steps) nudge(event, editingHsv, inSquare(saturation + steps[0] / 100, brightness + steps[1] / 100));
        }}
      />
      <Track
        label={`${label} hue`}
        value={Math.round(hue)}
        spec={{ range: [0, 360], unit: 'degrees' }}
        editing={editingPart(editingHsv, (part): Vec3 => [part, saturation, brightness])}
      />
      <VectorInput
        label={`${label}, linear`}
        value={rounded(value)}
        ranges={[unitRange, unitRange, unitRange]}
        labels={[...'rgb']}
        editing={editingPart(editing, (part) => value.with(part.index, part.value) as Color)}
      />
    </div>
  );
}
