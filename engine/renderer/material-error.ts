import { compilerProblem, type CompilerMessage, type Material } from '../../schemas/material/material';
import type { Problem } from '../../schemas/problem';

/** The GPU's compiler has refused a scene's material. */
export class MaterialError extends Error {
  readonly problems: Problem[];

  constructor(material: Material, messages: CompilerMessage[]) {
    const problems = messages.map((message) => compilerProblem(material, message));
    super(problems.map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`).join('\n'));
    this.problems = problems;
  }
}
