/** Sets one value from outside the file, as the CLI's `--set` does. */
import { fieldOf, type Field, type GroupField, type ListField } from '../field';
import { assetKinds } from '../kinds';
import { rowOf, withRows, type Table } from '../table';
import { quote } from '../wording';
import { fill, flatten, merge, withChild, type Authored } from './authored';
import { check, unknownKeyMessage } from './check';
import { nodeOf } from './parse';
import { startOf, type Report } from './source';

export interface Override {
  /** Dotted, with numbers for places in lists. It may lead through a reference, into the asset behind it. */
  path: string;
  value: unknown;
}

/** A key on the way to the one being set. */
interface Place {
  field: Field;
  /** What the asset itself has here. */
  own: Authored | undefined;
  /** The same with what it inherits. */
  acting: Authored | undefined;
  fallback: unknown;
}

/** A copy of the asset with the value set. An object merges into the group that is there. */
export function applyOverride(
  root: GroupField,
  asset: Authored,
  override: Override,
  file: string,
  report: Report,
): Authored {
  const site = startOf({ file, text: '', override: override.path });
  const keys = override.path.split('.');
  const pathTo = (depth: number): string => keys.slice(0, depth).join('.');

  function inAsset(field: GroupField, own: Authored, depth: number, fallback = field.default): Authored | undefined {
    return set({ field, own, acting: flatten(field, own), fallback }, depth);
  }

  function set(place: Place, depth: number): Authored | undefined {
    const { field, own, acting, fallback } = place;
    const checked = (value: unknown): Authored | undefined =>
      check(field, { node: nodeOf(value, site), path: pathTo(depth), report });
    if (depth === keys.length) {
      const authored = checked(override.value);
      return authored && merge(field, own, authored);
    }
    if (field.type === 'group') return inGroup(field, place, depth);
    if (field.type === 'list' && field.packed) return inTable(field, (acting?.value ?? field.packed) as Table, depth);
    if (field.type === 'list')
      return inList(field, acting ?? (fallback === field.default ? undefined : checked(fallback)), depth);
    if (field.type === 'reference') {
      const { root } = assetKinds[field.kind];
      const unwritten = field.builtin ? withChild({}, 'extends', { site, value: field.builtin }) : {};
      const target = own?.target ? inAsset(root, own.target, depth) : inAsset(root, unwritten, depth, field.default);
      return target && { ...own, target };
    }
    if (field.type === 'strokes') {
      report('unknown-key', site, `Single strokes cannot be set. Set "${pathTo(depth)}" to a whole list.`);
      return undefined;
    }
    const value = inValue(acting?.value ?? fallback, depth);
    return value && checked(value);
  }

  function inGroup(parent: GroupField, { own, acting, fallback }: Place, depth: number): Authored | undefined {
    const key = keys[depth] ?? '';
    const field = fieldOf(parent, key);
    if (!field) {
      report('unknown-key', site, unknownKeyMessage(parent, pathTo(depth), key));
      return undefined;
    }
    const child = set(
      {
        field,
        own: own?.children?.get(key),
        acting: acting?.children?.get(key),
        fallback: (fallback as Record<string, unknown> | undefined)?.[key] ?? field.default,
      },
      depth + 1,
    );
    return child && withChild(own, key, child);
  }

  /** A list is never merged, so an inherited or default one is taken over whole. */
  function inList(field: ListField, acting: Authored | undefined, depth: number): Authored | undefined {
    const list = acting ?? { site, children: new Map(field.default.map((_, index) => [`${index}`, {}])) };
    const index = indexAt(depth, list.children?.size ?? 0);
    if (index === undefined) return undefined;
    const own = list.children?.get(`${index}`);
    const item = set({ field: field.item, own, acting: own, fallback: field.itemDefault(index) }, depth + 1);
    return item && withChild(list, `${index}`, item);
  }

  function inTable({ item }: ListField, table: Table, depth: number): Authored | undefined {
    const index = indexAt(depth, table.length);
    if (index === undefined) return undefined;
    const fallback = rowOf(table, index);
    const changed = set({ field: item, own: undefined, acting: undefined, fallback }, depth + 1);
    return changed && { site, value: withRows(table, index, index + 1, [fill(item, changed, () => {}, fallback)]) };
  }

  /** A copy of a vector, colour or curve with one part replaced. */
  function inValue(value: unknown, depth: number): unknown[] | undefined {
    const parts: unknown[] = Array.isArray(value) ? value : [];
    const index = indexAt(depth, parts.length);
    if (index === undefined) return undefined;
    if (depth + 1 === keys.length) return parts.with(index, override.value);
    const part = inValue(parts[index], depth + 1);
    return part && parts.with(index, part);
  }

  function indexAt(depth: number, length: number): number | undefined {
    const key = keys[depth] ?? '';
    if (/^\d+$/.test(key) && Number(key) < length) return Number(key);
    const entries = length > 0 ? `Its entries are numbered 0 to ${length - 1}.` : 'It has no entries.';
    report('unknown-key', site, `There is no ${quote(key)} in "${pathTo(depth)}". ${entries}`);
    return undefined;
  }

  return inAsset(root, asset, 0) ?? asset;
}
