/** A user's cloud material, once it has been checked and linked. It is plain data, and needs no parser to use. */
import type { Vec2 } from '../field';
import { problemAt } from '../load/source';
import type { Problem, ProblemCode } from '../problem';

export const contractVersion = 1;
/** Goes before each name that a material declares, so that none is one of ours. */
export const userPrefix = 'user_';
/** Of all its loops together, for one point. */
const mostTurns = 1024;

export interface Material {
  fingerprint: string;
  file: string;
  text: string;
  /** The text with its names prefixed and its loops bounded, and then the declarations that a pass calls. */
  code: string;
  /** Where in the text something was put to make the code, and how much. In order. */
  insertions: [offset: number, length: number][];
  /** Where each loop starts in the text. The code numbers them from 1. */
  loops: number[];
  /** Between which it has cloud, if those are not the weather's. */
  altitudes?: Vec2;
}

/** What a GPU has found wrong with a part of the code. */
export interface MaterialFault {
  /** `material-compile` unless it is given. */
  code?: ProblemCode;
  message: string;
  offset: number;
  length: number;
}

/** For the loop in which a point's turns ran out. */
export function stoppedLoop({ text, insertions, loops }: Material, number: number): MaterialFault {
  const offset = loops[number - 1] ?? 0;
  return {
    code: 'material-loop',
    message: `This loop was stopped: a material's loops may turn ${mostTurns} times in all for one point.`,
    offset: insertions.reduce((sum, [at, length]) => sum + (at <= offset ? length : 0), offset),
    length: text.slice(offset).search(/\W/),
  };
}

/** One that is about no part of the user's text is put at its start. */
export function faultProblem(material: Material, { code, message, offset, length }: MaterialFault): Problem {
  const { file, text } = material;
  const [start, end] = [offsetInText(material, offset), offsetInText(material, offset + length)];
  const span = end <= text.length ? { offset: start, length: end - start } : { offset: 0, length: 0 };
  const [summary = ''] = message.replaceAll(new RegExp(`\\b${userPrefix}`, 'g'), '').split('\n');
  return problemAt(code ?? 'material-compile', { source: { file, text }, ...span }, summary);
}

function offsetInText({ insertions }: Material, inCode: number): number {
  let offset = inCode;
  for (const [at, length] of insertions) {
    if (offset <= at) break;
    offset = Math.max(offset - length, at);
  }
  return offset;
}
