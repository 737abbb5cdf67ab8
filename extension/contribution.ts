/** What the parts of the extension declare in package.json. This is plain data, read when the manifest is generated. */
import { assetKindNames, assetKinds, type AssetKindName } from '../schemas/kinds';

export interface Contribution {
  activationEvents?: string[];
  /** As in package.json. The parts are merged: lists are joined, and objects are merged key by key. */
  contributes: Record<string, unknown>;
}

/** A `when` clause that holds for the files of these kinds. */
export function whenAsset(kinds: AssetKindName[] = assetKindNames): string {
  const endings = kinds.map((kind) => assetKinds[kind].suffix.replaceAll('.', '\\.'));
  return `resourceFilename =~ /(${endings.join('|')})$/i`;
}

/** A command that the palette shows as "Stormwright: <title>". `icon` is the name of a codicon. */
export function command(name: string, title: string, icon?: string): object {
  return { command: `stormwright.${name}`, title, category: 'Stormwright', ...(icon && { icon: `$(${icon})` }) };
}
