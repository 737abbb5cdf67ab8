/** Random assets, built from the definitions so that a new parameter is covered as soon as it is defined. */
import * as fc from 'fast-check';
import { builtinReferences } from '../../schemas/builtins';
import { interpolations } from '../../schemas/curve';
import { unitRange, type Field, type Range } from '../../schemas/field';

/** Values of the right form for a field. `numberIn` decides how well they keep to its range. */
export function valuesOf(
  field: Field,
  numberIn: (range: Range, integer?: boolean) => fc.Arbitrary<unknown>,
): fc.Arbitrary<unknown> {
  const unit = numberIn(unitRange);
  switch (field.type) {
    case 'number':
      return numberIn(field.range, field.integer);
    case 'boolean':
      return fc.boolean();
    case 'text':
      return /^\d{4}-/.test(field.default) ? fc.constant(field.default) : fc.uuid();
    case 'choice':
      return fc.constantFrom(...Object.keys(field.choices));
    case 'vector':
      return fc.tuple(...field.ranges.map((range) => numberIn(range)));
    case 'color':
      return fc.oneof(fc.tuple(unit, unit, unit), fc.constantFrom('#000000', '#80fFa0'));
    case 'curve': {
      const key = fc.oneof(fc.tuple(unit, unit), fc.tuple(unit, unit, fc.constantFrom(...interpolations)));
      return fc.oneof(unit, fc.array(key, { minLength: 1, maxLength: 4 }));
    }
    case 'numbers':
      return fc.array(numberIn(field.range), { minLength: field.length[0], maxLength: field.length[1] });
    case 'points':
      return fc.array(fc.oneof(fc.tuple(unit, unit), fc.tuple(unit, unit, unit)), { minLength: 1, maxLength: 4 });
    case 'strokes':
      return fc.array(valuesOf(field.item, numberIn), { maxLength: 3 });
    case 'material':
      return fc.constant('clouds.wgsl');
    case 'image':
      return fc.constant('wind.png');
    case 'reference':
      return fc.constant(builtinReferences(field.kind)[0]);
    case 'list':
      return fc.array(valuesOf(field.item, numberIn), {
        minLength: field.length[0],
        maxLength: Math.min(field.length[1], 6),
      });
    case 'group': {
      const members = Object.entries(field.fields).map(([key, child]) => [key, valuesOf(child, numberIn)]);
      return fc.record(Object.fromEntries(members), { requiredKeys: 'points' in field.fields ? ['points'] : [] });
    }
  }
}

export function withinRange([min, max]: Range, integer = false): fc.Arbitrary<number> {
  const within = fc.double({ min, max, noNaN: true });
  return integer
    ? within.map(Math.round)
    : fc.oneof(
        within,
        fc
          .nat(100)
          .map((step) => min + ((max - min) * step) / 100)
          .filter((value) => value <= max),
      );
}

export function anyFinite(range: Range): fc.Arbitrary<number> {
  return fc.oneof(withinRange(range), fc.double({ noNaN: true, noDefaultInfinity: true }));
}

/** The value with one part, picked by `route`, replaced. */
export function withPartReplaced(value: unknown, [turn, ...route]: number[], part: unknown): unknown {
  const entries = typeof value === 'object' && value ? Object.entries(value) : [];
  const entry = turn === undefined ? undefined : entries[turn % entries.length];
  if (!entry) return part;
  return Object.assign(structuredClone(value as object), { [entry[0]]: withPartReplaced(entry[1], route, part) });
}
