/** Names that the manifest, the host and the service share. */
import { builtinPrefix } from '../../schemas/builtins';
import { assetKinds, type AssetKindName } from '../../schemas/kinds';

/**
 * Assets are not `jsonc` to the editor. Its JSON service reports syntax errors in every such file that is open, with no
 * switch but the one for all JSON, so each fault would show twice and in other words than those of `validate`.
 */
export const languageId = 'stormwright';

/** Built-in assets open as read-only documents under this scheme. */
export const builtinScheme = 'stormwright-builtin';

export function builtinFile(kind: AssetKindName, reference: string): string {
  return `${builtinScheme}:/${reference.slice(builtinPrefix.length)}${assetKinds[kind].suffix}`;
}

export function isBuiltinFile(file: string): boolean {
  return file.startsWith(`${builtinScheme}:`);
}
