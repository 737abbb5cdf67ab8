// What only a checkout needs: the first preset opened beside its preview, and shaders reloaded as they are rebuilt.
const { readFileSync, realpathSync, unwatchFile, watchFile } = require('node:fs');
const path = require('node:path');
const { TabInputWebview, Uri, ViewColumn, commands, extensions, window, workspace } = require('vscode');

function forwardRebuiltShaders() {
  // `npm run watch` writes this file. Under code-server, __dirname is a link.
  const file = path.join(realpathSync(__dirname), '..', '..', 'dist', 'shaders.json');
  let last;
  watchFile(file, { interval: 200 }, ({ size }) => {
    const json = size > 0 ? readFileSync(file, 'utf8') : last;
    if (json !== last) extensions.getExtension('stormwright.stormwright').exports.reloadShaders(json);
    last = json;
  });
  return { dispose: () => unwatchFile(file) };
}

exports.activate = async ({ subscriptions }) => {
  subscriptions.push(forwardRebuiltShaders());
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  if (tabs.some(({ input }) => input instanceof TabInputWebview)) return;
  const preset = Uri.joinPath(workspace.workspaceFolders[0].uri, 'classic.storm.json');
  await window.showTextDocument(preset, { viewColumn: ViewColumn.One, preview: false });
  await commands.executeCommand('stormwright.openPreviewToSide', preset);
  await commands.executeCommand('vscode.setEditorLayout', { orientation: 0, groups: [{ size: 0.4 }, { size: 0.6 }] });
};
