/** A user's cloud material, once it has been checked and linked. It is plain data, and needs no parser to use. */
import type { Vec2 } from '../field';
import { problemAt } from '../load/source';
import type { Problem } from '../problem';

export const contractVersion = 1;
/** Goes before each name that a material declares, so that none is one of ours. */
export const userPrefix = 'user_';

export interface Material {
  fingerprint: string;
  file: string;
  text: string;
  /** The text with its names prefixed and its loops bounded, and then the declarations that a pass calls. */
  code: string;
  /** Where in the text something was put to make the code, and how much. In order. */
  insertions: [offset: number, length: number][];
  /** Between which it has cloud, if those are not the weather's. */
  altitudes?: Vec2;
}

/** What a GPU's compiler says about a part of the code. */
export interface CompilerMessage {
  message: string;
  offset: number;
  length: number;
}

/** One that is about no part of the user's text is put at its start. */
export function compilerProblem(material: Material, { message, offset, length }: CompilerMessage): Problem {
  const { file, text } = material;
  const [start, end] = [offsetInText(material, offset), offsetInText(material, offset + length)];
  const span = end <= text.length ? { offset: start, length: end - start } : { offset: 0, length: 0 };
  const [summary = ''] = message.replaceAll(new RegExp(`\\b${userPrefix}`, 'g'), '').split('\n');
  return problemAt('material-compile', { source: { file, text }, ...span }, summary);
}

function offsetInText({ insertions }: Material, inCode: number): number {
  let offset = inCode;
  for (const [at, length] of insertions) {
    if (offset <= at) break;
    offset = Math.max(offset - length, at);
  }
  return offset;
}
