import { MaterialError } from '../engine/renderer/material-error';
import type { Problem } from '../schemas/problem';

/** An asset, or one that it refers to, has errors. The message has a line for each. */
export class AssetError extends Error {
  override readonly name = 'AssetError';

  constructor(readonly problems: Problem[]) {
    const placeOf = ({ override, file, line, column }: Problem): string =>
      override === undefined ? `${file}:${line}:${column}` : `set ${override}`;
    super(problems.map((problem) => `${placeOf(problem)}: ${problem.message}`).join('\n'));
  }
}

/** A material that the GPU's compiler refuses is a fault of the asset too. Any other error stays as it is. */
export function asAssetError(error: unknown): unknown {
  return error instanceof MaterialError ? new AssetError(error.problems) : error;
}
