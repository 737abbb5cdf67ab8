/** From the text of a material to its problems, or to what the renderer compiles. It needs no GPU. */
import { hashWords } from '../fingerprint';
import { limits } from '../limits';
import { problemAt, Refusal, type Source } from '../load/source';
import { damageIn } from '../load/syntax';
import { inOrder, type Problem } from '../problem';
import { altitudesOf, checkContract, checkVersion } from './contract';
import { checkExpression } from './expressions';
import { linked } from './link';
import type { Material } from './material';
import { checkNames } from './names';
import { Program, parse, type Fault, type Span } from './program';
import { checkExpansion, checkVariable } from './size';
import { checkStatement } from './statements';

export interface MaterialReading {
  /** Absent if there is any problem. */
  material?: Material;
  problems: Problem[];
}

export function checkMaterial(source: Source): MaterialReading {
  const { file, text } = source;
  const problems: Problem[] = [];
  const faulty: Span[] = [];
  const fault: Fault = ({ start, end }, message, code = 'material-compile') => {
    const site = { source, offset: start, length: end - start };
    if (problems.length >= limits.errorsPerFile)
      throw new Refusal('limit', site, `Checking stopped here, at the limit of ${limits.errorsPerFile} errors.`);
    // Parts are checked before their whole, which is often wrong only because of them.
    if (faulty.some((part) => start <= part.start && part.end <= end)) return;
    if (end > start) faulty.push({ start, end });
    problems.push(problemAt(code, site, message));
  };

  try {
    const alone = parse(text);
    const [error] = alone.diagnostics;
    if (error) {
      // Only the first, since all that follows it would be a guess.
      fault(error, error.message.replace(/\.?$/, '.'));
      const damage = damageIn(source);
      return { problems: damage ? [damage.problem] : problems };
    }
    const program = new Program(text, alone);
    if (checkExpansion(program, fault) && checkVersion(program, fault)) checkProgram(program, fault);
    const altitudes = problems.length === 0 ? altitudesOf(program, fault) : undefined;
    if (problems.length > 0) return { problems: inOrder(problems) };
    const words = Uint32Array.from(`${file}\n${text}`, (letter) => letter.codePointAt(0) ?? 0);
    const fingerprint = `material ${hashWords(words, 0, words.length, 0)}`;
    return { material: { fingerprint, file, text, ...linked(program), ...(altitudes && { altitudes }) }, problems };
  } catch (error) {
    if (error instanceof Refusal) return { problems: inOrder([...problems, error.problem]) };
    if (!(error instanceof RangeError)) throw error;
    const message = 'An expression or a chain of calls in this file is too long to check. Split it up.';
    return { problems: [problemAt('limit', { source, offset: 0, length: 0 }, message)] };
  }
}

function checkProgram(program: Program, fault: Fault): void {
  checkNames(program, fault);
  checkContract(program, fault);
  for (const node of program.nodes.toReversed()) {
    checkExpression(node, program, fault);
    checkStatement(node, program, fault);
    checkVariable(node, program, fault);
  }
}
