/** Checks parsed JSON against a definition. */
import type { Intent, Json } from '../edit/intent';
import { fieldOf, type Field, type GroupField, type ListField, type StrokesField } from '../field';
import { limits } from '../limits';
import { StrokePacker, type Point, type Strokes } from '../paint/strokes';
import type { Remedy } from '../problem';
import { withRows, type Table } from '../table';
import { didYouMean, isSlipFor, nearestName, quote } from '../wording';
import { fill, type Authored } from './authored';
import {
  checkBoolean,
  checkChoice,
  checkColor,
  checkCurve,
  checkEntries,
  checkNumber,
  checkNumbers,
  checkPoints,
  checkText,
  checkVector,
  literalOf,
  partOf,
  wrongType,
  type Subject,
} from './check-value';
import { pathOf, removing, writing } from './fixes';
import type { JsonNode } from './parse';
import type { Site } from './source';

/** Keys in error are left out of the result, so that the references beside them can still be followed. */
export function check(field: Field, subject: Subject): Authored | undefined {
  if (field.type === 'group') return checkGroup(field, subject);
  if (field.type === 'list' && !field.packed) return checkList(field, subject);
  const value = checkValue(field, subject);
  return value === undefined ? undefined : { site: siteOf(subject), value };
}

export function unknownKeyMessage(parent: GroupField, parentPath: string, key: string): string {
  const unknown = `Unknown key ${quote(key)}${parentPath && ` in "${parentPath}"`}.`;
  const nested = pathTo(parent, key);
  if (nested) return `${unknown} Did you mean "${key}" inside "${nested.slice(0, -1).join('.')}"?`;
  return unknown + didYouMean(key, Object.keys(parent.fields));
}

/** What the message suggests, unless that would make a duplicate, and removal. */
function keyFixes(parent: GroupField, object: JsonNode, parentPath: string, key: string): Remedy {
  const removal = removing(parentPath, key);
  const nested = pathTo(parent, key);
  if (!nested) {
    const nearest = nearestName(key, Object.keys(parent.fields));
    if (nearest === undefined || memberOf(object, nearest)) return { fixes: [removal] };
    return { fixes: isSlipFor(key, nearest) ? [writing(nearest), removal] : [removal, writing(nearest)] };
  }
  const isTaken = nested.reduce<JsonNode | undefined>(memberOf, object);
  const value = literalOf(memberOf(object, key) ?? object) as Json | undefined;
  if (isTaken || value === undefined) return { fixes: [removal] };
  const here = pathOf(parentPath);
  const intent: Intent = [
    { op: 'set', path: [...here, ...nested], value },
    { op: 'remove', path: [...here, key] },
  ];
  return { fixes: [{ title: `Move into "${nested.slice(0, -1).join('.')}"`, intent }, removal] };
}

function memberOf(node: JsonNode | undefined, key: string): JsonNode | undefined {
  return node?.type === 'object' ? node.members.get(key)?.value : undefined;
}

/** Where a key lies among the groups below this one. */
function pathTo(parent: GroupField, key: string): string[] | undefined {
  if (fieldOf(parent, key)) return [key];
  for (const [name, child] of Object.entries(parent.fields)) {
    const rest = child.type === 'group' && pathTo(child, key);
    if (rest) return [name, ...rest];
  }
  return undefined;
}

function checkValue(field: Exclude<Field, GroupField>, subject: Subject): unknown {
  switch (field.type) {
    case 'number':
      return checkNumber(subject, field);
    case 'boolean':
      return checkBoolean(subject);
    case 'text':
    case 'reference':
    case 'image':
    case 'material':
      return checkText(subject);
    case 'choice':
      return checkChoice(subject, Object.keys(field.choices));
    case 'vector':
      return checkVector(subject, field.ranges);
    case 'color':
      return checkColor(subject);
    case 'curve':
      return checkCurve(subject);
    case 'numbers':
      return checkNumbers(subject, field);
    case 'points':
      return checkPoints(subject);
    case 'strokes':
      return takePacked(subject) ?? checkStrokes(field, subject);
    case 'list':
      return takePacked(subject) ?? checkTable(field, subject);
  }
}

function checkGroup(field: GroupField, subject: Subject): Authored | undefined {
  const { node, path, report } = subject;
  if (node.type !== 'object') return wrongType(subject, 'an object');
  const children = new Map<string, Authored>();
  for (const [name, { key, value }] of node.members) {
    const childField = fieldOf(field, name);
    if (!childField)
      report('unknown-key', key, unknownKeyMessage(field, path, name), keyFixes(field, node, path, name));
    const child = childField && check(childField, partOf(subject, name, value));
    if (child) children.set(name, child);
  }
  return { site: siteOf(subject), children };
}

function checkList({ item, length }: ListField, subject: Subject): Authored | undefined {
  const items = checkEntries(subject, length)?.map((entry) => check(item, entry) ?? {});
  return items && { site: siteOf(subject), children: new Map(items.map((entry, index) => [`${index}`, entry])) };
}

/** What a list was packed into as it was parsed, if it was. */
function takePacked({ node, report }: Subject): Strokes | Table | undefined {
  const packed = node.type === 'list' ? node.packed : undefined;
  packed?.findings.forEach((finding) => report(...finding));
  return packed?.value;
}

function checkTable(field: ListField, subject: Subject): Table | undefined {
  const rows = checkEntries(subject, field.length)?.map((entry) => checkedRow(field, entry));
  return rows && field.packed && withRows(field.packed, 0, 0, rows);
}

/** An item of a packed list. A key in error takes its default, so that every item keeps its place. */
export function checkedRow({ item }: ListField, subject: Subject): unknown {
  return fill(item, checkGroup(item, subject), () => undefined);
}

function checkStrokes(field: StrokesField, subject: Subject): Strokes | undefined {
  const entries = checkEntries(subject, [0, limits.strokes]);
  if (!entries) return undefined;
  const packer = new StrokePacker();
  for (const entry of entries) packStroke(field, entry, packer);
  return packer.strokes();
}

/** Checks one stroke, and adds it to the others unless it is in error. */
export function packStroke(field: StrokesField, subject: Subject, packer: StrokePacker): void {
  const { node, path, report } = subject;
  const authored = checkGroup(field.item, subject);
  const written = node.type === 'object' ? node.members.get('points')?.value : undefined;
  if (authored && (!written || (written.type === 'list' && written.count === 0))) {
    report('empty-stroke', written ?? node, `"${path}" has no points. Give it "points": [[x, y]], or remove it.`);
  }
  const stroke = fill(field.item, authored, () => undefined) as { points: Point[] };
  if (stroke.points.length > 0) packer.add(field.brushOf(stroke), stroke.points);
}

/** A copy, so that the parsed tree can be freed. */
function siteOf({ node: { source, offset, length } }: Subject): Site {
  return { source, offset, length };
}
