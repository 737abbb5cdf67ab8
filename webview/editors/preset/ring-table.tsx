import type { JSX } from 'preact';
import { ringRates } from '../../../engine/runtime/rings';
import { valueAt } from '../../../schemas/edit/intent';
import { fieldAt, type ListField, type NumberField } from '../../../schemas/field';
import type { Preset } from '../../../schemas/preset';
import type { Ring } from '../../../schemas/preset/motion';
import { NumberInput } from '../../controls/number-input';
import { Button, IconButton } from '../../controls/toolkit';
import { FieldProblems, OriginMark, showingHelp } from '../form/field-row';
import { useActing, useSame } from '../form/field-state';
import type { EditorDocument } from '../shell/editor-document';
import { addRing, describeTurn, endRange, removeRing, ringsPath } from './ring-edits';
import { ringColors } from './section-drawing';

export function RingTable({ file }: { file: EditorDocument<Preset> }): JSX.Element {
  const rings = useActing<Ring[]>({ file, path: ringsPath });
  const rates = useSame('', () => ringRates(file.value.value));
  const [fewest, most] = (fieldAt(file.root, ringsPath) as ListField).length;
  const isLocked = file.isLocked.value;

  const cell = (index: number, key: keyof Ring): JSX.Element => {
    const isEdge = key === 'end' && index === rings.length - 1;
    const path = isEdge ? ['motion', 'radiusScale'] : [...ringsPath, index, key];
    const field = fieldAt(file.root, path) as NumberField;
    const range = key === 'end' && !isEdge ? endRange(rings, index) : field.range;
    return (
      <td {...showingHelp(path)}>
        <NumberInput
          label={`Ring ${index + 1} ${key}${isEdge ? ', the radius scale' : ''}`}
          value={valueAt(rings, [index, key]) as number}
          spec={{ ...field, range, step: steps[key], unit: key === 'end' ? undefined : field.unit }}
          editing={file.editingAt(path)}
        />
      </td>
    );
  };
  return (
    <div class="rings">
      <table aria-label="Rings, from the centre outward">
        <thead>
          <tr>
            {['Ring', 'End', 'Speed', 'Skew', 'One turn'].map((heading) => (
              <th scope="col">{heading}</th>
            ))}
            <td>
              <OriginMark file={file} path={ringsPath} label="Rings" />
            </td>
          </tr>
        </thead>
        <tbody>
          {rings.map((_, index) => (
            <tr>
              <th scope="row">
                <span class="hue" style={{ background: ringColors[index] }} />
                {index + 1}
              </th>
              {cell(index, 'end')}
              {cell(index, 'speed')}
              {cell(index, 'skew')}
              <td class="turn" title="With the strength and time scale of the motion">
                {describeTurn(rates[index] ?? 0)}
              </td>
              <td>
                <IconButton
                  icon="close"
                  label={`Remove ring ${index + 1}`}
                  disabled={isLocked || rings.length <= fewest}
                  onClick={() => file.commit(removeRing(rings, index))}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <FieldProblems file={file} path={ringsPath} />
      <div class="ring-tools">
        <Button isSecondary disabled={isLocked || rings.length >= most} onClick={() => file.commit(addRing(rings))}>
          Add Ring
        </Button>
        <span class="aside">
          {rings.length}/{most} · ends are shares of the anvil radius
        </span>
      </div>
    </div>
  );
}

const steps: Record<keyof Ring, number> = { end: 0.01, speed: 0.05, skew: 1 };
