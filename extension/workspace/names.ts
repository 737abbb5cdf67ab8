/** Names that the manifest and the code share. */
import type { AssetKindName } from '../../schemas/kinds';

export const stormsView = 'stormwright.storms';

/** Without `stormwright.`: `newPreset`, for one. */
export function newCommand(kind: AssetKindName): string {
  return `new${kind.charAt(0).toUpperCase()}${kind.slice(1)}`;
}

export const defaultPresetsFolder = 'storms/presets';
