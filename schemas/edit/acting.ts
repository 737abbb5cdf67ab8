/** What an editor shows after an intent, worked out at once, while the host is still editing the text. */
import { isPaintKind, type EditorContent, type VisualKind } from '../editor-protocol';
import { fieldAt, isPathField, type Field } from '../field';
import { assetKinds, type AssetKind } from '../kinds';
import { fill, flatten, type Authored } from '../load/authored';
import { check } from '../load/check';
import { nodeOf } from '../load/parse';
import { startOf } from '../load/source';
import { withIntent } from '../paint/draft';
import type { Table } from '../table';
import { writtenAt, type Lineage } from './inheritance';
import { applyIntent, isList, valueAt, withValue, type Intent, type Path } from './intent';
import { packedListsIn, tableAfter } from './tables';

const nowhere = startOf({ file: '', text: '' });
const ignore = (): void => {};

/** Throws if the intent does not fit. A reference to a file that was not in use is followed only by the host. */
export function contentAfter(kind: VisualKind, content: EditorContent, intent: Intent): EditorContent {
  const after = { ...content, written: applyIntent(content.written, intent) };
  if (isPaintKind(kind)) return { ...after, value: withIntent(kind, content.value, intent) };
  return { ...after, value: loaded(assetKinds[kind], after, content) };
}

/** The loader's own steps run on the whole lineage, so that clamps and rules act just as they will. */
function loaded(kind: AssetKind, { written, ancestors }: Lineage, before: EditorContent): unknown {
  const { root, body } = kind;
  const packed = packedListsIn(body).filter(([path]) => valueAt(written, path) !== undefined);
  const unpacked = applyIntent(
    written,
    packed.map(([path]) => ({ op: 'remove', path })),
  );
  const authored = [unpacked, ...ancestors.map((ancestor) => ancestor.written)].reduceRight(
    (target: Authored | undefined, json) => {
      const own = check(root, { node: nodeOf(json, nowhere), path: '', report: ignore });
      return { ...own, children: new Map(own?.children).set('extends', { target }) };
    },
    undefined,
  );
  // Built-ins of two kinds can share a name, and references of one kind can have different defaults.
  const nameOf = (lineage: Lineage, path: Path): string => {
    const field = fieldAt(root, path);
    return JSON.stringify([field?.type === 'reference' && [field.kind, field.builtin], writtenAt(root, lineage, path)]);
  };
  const known = new Map(
    referencesIn(body, before.value).map((path) => [nameOf(before, path), valueAt(before.value, path)]),
  );
  let value = fill(body, flatten(root, authored ?? {}), ignore);
  for (const path of referencesIn(body, value)) {
    const target = known.get(nameOf({ written, ancestors }, path));
    if (target !== undefined) value = withValue(value, path, target);
  }
  for (const [path, field] of packed) {
    const table = (valueAt(before.value, path) ?? field.packed) as Table;
    value = withValue(value, path, tableAfter(field, table, valueAt(before.written, path), valueAt(written, path)));
  }
  return kind.settle(value, ignore);
}

function referencesIn(field: Field, value: unknown, path: Path = []): Path[] {
  if (isPathField(field)) return [path];
  const inside = (child: Field, key: string | number): Path[] =>
    referencesIn(child, valueAt(value, [key]), [...path, key]);
  if (field.type === 'list') return isList(value) ? value.flatMap((_, index) => inside(field.item, index)) : [];
  return field.type === 'group' ? Object.entries(field.fields).flatMap(([key, child]) => inside(child, key)) : [];
}
