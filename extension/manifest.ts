/** The generated part of package.json. */
import type { Contribution } from './contribution';
import { editorsManifest } from './editors/manifest';
import { exportManifest } from './export/manifest';
import { languageManifest } from './language/manifest';
import { previewManifest } from './preview/manifest';
import { workspaceManifest } from './workspace/manifest';

function merge(first: unknown, second: unknown): unknown {
  if (Array.isArray(first)) return first.concat(second);
  if (typeof first !== 'object' || first === null) return second;
  const merged: Record<string, unknown> = { ...first };
  for (const [key, value] of Object.entries(second as object)) merged[key] = merge(merged[key], value);
  return merged;
}

const shared: Contribution = { activationEvents: [], contributes: { configuration: { title: 'Stormwright' } } };

export const manifest = [
  languageManifest,
  workspaceManifest,
  previewManifest,
  editorsManifest,
  exportManifest,
].reduce<unknown>(merge, shared);
