import { createScanner, type JSONScanner } from 'jsonc-parser';
import type { Site, Source } from './source';
import { syntaxRefusal, type SyntaxFault } from './syntax';

export type Token = '{' | '}' | '[' | ']' | ',' | ':' | 'text' | 'literal' | 'end';

/** By the scanner's `SyntaxKind` and `ScanError`, which as constant enums cannot be imported. The rest is trivia. */
const tokens: Partial<Record<number, Token>> = {
  1: '{',
  2: '}',
  3: '[',
  4: ']',
  5: ',',
  6: ':',
  7: 'literal',
  8: 'literal',
  9: 'literal',
  10: 'text',
  11: 'literal',
  17: 'end',
};
const unknownToken = 16;
const scanFaults: (SyntaxFault | undefined)[] = [
  undefined,
  'UnexpectedEndOfComment',
  'UnexpectedEndOfString',
  'UnexpectedEndOfNumber',
  'InvalidUnicode',
  'InvalidEscapeCharacter',
  'InvalidCharacter',
];
const words: Partial<Record<string, boolean | null>> = { true: true, false: false, null: null };

/** The tokens of a text, without its spaces and comments. A malformed one is refused. */
export class Tokens {
  current: Token = 'end';
  private readonly scanner: JSONScanner;

  constructor(private readonly source: Source) {
    this.scanner = createScanner(source.text);
    this.advance();
  }

  get offset(): number {
    return this.scanner.getTokenOffset();
  }

  get site(): Site {
    return { source: this.source, offset: this.offset, length: this.scanner.getTokenLength() };
  }

  get value(): unknown {
    const written = this.scanner.getTokenValue();
    if (this.current === 'text') return written;
    return written in words ? words[written] : Number(written);
  }

  /** Moves to the next token, or to the first one from an offset. */
  advance(from?: number): void {
    if (from !== undefined) this.scanner.setPosition(from);
    for (;;) {
      const kind: number = this.scanner.scan();
      const fault = kind === unknownToken ? 'InvalidSymbol' : scanFaults[this.scanner.getTokenError()];
      if (fault) this.refuse(fault);
      const token = tokens[kind];
      if (!token) continue;
      this.current = token;
      return;
    }
  }

  at(token: Token): boolean {
    return this.current === token;
  }

  refuse(fault: SyntaxFault): never {
    throw syntaxRefusal(fault, this.site);
  }
}
