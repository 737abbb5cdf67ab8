import { getNodeValue, type Node } from 'jsonc-parser';
import { check } from '../../schemas/load/check';
import { nodeOf } from '../../schemas/load/parse';
import { startOf } from '../../schemas/load/source';
import type { WrittenValue } from './asset-text';

const nowhere = startOf({ file: '', text: '' });

/** What the loader makes of one value, whatever is wrong with the rest of its file. Undefined if it is in error. */
export function actingValue({ node, field }: WrittenValue): unknown {
  return check(field, { node: nodeOf(getNodeValue(node as Node), nowhere), path: '', report: () => {} })?.value;
}
