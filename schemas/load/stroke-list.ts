/**
 * Reads the strokes of a file one at a time, straight into their packed form. The start of a list whose text is as it
 * was the last time is not read again, so one more stroke costs the same however many there are.
 */
import { fieldAt, type GroupField, type StrokesField } from '../field';
import { limits } from '../limits';
import { blockLength, noStrokes, StrokePacker, type Point, type Strokes } from '../paint/strokes';
import { Recent } from '../recent';
import { packStroke } from './check';
import { cleanItemAt, keepingFirst } from './clean-item';
import type { JsonNode, ListReader, ListReaders, PackedList } from './parse';
import { Refusal, type Source } from './source';

interface ReadList {
  /** From just after the opening bracket. */
  text: string;
  /** Places in `text` that follow a stroke, with the strokes up to there. None follows a problem. */
  marks: { end: number; strokes: Strokes }[];
}

const readFiles = new Recent<{ size: number; lists: Map<string, ReadList> }>(2 * limits.fileBytes, ({ size }) => size);

export function strokeReaders(root: GroupField, source: Source): ListReaders {
  const earlier = readFiles.get(source.file)?.lists;
  const lists = new Map<string, ReadList>();
  const tally = { strokes: 0 };
  return (keys, start) => {
    const field = keys.at(-1) === 'strokes' ? fieldAt(root, keys) : undefined;
    if (field?.type !== 'strokes') return undefined;
    const path = keys.join('.');
    const reader = new StrokeReader(field, path, source, start, tally, earlier?.get(path));
    readFiles.set(source.file, { size: source.text.length, lists: lists.set(path, reader.list) });
    return reader;
  };
}

class StrokeReader implements ListReader {
  readonly list: ReadList;
  /** Where the last stroke ended. */
  end: number;
  count: number;
  private readonly packer: StrokePacker;
  private readonly findings: PackedList['findings'] = [];
  readonly report = keepingFirst(this.findings);

  constructor(
    private readonly field: StrokesField,
    private readonly path: string,
    private readonly source: Source,
    private readonly start: number,
    private readonly tally: { strokes: number },
    earlier: ReadList | undefined,
  ) {
    const text = source.text.slice(start);
    const marks: ReadList['marks'] = [];
    for (const mark of earlier?.marks ?? []) {
      const from = marks.at(-1)?.end ?? 0;
      const fits = tally.strokes + mark.strokes.count <= limits.strokes;
      if (!fits || text.slice(from, mark.end) !== earlier?.text.slice(from, mark.end)) break;
      marks.push(mark);
    }
    const { end = 0, strokes = noStrokes } = marks.at(-1) ?? {};
    this.list = { text, marks };
    this.end = start + end;
    this.count = strokes.count;
    this.packer = new StrokePacker(strokes);
    tally.strokes += strokes.count;
  }

  take(offset: number): boolean {
    const { text } = this.source;
    if (++this.tally.strokes > limits.strokes) {
      const site = { source: this.source, offset, length: 1 };
      throw new Refusal('limit', site, `This stroke is past the limit of ${limits.strokes} in an asset.`);
    }
    const [written, end = 0] = cleanItemAt(this.field.item, text, offset) ?? [];
    if (!written || !('points' in written)) return false;
    const stroke = { ...(this.field.item.default as object), ...written };
    this.packer.add(this.field.brushOf(stroke), stroke.points as Point[]);
    this.passed(end);
    return true;
  }

  add(node: JsonNode): void {
    packStroke(this.field, { node, path: `${this.path}.${this.count}`, report: this.report }, this.packer);
    this.passed(node.offset + node.length);
  }

  finish(): PackedList {
    return { value: this.mark(), findings: this.findings };
  }

  private passed(end: number): void {
    this.end = end;
    if (++this.count % blockLength === 0) this.mark();
  }

  private mark(): Strokes {
    const { marks } = this.list;
    const last = marks.at(-1)?.strokes ?? noStrokes;
    if (last.count === this.count) return last;
    const strokes = this.packer.strokes();
    if (this.findings.length > 0) return strokes;
    // Only the last mark may lie within a block, or they would pile up as strokes are added.
    if (last.count % blockLength !== 0) marks.pop();
    marks.push({ end: this.end - this.start, strokes });
    return strokes;
  }
}
