import { workspace } from 'vscode';
import { qualityNames } from '../schemas/preview-options';
import type { PreviewSettings } from '../schemas/protocol';

export const previewSection = 'stormwright.preview';

export function reloadsOnType(): boolean {
  return workspace.getConfiguration(previewSection).get('reload') === 'onType';
}

/** VS Code underlines a setting that breaks its schema but hands it over all the same, so each is checked here. */
export function previewSettings(): PreviewSettings {
  const settings = workspace.getConfiguration(previewSection);
  const maxFps = settings.get('maxFps');
  return {
    quality: qualityNames.find((name) => name === settings.get('quality')) ?? 'auto',
    maxFps: typeof maxFps === 'number' ? Math.max(maxFps, 1) : 60,
  };
}
