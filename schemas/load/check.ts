/** Checks parsed JSON against a definition. */
import { fieldOf, type Field, type GroupField, type ListField } from '../field';
import { didYouMean, quote } from '../wording';
import type { Authored } from './authored';
import {
  checkBoolean,
  checkChoice,
  checkColor,
  checkCurve,
  checkNumber,
  checkText,
  checkVector,
  partOf,
  wrongType,
  type Subject,
} from './check-value';
import type { Site } from './source';

/** Keys in error are left out of the result, so that the references beside them can still be followed. */
export function check(field: Field, subject: Subject): Authored | undefined {
  if (field.type === 'group') return checkGroup(field, subject);
  if (field.type === 'list') return checkList(field, subject);
  const value = checkValue(field, subject);
  return value === undefined ? undefined : { site: siteOf(subject), value };
}

export function unknownKeyMessage(parent: GroupField, parentPath: string, key: string): string {
  const unknown = `Unknown key ${quote(key)}${parentPath && ` in "${parentPath}"`}.`;
  const nested = pathTo(parent, key);
  if (nested) return `${unknown} Did you mean "${key}" inside "${nested.slice(0, -1).join('.')}"?`;
  return unknown + didYouMean(key, Object.keys(parent.fields));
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

function checkValue(field: Exclude<Field, GroupField | ListField>, subject: Subject): unknown {
  switch (field.type) {
    case 'number':
      return checkNumber(subject, field);
    case 'boolean':
      return checkBoolean(subject);
    case 'text':
    case 'reference':
      return checkText(subject);
    case 'choice':
      return checkChoice(subject, Object.keys(field.choices));
    case 'vector':
      return checkVector(subject, field.ranges);
    case 'color':
      return checkColor(subject);
    case 'curve':
      return checkCurve(subject);
  }
}

function checkGroup(field: GroupField, subject: Subject): Authored | undefined {
  const { node, path, report } = subject;
  if (node.type !== 'object') return wrongType(subject, 'an object');
  const children = new Map<string, Authored>();
  for (const [name, { key, value }] of node.members) {
    const childField = fieldOf(field, name);
    if (!childField) report('unknown-key', key, unknownKeyMessage(field, path, name));
    const child = childField && check(childField, partOf(subject, name, value));
    if (child) children.set(name, child);
  }
  return { site: siteOf(subject), children };
}

function checkList({ item, length: [fewest, most] }: ListField, subject: Subject): Authored | undefined {
  const { node, path, report } = subject;
  if (node.type !== 'list') return wrongType(subject, 'a list');
  if (node.count < fewest) return wrongType(subject, `a list of ${fewest} to ${most}`);
  if (node.count > most) {
    report('limit', node, `"${path}" has ${node.count} entries. The limit is ${most}.`);
    return undefined;
  }
  const items = node.items.map((entry, index) => check(item, partOf(subject, index, entry)) ?? {});
  return { site: siteOf(subject), children: new Map(items.map((entry, index) => [`${index}`, entry])) };
}

/** A copy, so that the parsed tree can be freed. */
function siteOf({ node: { source, offset, length } }: Subject): Site {
  return { source, offset, length };
}
