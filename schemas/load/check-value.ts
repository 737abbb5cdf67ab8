/** Checks of single values. Each returns the value as it acts, or reports an error and returns undefined. */
import { colorOfHex } from '../color';
import { constantCurve, interpolations, type Curve, type CurveKey } from '../curve';
import { hexColorPattern, unitRange, type NumberField, type NumbersField, type Range } from '../field';
import { limits } from '../limits';
import { pointRanges } from '../paint/strokes';
import type { Remedy } from '../problem';
import { alternatives, describeRange, didYouMean, quote } from '../wording';
import { sortingMoves, writing, writingNearest } from './fixes';
import type { JsonNode } from './parse';
import type { Report } from './source';
import { decimalCommaAdvice } from './syntax';

/** The value being checked. `path` is dotted, and empty for a whole asset. */
export interface Subject {
  node: JsonNode;
  path: string;
  report: Report;
}

export function partOf({ path, report }: Subject, key: string | number, node: JsonNode): Subject {
  return { node, report, path: path ? `${path}.${key}` : `${key}` };
}

export function literalOf(node: JsonNode): unknown {
  return node.type === 'literal' ? node.value : undefined;
}

export function wrongType({ node, path, report }: Subject, expected: string, advice = '', remedy?: Remedy): undefined {
  if (path && literalOf(node) === null) advice ||= ' For the default, leave the key out.';
  const name = path ? `"${path}"` : 'An asset';
  report('wrong-type', node, `${name} must be ${expected}, not ${describe(node)}.${advice}`, remedy);
  return undefined;
}

function describe(node: JsonNode): string {
  if (node.type === 'object') return 'an object';
  if (node.type === 'list') return `a list of ${node.count}`;
  return typeof node.value === 'string' ? `the text ${quote(node.value)}` : String(node.value);
}

function notANumber(subject: Subject, expected: string): undefined {
  const value = literalOf(subject.node);
  if (typeof value !== 'string' || !/^[-+]?\.?\d[\d.,e+-]*$/i.test(value.trim())) return wrongType(subject, expected);
  // "1,500" could be either of two numbers, so it gets no fix.
  const fixes = Number.isFinite(Number(value)) ? [writing(Number(value))] : [];
  return wrongType(subject, expected, ` Remove the quotes.${value.includes(',') ? ` ${decimalCommaAdvice}` : ''}`, {
    fixes,
  });
}

/** In a list, a decimal comma is valid JSON, and shows only as a number too many. */
function extraNumberAdvice(node: JsonNode): string {
  const written = node.source.text.slice(node.offset, node.offset + node.length);
  return node.type === 'list' && /\d,\d/.test(written) ? ` ${decimalCommaAdvice}` : '';
}

export function checkNumber(
  subject: Subject,
  { range, integer, adviceBelowRange, limited, strict }: Omit<NumberField, 'type' | 'default' | 'description'>,
): number | undefined {
  const { node, path, report } = subject;
  const value = literalOf(node);
  if (typeof value !== 'number') return notANumber(subject, 'a number');
  if (!Number.isFinite(value)) {
    report('not-finite', node, `"${path}" must be a finite number. Its range is ${describeRange(range)}.`);
    return undefined;
  }
  if (limited && value > range[1]) {
    report('limit', node, `"${path}" is ${value}. The limit is ${range[1]}. Lower it.`);
    return undefined;
  }
  if (strict && (value < range[0] || value > range[1])) {
    report('out-of-range', node, `"${path}" is ${value}. It must be from ${describeRange(range)}.`);
    return undefined;
  }
  // Adding 0 turns -0 into 0, which is what it would become on its way through JSON.
  const acting = Math.min(Math.max(integer ? Math.round(value) : value, range[0]), range[1]) + 0;
  if (acting !== value) {
    const allowed = `${integer ? 'a whole number' : 'a number'} from ${describeRange(range)}`;
    const advice = value < range[0] && adviceBelowRange ? ` ${adviceBelowRange}` : '';
    report('clamped', node, `"${path}" is ${value} and acts as ${acting}: it takes ${allowed}.${advice}`, {
      actsAs: acting,
      fixes: [writing(acting)],
    });
  }
  return acting;
}

export function checkBoolean(subject: Subject): boolean | undefined {
  const value = literalOf(subject.node);
  if (typeof value === 'boolean') return value;
  if (value !== 'true' && value !== 'false') return wrongType(subject, 'true or false');
  return wrongType(subject, 'true or false', ' Remove the quotes.', { fixes: [writing(value === 'true')] });
}

export function checkText(subject: Subject): string | undefined {
  const value = literalOf(subject.node);
  return typeof value === 'string' ? value : wrongType(subject, 'text in double quotes');
}

