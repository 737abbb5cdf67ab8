/**
 * Reads the strokes of a file one at a time, straight into their packed form. A stroke that is plain JSON and needs no
 * remark goes through `JSON.parse`; any other is parsed and checked like the rest of the file. The start of a list
 * whose text is as it was the last time is not read again, so one more stroke costs the same however many there are.
 */
import { fieldAt, fieldOf, type Field, type GroupField, type Range, type StrokesField } from '../field';
import { limits } from '../limits';
import { blockLength, noStrokes, pointRanges, StrokePacker, type Point, type Strokes } from '../paint/strokes';
import { problemCodes } from '../problem';
import { Recent } from '../recent';
import { packStroke } from './check';
import type { JsonNode, ListReader, ListReaders, PackedList } from './parse';
import { Refusal, type Report, type Source } from './source';

/** A longer text cannot be one clean stroke, and is kept from `JSON.parse`, which has no limits. */
const longestStroke = 128 * limits.strokePoints;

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
  /** One error over the limit, so that the check says that it stopped. */
  private readonly room = { error: limits.errorsPerFile + 1, warning: limits.strokeWarnings as number };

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
    const end = text[offset] === '{' ? text.indexOf('}', offset) + 1 : 0;
    const stroke = end > 0 && end - offset < longestStroke && cleanStroke(this.field.item, text.slice(offset, end));
    if (!stroke) return false;
    this.packer.add(this.field.brushOf(stroke), stroke.points);
    this.passed(end);
    return true;
  }

  add(node: JsonNode): void {
    packStroke(this.field, { node, path: `${this.path}.${this.count}`, report: this.report }, this.packer);
    this.passed(node.offset + node.length);
  }

  /** Every point can have a problem, so only the first of them are kept. */
  readonly report: Report = (...finding) => {
    if (this.room[problemCodes[finding[0]].severity]-- > 0) this.findings.push(finding);
  };

  finish(): PackedList {
    return { strokes: this.mark(), findings: this.findings };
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

/** The stroke with its defaults, if there is nothing at all to report about it. */
function cleanStroke(item: GroupField, text: string): { points: Point[] } | undefined {
  let written: Record<string, unknown>;
  try {
    written = JSON.parse(text) as typeof written;
  } catch {
    return undefined;
  }
  // Each key has one colon, so a colon that is left over means a duplicate.
  let colon = text.indexOf(':');
  for (const key in written) {
    if (!isClean(fieldOf(item, key), written[key])) return undefined;
    colon = text.indexOf(':', colon + 1);
  }
  return colon < 0 && written.points ? { ...(item.default as { points: Point[] }), ...written } : undefined;
}

function isClean(field: Field | undefined, value: unknown): boolean {
  switch (field?.type) {
    case 'number':
      return isWithin(value, field.range);
    case 'choice':
      return typeof value === 'string' && Object.hasOwn(field.choices, value);
    case 'vector':
      return areWithin(value, field.ranges, field.ranges.length);
    case 'points':
      return (
        Array.isArray(value) &&
        value.length >= 1 &&
        value.length <= limits.strokePoints &&
        value.every((point) => areWithin(point, pointRanges, 2))
      );
    default:
      return false;
  }
}

function isWithin(value: unknown, range: Range | undefined): boolean {
  return typeof value === 'number' && range !== undefined && value >= range[0] && value <= range[1];
}

function areWithin(values: unknown, ranges: Range[], fewest: number): boolean {
  if (!Array.isArray(values) || values.length < fewest) return false;
  for (let index = 0; index < values.length; index++) if (!isWithin(values[index], ranges[index])) return false;
  return true;
}
