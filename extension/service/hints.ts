import type { Position } from 'vscode-json-languageservice';
import type { AssetIndex } from '../../schemas/workspace/asset-index';
import { rangeOfProblem, valuesIn, type AssetText } from './asset-text';
import { derivations } from './derived-values';

export interface Hint {
  position: Position;
  label: string;
}

/** What clamped values act as, and what follows from others. The latter need an asset with no error. */
export async function hintsIn(text: AssetText, index: AssetIndex): Promise<Hint[]> {
  const { document, kind } = text;
  const labels = new Map<number, string>();
  for (const problem of index.problems.of(document.uri)) {
    if (problem.actsAs !== undefined)
      labels.set(document.offsetAt(rangeOfProblem(problem).end), `acts as ${problem.actsAs}`);
  }
  const derive = kind && derivations[kind];
  const asset = derive && (await index.actingValueOf(document.uri));
  for (const { node, path } of asset ? valuesIn(text) : []) {
    const pattern = path.map((key) => (typeof key === 'number' ? '*' : key)).join('.');
    const derived = derive?.[pattern]?.(asset, path.findLast((key) => typeof key === 'number') ?? 0);
    const end = node.offset + node.length;
    // Without the arrow, the "4" of the file and the "90 s" of the hint would read as one number.
    if (derived !== undefined) labels.set(end, `${labels.get(end) ?? ''} → ${derived}`.trim());
  }
  return [...labels].map(([offset, label]) => ({ position: document.positionAt(offset), label }));
}
