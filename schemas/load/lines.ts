/** Characters from one mark to the next. Marks, unlike a list of all lines, take no memory to speak of. */
const stride = 512;

interface Mark {
  line: number;
  lineStart: number;
}

/** Turns offsets in a text into lines and columns, which count from 1. */
export class Lines {
  private readonly marks: Mark[] = [{ line: 1, lineStart: 0 }];

  constructor(private readonly text: string) {}

  positionOf(offset: number): [line: number, column: number] {
    const index = Math.floor(offset / stride);
    while (this.marks.length <= index) this.marks.push(this.advance(this.marks.length - 1, this.marks.length * stride));
    const { line, lineStart } = this.advance(index, offset);
    return [line, offset - lineStart + 1];
  }

  private advance(fromMark: number, end: number): Mark {
    const { text } = this;
    let { line, lineStart } = this.marks[fromMark] as Mark;
    for (let at = fromMark * stride; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code !== 10 && (code !== 13 || text.charCodeAt(at + 1) === 10)) continue;
      line++;
      lineStart = at + 1;
    }
    return { line, lineStart };
  }
}
