/** Draft-07 JSON Schemas, with the extensions that VS Code's JSON editor reads. */
import { builtinReferences } from '../builtins';
import { interpolations } from '../curve';
import { fileSuffixes, hexColorPattern, unitRange } from '../field';
import type { Field, GroupField, Range, ReferenceField } from '../field';
import { assetKinds, nounFor, type AssetKind } from '../kinds';
import { limits } from '../limits';
import { pointRanges } from '../paint/strokes';
import { helpFor, itemDefaults } from './help';

type Schema = Record<string, unknown>;

const curveSnippets = [
  { label: 'Constant', bodyText: '${1:1}' },
  { label: 'Ramp', bodyText: '[[0, ${1:1}], [1, ${2:0}]]' },
  { label: 'Smooth curve', bodyText: '[[0, ${1:1}, "smooth"], [${2:0.6}, ${3:0.9}, "smooth"], [1, ${4:0.3}]]' },
];
const colorSnippets = [
  { label: 'Linear colour', bodyText: '[${1:1}, ${2:1}, ${3:1}]' },
  { label: 'sRGB colour', bodyText: '"#${1:ffffff}"' },
];

export function jsonSchemaOf(kind: AssetKind): Schema {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `Stormwright ${kind.title.toLowerCase()}`,
    allowComments: true,
    allowTrailingCommas: true,
    ...schemaOf(kind.root),
  };
}

function schemaOf(field: Field, defaults: unknown[] = [field.default]): Schema {
  const { meaning, unit, default: fallback, range } = helpFor(field, defaults);
  const facts = Object.entries({ Unit: unit, Default: fallback, Range: range }).filter(([, fact]) => fact);
  const factList = facts.map(([name, fact]) => `- ${name}: ${fact}`).join('\n');
  const isPlainValue = !['group', 'list', 'reference', 'strokes', 'points'].includes(field.type);
  return {
    markdownDescription: `${meaning}\n\n${factList}`.trimEnd(),
    ...(isPlainValue && defaults.length === 1 && { default: defaults[0] }),
    ...constraintsOf(field),
  };
}

function constraintsOf(field: Field): Schema {
  switch (field.type) {
    case 'number':
      return numberIn(field.range, field.integer ? 'integer' : 'number');
    case 'boolean':
      return { type: 'boolean' };
    case 'text':
      return { type: 'string' };
    case 'choice':
      return { enum: Object.keys(field.choices), markdownEnumDescriptions: Object.values(field.choices) };
    case 'vector':
      return tupleOf(field.ranges.map((range) => numberIn(range)));
    case 'color': {
      const linear = tupleOf(field.default.map(() => numberIn(unitRange)));
      return {
        ...linear,
        type: ['array', 'string'],
        pattern: hexColorPattern.source,
        patternErrorMessage: 'Expected a colour, either [r, g, b] or "#rrggbb".',
        defaultSnippets: colorSnippets,
      };
    }
    case 'curve':
      return {
        ...numberIn(unitRange),
        type: ['number', 'array'],
        minItems: 1,
        maxItems: limits.curveKeys,
        items: { ...tupleOf([numberIn(unitRange), numberIn(unitRange), { enum: interpolations }]), minItems: 2 },
        defaultSnippets: curveSnippets,
      };
    case 'numbers':
      return listOf(numberIn(field.range), field.length);
    case 'points':
      return listOf({ ...tupleOf(pointRanges.map((range) => numberIn(range))), minItems: 2 }, [1, limits.strokePoints]);
    case 'strokes':
      return listOf({ ...schemaOf(field.item), required: ['points'] }, [0, limits.strokes]);
    case 'image':
    case 'material': {
      const suffix = fileSuffixes[field.type];
      return { type: 'string', pattern: endingPattern(suffix), patternErrorMessage: `Expected a *${suffix} file.` };
    }
    case 'reference':
      return referenceTo(field);
    case 'list': {
      const items = objectOf(field.item, (key) => itemDefaults(field, key));
      return listOf({ markdownDescription: field.item.description, ...items }, field.length);
    }
    case 'group':
      return objectOf(field);
  }
}

function numberIn([minimum, maximum]: Range, type = 'number'): Schema {
  return { type, minimum, maximum };
}

function listOf(items: Schema, [minItems, maxItems]: Range): Schema {
  return { type: 'array', minItems, maxItems, items };
}

function tupleOf(items: Schema[]): Schema {
  return { type: 'array', items, minItems: items.length, maxItems: items.length };
}

function objectOf({ fields, example, description }: GroupField, defaultsOf?: (key: string) => unknown[]): Schema {
  const properties = Object.entries(fields).map(([key, field]) => [key, schemaOf(field, defaultsOf?.(key))]);
  return {
    type: 'object',
    additionalProperties: false,
    ...(example && { defaultSnippets: [{ label: 'Example', markdownDescription: description, body: example }] }),
    properties: Object.fromEntries(properties),
  };
}

/** Matches the end of a name in any letter case. */
function endingPattern(suffix: string): string {
  return suffix.replaceAll('.', '\\.').replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`) + '$';
}

function referenceTo({ kind }: ReferenceField): Schema {
  const { suffix } = assetKinds[kind];
  return {
    type: 'string',
    pattern: [endingPattern(suffix), ...builtinReferences(kind).map((name) => `^${name}$`)].join('|'),
    patternErrorMessage: `Expected a *${suffix} file or a built-in ${nounFor(kind)}.`,
    examples: builtinReferences(kind),
    defaultSnippets: [{ label: `Path of a ${nounFor(kind)}`, body: `\${1:name}${suffix}` }],
  };
}
