import type { Path } from '../../../schemas/edit/intent';
import type { Field, GroupField } from '../../../schemas/field';
import { labelOf } from './labels';

export interface Leaf {
  path: Path;
  field: Field;
}

const withoutControl = ['$schema', 'version'];

/** Every value below a group that has a row of its own. */
export function leavesOf(group: GroupField, path: Path = []): Leaf[] {
  return Object.entries(group.fields).flatMap(([key, field]): Leaf[] => {
    if (field.type === 'group') return leavesOf(field, [...path, key]);
    return withoutControl.includes(key) || field.type === 'strokes' ? [] : [{ path: [...path, key], field }];
  });
}

/** Those whose names have every word. If there are none, descriptions count too. */
export function search(leaves: Leaf[], query: string): Leaf[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matching = (textOf: (leaf: Leaf) => string): Leaf[] =>
    leaves.filter((leaf) => words.every((word) => textOf(leaf).toLowerCase().includes(word)));
  const namesOf = ({ path, field }: Leaf): string =>
    [
      labelOf(path),
      path.join('.'),
      ...(field.type === 'list' ? leavesOf(field.item).map((leaf) => labelOf(leaf.path)) : []),
    ].join(' ');
  const named = matching(namesOf);
  return named.length > 0 ? named : matching((leaf) => `${namesOf(leaf)} ${leaf.field.description}`);
}
