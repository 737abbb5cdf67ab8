/**
 * A long list of flat objects, held as one array of numbers. It crosses to a webview as bytes, and two are compared by
 * their fingerprints, so its length costs an edit elsewhere in the file nothing.
 */
import type { GroupField } from './field';
import { hashWords } from './fingerprint';

/** How a key's value is held: as one number, as so many, or as its place among these words. */
type Column = 'number' | number | string[];

export interface Table<Row = unknown> {
  readonly length: number;
  readonly columns: Record<string, Column>;
  /** Never present. It gives the rows their type. */
  readonly row?: Row;
  /** A row at a time. Never written to. */
  readonly values: Float64Array;
  readonly fingerprint: string;
}

export function isTable(value: unknown): value is Table {
  return (
    typeof value === 'object' && value !== null && 'columns' in value && ArrayBuffer.isView((value as Table).values)
  );
}

/** For items whose keys are numbers, vectors and choices. */
export function emptyTable<Row>({ fields }: GroupField<Row>): Table<Row> {
  const columns = Object.entries(fields).map(([key, field]) => {
    if (field.type === 'vector') return [key, field.ranges.length];
    return [key, field.type === 'choice' ? Object.keys(field.choices) : 'number'];
  });
  return tableOf(Object.fromEntries(columns), new Float64Array());
}

export function rowOf<Row>({ length, columns, values }: Table<Row>, index: number): Row | undefined {
  if (!(index >= 0 && index < length)) return undefined;
  const row: Record<string, unknown> = {};
  let at = (index * values.length) / length;
  for (const key in columns) {
    const column = columns[key] as Column;
    if (typeof column === 'number') row[key] = Array.from(values.subarray(at, (at += column)));
    else row[key] = column === 'number' ? values[at++] : column[values[at++] as number];
  }
  return row as Row;
}

function widthOf(columns: Table['columns']): number {
  return Object.values(columns).reduce<number>((sum, column) => sum + (typeof column === 'number' ? column : 1), 0);
}

/** Appends a whole row to `numbers`. */
export function packRow<Row>({ columns }: Table<Row>, row: Row, numbers: number[]): void {
  for (const key in columns) {
    const [column, value] = [columns[key] as Column, row[key as keyof Row]];
    // Adding 0 turns -0 into 0, as the loader does.
    if (typeof column === 'number') for (const part of value as number[]) numbers.push(part + 0);
    else numbers.push(column === 'number' ? (value as number) + 0 : column.indexOf(value as string));
  }
}

/** A copy with `rows` in place of those from `start` up to `end`. */
export function withRows<Row>(table: Table<Row>, start: number, end: number, rows: Row[]): Table<Row> {
  const numbers: number[] = [];
  for (const row of rows) packRow(table, row, numbers);
  const width = widthOf(table.columns);
  const values = new Float64Array(table.values.length - (end - start) * width + numbers.length);
  values.set(table.values.subarray(0, start * width));
  values.set(numbers, start * width);
  values.set(table.values.subarray(end * width), start * width + numbers.length);
  return tableOf(table.columns, values);
}

export function tableOf<Row>(columns: Table['columns'], values: Float64Array): Table<Row> {
  const words = new Uint32Array(values.buffer);
  const fingerprint = `${hashWords(words, 0, words.length, 0)}`;
  return { length: values.length / widthOf(columns), columns, values, fingerprint };
}
