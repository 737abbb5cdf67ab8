/**
 * Splits JSON with comments into tokens, and reads on past a malformed one. The scanner of `jsonc-parser` builds a
 * string for each run of spaces a character at a time, which takes 30 bytes for each.
 */
export type Token = '{' | '}' | '[' | ']' | ',' | ':' | 'text' | 'literal' | 'end';

export type ScanFault =
  | 'InvalidSymbol'
  | 'InvalidCharacter'
  | 'InvalidEscapeCharacter'
  | 'UnexpectedEndOfComment'
  | 'UnexpectedEndOfNumber'
  | 'UnexpectedEndOfString';

const punctuation: Token[] = [];
for (const mark of ['{', '}', '[', ']', ',', ':'] as const) punctuation[mark.charCodeAt(0)] = mark;

const [tab, lineFeed, carriageReturn, space, quote, slash, backslash] = [9, 10, 13, 32, 34, 47, 92];
/** A slice keeps the whole of its text in memory, so the strings of a longer text are copied. */
const longestSharedText = 2 ** 16;
const restOfLine = /[^\r\n]*/y;
const numberStart = /-?(?:0|[1-9]\d*)(?:\.(?!\d)|(?:\.\d+)?(?:[eE][-+]?\d*)?)/y;
const word = /-|\/|[^ \t\r\n{}[\],:"/]+/y;
const words = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

export class Scanner {
  current: Token = 'end';
  offset = 0;
  end = 0;
  /** Of a text or a literal. */
  value: unknown;
  fault: ScanFault | undefined;

  constructor(private readonly text: string) {}

  /** Moves to the next token, or to the first one from an offset. */
  scan(from = this.end): Token {
    const { text } = this;
    this.fault = undefined;
    for (let at = from; ;) {
      const code = text.charCodeAt(at);
      if (code === space || code === lineFeed || code === carriageReturn || code === tab) {
        at++;
        continue;
      }
      this.offset = at;
      if (at >= text.length) return this.found('end', at);
      if (code === quote) return this.scanText();
      const mark = code < punctuation.length && punctuation[code];
      if (mark) return this.found(mark, at + 1);
      if (code !== slash) return this.scanLiteral();
      if (text[at + 1] === '/') at = this.endOf(restOfLine);
      else if (text[at + 1] !== '*') return this.scanLiteral();
      else if ((at = text.indexOf('*/', at + 2) + 2) === 1)
        return this.found('end', text.length, 'UnexpectedEndOfComment');
    }
  }

  private found(token: Token, end: number, fault?: ScanFault): Token {
    this.end = end;
    this.fault = fault;
    return (this.current = token);
  }

  /** 0 if the pattern does not match at the start of the token. */
  private endOf(pattern: RegExp): number {
    pattern.lastIndex = this.offset;
    pattern.test(this.text);
    return pattern.lastIndex;
  }

  private scanText(): Token {
    const { text, offset } = this;
    let [hasEscape, hasControl] = [false, false];
    let at = offset + 1;
    for (let code; (code = text.charCodeAt(at)) !== quote; at++) {
      if (code === backslash) {
        hasEscape = true;
        if (text.charCodeAt(at + 1) >= space) at++;
      } else if (!(code >= space)) {
        if (code === lineFeed || code === carriageReturn || at >= text.length) {
          return this.found('text', at, 'UnexpectedEndOfString');
        }
        hasControl = true;
      }
    }
    if (hasControl) return this.found('text', at + 1, 'InvalidCharacter');
    try {
      this.value =
        hasEscape || text.length > longestSharedText
          ? JSON.parse(text.slice(offset, at + 1))
          : text.slice(offset + 1, at);
    } catch {
      return this.found('text', at + 1, 'InvalidEscapeCharacter');
    }
    return this.found('text', at + 1);
  }

  private scanLiteral(): Token {
    const numberEnd = this.endOf(numberStart);
    const end = numberEnd || this.endOf(word);
    const written = this.text.slice(this.offset, end);
    this.value = numberEnd ? Number(written) : words.get(written);
    if (this.value === undefined) return this.found('literal', end, 'InvalidSymbol');
    return this.found(
      'literal',
      end,
      Number.isNaN(this.value) || written.endsWith('.') ? 'UnexpectedEndOfNumber' : undefined,
    );
  }
}
