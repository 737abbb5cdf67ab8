import { Scanner, type Token } from './scanner';
import type { Site, Source } from './source';
import { syntaxRefusal, type SyntaxFault } from './syntax';

/** The tokens of a text, without its spaces and comments. A malformed one is refused. */
export class Tokens extends Scanner {
  constructor(private readonly source: Source) {
    super(source.text);
    this.advance();
  }

  get site(): Site {
    return { source: this.source, offset: this.offset, length: this.end - this.offset };
  }

  /** Moves to the next token, or to the first one from an offset. */
  advance(from?: number): void {
    this.scan(from);
    if (this.fault) this.refuse(this.fault);
  }

  at(token: Token): boolean {
    return this.current === token;
  }

  refuse(fault: SyntaxFault): never {
    throw syntaxRefusal(fault, this.site);
  }
}
