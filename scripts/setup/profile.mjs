import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** A window with nothing in it but our files: no welcome page, chat, prompts or calls to the network. */
const quietSettings = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'json.schemaDownload.enable': false,
  'editor.minimap.enabled': false,
  'telemetry.telemetryLevel': 'off',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/**
 * Makes `folder` a VS Code profile, apart from the user's own, unless it is one already. `args` selects it in desktop
 * VS Code and in code-server alike.
 */
export function ensureProfile(folder, settings = {}) {
  const settingsFile = path.join(folder, 'data', 'User', 'settings.json');
  if (!existsSync(settingsFile)) {
    mkdirSync(path.dirname(settingsFile), { recursive: true });
    writeFileSync(settingsFile, JSON.stringify({ ...quietSettings, ...settings }, null, 2));
  }
  const extensions = path.join(folder, 'extensions');
  return { folder, extensions, args: ['--user-data-dir', path.join(folder, 'data'), '--extensions-dir', extensions] };
}
