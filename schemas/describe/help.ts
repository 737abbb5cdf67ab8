/** What hovers and the reference page say about a parameter, as Markdown. */
import { builtinReferences } from '../builtins';
import type { Field, ListField } from '../field';
import { assetKinds, nounFor } from '../kinds';
import { limits } from '../limits';
import { describeRange } from '../wording';

export interface Help {
  meaning: string;
  unit?: string;
  default?: string;
  range?: string;
}

const placesShown = 6;

/** `defaults` holds one value, or for a key of a list's items, the value in each place. */
export function helpFor(field: Field, defaults: unknown[] = [field.default]): Help {
  const choices = field.type === 'choice' ? Object.entries(field.choices) : [];
  return {
    meaning: [field.description, ...choices.map(([name, meaning]) => `${code(name)}: ${meaning}`)].join(' '),
    unit: 'unit' in field ? field.unit : undefined,
    default: describeDefault(field, defaults),
    range: describeValues(field),
  };
}

/** The default of one key in each place of a list, or just one value if it is the same everywhere. */
export function itemDefaults(list: ListField, key: string): unknown[] {
  const values = Array.from({ length: list.packed ? 1 : list.length[1] }, (_, index) => {
    return (list.itemDefault(index) as Record<string, unknown>)[key];
  });
  return [...new Set(values)].length === 1 ? values.slice(0, 1) : values;
}

function code(value: unknown): string {
  const written = (part: unknown): string =>
    Array.isArray(part) ? `[${part.map(written).join(', ')}]` : JSON.stringify(part);
  return `\`${written(value)}\``;
}

function describeDefault(field: Field, defaults: unknown[]): string | undefined {
  if (field.type === 'group' || field.type === 'points' || field.default === '') return undefined;
  if (field.type === 'strokes' || field.default === undefined) return 'none';
  if (field.type === 'reference' && field.builtin) return code(field.builtin);
  if (field.type === 'reference') return `the default ${nounFor(field.kind)}`;
  if (field.type === 'list') return `${field.default.length} ${field.default.length === 1 ? 'entry' : 'entries'}`;
  if (field.type === 'curve' && field.default.length === 1) return code(field.default[0]?.[1]);
  if (defaults.length === 1) return code(defaults[0]);
  const shown = defaults.length > placesShown ? [...defaults.slice(0, 2).map(code), '…'] : defaults.map(code);
  return `by place in the list: ${shown.join(', ')}`;
}

function describeValues(field: Field): string | undefined {
  switch (field.type) {
    case 'number':
      if (field.range[0] === field.range[1]) return `${field.range[0]}`;
      return describeRange(field.range) + (field.integer ? ', whole' : '');
    case 'vector': {
      const ranges = field.ranges.map(describeRange);
      return new Set(ranges).size === 1
        ? `each ${ranges[0]}`
        : ranges.map((range, axis) => `${(field.labels ?? 'xyz')[axis]} ${range}`).join(', ');
    }
    case 'boolean':
      return '`true` or `false`';
    case 'choice':
      return Object.keys(field.choices).map(code).join(', ');
    case 'color':
      return 'linear `[r, g, b]`, each 0 to 1, or sRGB `"#rrggbb"`';
    case 'curve':
      return `a number, or up to ${limits.curveKeys} \`[x, y]\` keys, all 0 to 1`;
    case 'list':
      return `${describeRange(field.length)} entries`;
    case 'numbers':
      return `${describeRange(field.length)} numbers, each ${describeRange(field.range)}`;
    case 'strokes':
      return `up to ${limits.strokes} in a file`;
    case 'points':
      return `1 to ${limits.strokePoints} of \`[x, y]\` or \`[x, y, pressure]\``;
    case 'material':
      return `the path of a \`*.wgsl\` of up to ${limits.materialBytes / 2 ** 10} KiB`;
    case 'image':
      return `the path of a \`*.png\` of up to ${limits.imageSide} pixels a side`;
    case 'reference':
      return [`the path of a \`*${assetKinds[field.kind].suffix}\``, ...builtinReferences(field.kind).map(code)].join(
        ', or ',
      );
    case 'text':
    case 'group':
      return undefined;
  }
}
