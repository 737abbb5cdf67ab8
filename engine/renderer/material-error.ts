import { faultProblem, type MaterialFault, type Material } from '../../schemas/material/material';
import type { Problem } from '../../schemas/problem';

/** The GPU has refused a scene's material, or stopped one of its loops. */
export class MaterialError extends Error {
  readonly problems: Problem[];

  constructor(
    readonly material: Material,
    readonly faults: MaterialFault[],
  ) {
    const problems = faults.map((fault) => faultProblem(material, fault));
    super(problems.map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`).join('\n'));
    this.problems = problems;
  }
}