export function checkChoice<Name extends string>(subject: Subject, names: readonly Name[]): Name | undefined {
  const value = literalOf(subject.node);
  if (typeof value !== 'string') return wrongType(subject, alternatives(names));
  const name = names.find((candidate) => candidate === value);
  return name ?? wrongType(subject, alternatives(names), didYouMean(value, names), writingNearest(value, names));
}

export function checkVector(
  subject: Subject,
  ranges: Range[],
  expected = `a list of ${ranges.length} numbers`,
): number[] | undefined {
  const { node } = subject;
  if (node.type !== 'list' || node.count !== ranges.length) {
    return wrongType(
      subject,
      expected,
      node.type === 'list' && node.count > ranges.length ? extraNumberAdvice(node) : '',
    );
  }
  return allOrNone(
    ranges.map((range, index) => checkNumber(partOf(subject, index, node.items[index] ?? node), { range })),
  );
}

/** The entries of a list whose length is within the range. */
export function checkEntries(subject: Subject, [fewest, most]: Range): Subject[] | undefined {
  const { node, path, report } = subject;
  if (node.type !== 'list') return wrongType(subject, 'a list');
  if (node.count < fewest) return wrongType(subject, `a list of ${fewest} to ${most}`);
  if (node.count > most) {
    report('limit', node, `"${path}" has ${node.count} entries. The limit is ${most}. Remove some.`);
    return undefined;
  }
  return node.items.map((item, index) => partOf(subject, index, item));
}

export function checkNumbers(subject: Subject, { range, length }: NumbersField): number[] | undefined {
  const entries = checkEntries(subject, length);
  return entries && allOrNone(entries.map((entry) => checkNumber(entry, { range })));
}

export function checkPoints(subject: Subject): number[][] | undefined {
  const entries = checkEntries(subject, [0, limits.strokePoints]);
  const checkPoint = (point: Subject): number[] | undefined => {
    const ranges = point.node.type === 'list' && point.node.count === 3 ? pointRanges : pointRanges.slice(0, 2);
    return checkVector(point, ranges, 'a point such as [0.5, 0.25], or [0.5, 0.25, 0.8] with a pressure');
  };
  return entries && allOrNone(entries.map(checkPoint));
}

export function checkColor(subject: Subject): number[] | undefined {
  const value = literalOf(subject.node);
  if (typeof value === 'string' && hexColorPattern.test(value)) return colorOfHex(value);
  return checkVector(subject, [unitRange, unitRange, unitRange], 'a colour, either [r, g, b] or "#rrggbb"');
}

export function checkCurve(subject: Subject): Curve | undefined {
  const { node, path, report } = subject;
  if (typeof literalOf(node) === 'number') {
    const y = checkNumber(subject, { range: unitRange });
    return y === undefined ? undefined : constantCurve(y);
  }
  if (node.type !== 'list' || node.count === 0) {
    return notANumber(subject, 'a number or a list of [x, y] keys');
  }
  if (node.count > limits.curveKeys) {
    report(
      'limit',
      node,
      `"${path}" has ${node.count} keys. The limit for a curve is ${limits.curveKeys}. Remove some.`,
    );
    return undefined;
  }
  const keys = allOrNone(node.items.map((item, index) => checkCurveKey(partOf(subject, index, item))));
  const misplaced = keys?.findIndex(([x], index) => x < (keys[index - 1]?.[0] ?? x)) ?? -1;
  const site = node.items[misplaced];
  if (keys && site) {
    const intent = sortingMoves(
      path,
      keys.map(([x]) => x),
    );
    const message = `The keys of "${path}" are not in order of x. They act as if sorted. Check this x, or sort them.`;
    report('curve-order', site, message, { fixes: [{ title: 'Sort the keys', intent }] });
  }
  return keys?.sort((a, b) => a[0] - b[0]);
}

function checkCurveKey(subject: Subject): CurveKey | undefined {
  const { node } = subject;
  const [xNode, yNode, shapeNode, extra] = node.type === 'list' ? node.items : [];
  if (!xNode || !yNode || extra || (shapeNode && typeof literalOf(shapeNode) === 'number')) {
    return wrongType(subject, 'a key such as [0.5, 1] or [0.5, 1, "smooth"]', extraNumberAdvice(node));
  }
  const x = checkNumber(partOf(subject, 0, xNode), { range: unitRange });
  const y = checkNumber(partOf(subject, 1, yNode), { range: unitRange });
  const interpolation = shapeNode ? checkChoice(partOf(subject, 2, shapeNode), interpolations) : 'linear';
  return x === undefined || y === undefined || !interpolation ? undefined : [x, y, interpolation];
}

function allOrNone<Value>(values: (Value | undefined)[]): Value[] | undefined {
  return values.every((value) => value !== undefined) ? values : undefined;
}
