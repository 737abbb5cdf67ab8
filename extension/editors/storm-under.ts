/** Finds the storm whose footprint is drawn under a flow map. */
import type { Disposable, Uri } from 'vscode';
import { withText } from '../../schemas/edit/lineage';
import type { StormUnder } from '../../schemas/editor-protocol';
import { fingerprint } from '../../schemas/fingerprint';
import { assetKindOf } from '../../schemas/kinds';
import { loadAsset } from '../../schemas/load';
import type { Preset } from '../../schemas/preset';
import { fileNameOf } from '../uris';
import { WorkspaceFiles } from '../workspace-files';
import type { WorkspaceIndex } from '../workspace/start';
import { showFailure } from './messages';

const triedUsers = 4;

/** Calls back whenever it is another storm, or one of another outline. */
export function followStormUnder(flow: Uri, index: WorkspaceIndex, show: (storm?: StormUnder) => void): Disposable {
  let shown: StormUnder | undefined;
  let latest: Promise<unknown> | undefined;
  const look = (): void => {
    const finding = stormUnder(flow, index).then((storm) => {
      if (latest === finding && fingerprint(storm) !== fingerprint(shown)) show((shown = storm));
    }, showFailure);
    latest = finding;
  };
  look();
  return index.onDidChange(look);
}

async function stormUnder(flow: Uri, index: WorkspaceIndex): Promise<StormUnder | undefined> {
  const presets = (await index.usersOf(flow)).filter(({ path }) => assetKindOf(path) === 'preset');
  // The paint has no say in the outline, so it is not read.
  const files = withText(new WorkspaceFiles(true), flow.toString(), '{}');
  for (const user of presets.slice(0, triedUsers)) {
    const { value, origins } = await loadAsset(user.toString(), files);
    const preset = value as Preset | undefined;
    if (preset && origins.get(preset.flow) === flow.toString()) {
      return { name: fileNameOf(user), shape: preset.shape, anvil: preset.anvil };
    }
  }
  return undefined;
}
