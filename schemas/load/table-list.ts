/** Reads a packed list straight into its table, so that no tree is kept of its items. */
import { fieldAt, type GroupField, type ListField } from '../field';
import { packRow, tableOf, type Table } from '../table';
import { checkedRow } from './check';
import { cleanItemAt, keepingFirst } from './clean-item';
import type { JsonNode, ListReader, ListReaders, PackedList } from './parse';
import { Refusal, type Source } from './source';

export function tableReaders(root: GroupField, source: Source): ListReaders {
  return (keys, start) => {
    const field = fieldAt(root, keys);
    if (field?.type !== 'list' || !field.packed) return undefined;
    return new TableReader(field, field.packed, keys.join('.'), source, start);
  };
}

class TableReader implements ListReader {
  count = 0;
  private readonly numbers: number[] = [];
  private readonly findings: PackedList['findings'] = [];
  readonly report = keepingFirst(this.findings);

  constructor(
    private readonly field: ListField,
    private readonly empty: Table,
    private readonly path: string,
    private readonly source: Source,
    public end: number,
  ) {}

  take(offset: number): boolean {
    const { field, source } = this;
    if (this.count === field.length[1]) {
      const message = `This entry is past the limit of ${this.count} in "${this.path}". Remove some.`;
      throw new Refusal('limit', { source, offset, length: 1 }, message);
    }
    const clean = cleanItemAt(field.item, source.text, offset);
    if (clean) this.append({ ...(field.item.default as object), ...clean[0] }, clean[1]);
    return clean !== undefined;
  }

  add(node: JsonNode): void {
    const subject = { node, path: `${this.path}.${this.count}`, report: this.report };
    this.append(checkedRow(this.field, subject), node.offset + node.length);
  }

  finish(): PackedList {
    return { value: tableOf(this.empty.columns, Float64Array.from(this.numbers)), findings: this.findings };
  }

  private append(row: unknown, end: number): void {
    packRow(this.empty, row, this.numbers);
    this.end = end;
    this.count++;
  }
}
