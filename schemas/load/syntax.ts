/** Turns the parser's first error into a message that names the likely cause. */
import { quote } from '../wording';
import type { ScanFault } from './scanner';
import { Refusal, startOf, type Site, type Source } from './source';

export const decimalCommaAdvice = 'Decimals are written with a point, not a comma: 0.5.';

export type SyntaxFault =
  ScanFault | `${'PropertyName' | 'Value' | 'Colon' | 'Comma' | 'CloseBrace' | 'CloseBracket' | 'EndOfFile'}Expected`;

const explanations: Partial<Record<SyntaxFault, string>> = {
  PropertyNameExpected: 'Expected a key in double quotes.',
  ValueExpected: 'Expected a value. Write one, or remove the key or the extra comma.',
  ColonExpected: 'Expected a colon after the key.',
  CommaExpected: 'Expected a comma before this.',
  CloseBraceExpected: 'An object is not closed: "}" is missing.',
  CloseBracketExpected: 'A list is not closed: "]" is missing.',
  EndOfFileExpected: 'There is more text after the end of the asset. Check that the braces pair up.',
  UnexpectedEndOfComment: 'This comment is not closed: "*/" is missing.',
  UnexpectedEndOfString: 'This text has no closing quote on its line.',
  UnexpectedEndOfNumber: 'This number is incomplete: digits must follow its point or exponent.',
  InvalidCharacter: 'This text holds a control character, such as a tab. Remove it, or write it as an escape.',
};

/** Tried in order on a token that JSON does not have. */
const tokenAdvice: [RegExp, string][] = [
  [/^['‘’“”„]/, 'Use straight double quotes.'],
  [/^[−–—]/, 'Use the plain minus sign, "-".'],
  [/^(-$|[+.]\d)/, 'A number starts with a digit, or a minus sign and a digit: 0.5 or -0.5.'],
  [/^(true|false|null)$/i, 'Write it in lower case.'],
  [/^```/, 'Remove this Markdown fence, and the one at the end.'],
  [/^#/, 'Colours need double quotes, and comments start with "//".'],
  [/[\s\u200B]/, 'It holds a special space character. Type the space again.'],
  [/^\p{L}/u, 'Keys and text need double quotes, and numbers take no unit.'],
];

/** What is wrong with a file as a whole, which would explain a fault of syntax in any language. */
export function damageIn(source: Source): Refusal | undefined {
  const { text } = source;
  if (text.includes('\0')) {
    return new Refusal('encoding', startOf(source), 'This file is UTF-16 or binary. Save it as UTF-8.');
  }
  const marker = /^<{7}(?!<).*/m.exec(text);
  if (marker) {
    const markerSite = { source, offset: marker.index, length: marker[0].length };
    return new Refusal('merge-conflict', markerSite, 'This file has merge conflict markers. Resolve the conflict.');
  }
  return undefined;
}

export function syntaxRefusal(name: SyntaxFault, site: Site): Refusal {
  const { source, offset, length } = site;
  const { text } = source;
  const damage = damageIn(source);
  if (damage) return damage;

  const token = text.slice(offset, offset + length);
  if (/^\d/.test(token) && /\d,0*$/.test(text.slice(Math.max(0, offset - 20), offset))) {
    return new Refusal('syntax', site, `This looks like a decimal comma. ${decimalCommaAdvice}`);
  }
  if (name === 'InvalidEscapeCharacter') {
    return new Refusal('syntax', site, 'A backslash here starts no valid escape. In a path, write "/" or "\\\\".');
  }
  if (/^(NaN|Infinity)$/.test(token) || text.startsWith('-Infinity', offset)) {
    return new Refusal('not-finite', site, 'Numbers must be finite: NaN and Infinity are not allowed. Write a number.');
  }
  const advice = tokenAdvice.find(([pattern]) => pattern.test(token))?.[1] ?? '';
  return new Refusal('syntax', site, explanations[name] ?? `Unexpected ${quote(token)}. ${advice}`.trimEnd());
}
