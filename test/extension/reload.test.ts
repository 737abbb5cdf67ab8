import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { eventually } from '../launch/eventually';
import {
  drawSparingly,
  inWorkspace,
  isDrawn,
  open,
  openWithPreview,
  presetWith,
  preview,
  setPreviewSetting,
  shownRadius,
  showsRadius,
  type,
  writeOutside,
} from './editor';

/** Longer than any delay after which the host looks at the files again unprompted. */
const settle = (): Promise<void> => sleep(1500);

const reports = (code: string): Promise<void> => eventually(() => assert.equal(preview().problems[0]?.code, code));

/** Previews a preset that inherits its radius, 1000, from `parent`. */
async function previewChildOf(parent: string): Promise<vscode.Uri> {
  const parentUri = writeOutside(parent, presetWith(1000));
  await openWithPreview(writeOutside(`child-${parent.replace(/\W/g, '')}.storm.json`, `{ "extends": "${parent}" }`));
  await showsRadius(1000);
  await settle();
  return parentUri;
}

describe('reloading', () => {
  before(drawSparingly);
  after(() => vscode.commands.executeCommand('workbench.action.closeAllEditors'));
  afterEach(async () => {
    await vscode.workspace.saveAll();
    await setPreviewSetting('reload', undefined);
  });

  it('draws an edit when it is saved, and not before', async () => {
    const document = await openWithPreview(writeOutside('saved.storm.json', presetWith(1000)));
    await isDrawn();
    assert.equal(document.isDirty, false);
    await type(document, presetWith(2000));
    await settle();
    assert.equal(shownRadius(), 1000);
    await document.save();
    await showsRadius(2000);
    await isDrawn();
  });

  it('sends no new scene for an edit that changes no value', async () => {
    const document = await openWithPreview(writeOutside('comment.storm.json', presetWith(1000)));
    const revision = preview().loaded?.revision ?? NaN;
    await type(document, `// A comment\n${presetWith(1000)}`);
    await document.save();
    await settle();
    await type(document, presetWith(2000));
    await document.save();
    await showsRadius(2000);
    assert.equal(preview().loaded?.revision, revision + 1);
  });

  it('shows typing with onType, and the saved text again after a revert', async () => {
    const document = await openWithPreview(writeOutside('typed.storm.json', presetWith(1000)));
    await type(document, presetWith(2000));
    await setPreviewSetting('reload', 'onType');
    await showsRadius(2000);
    await settle();
    await type(document, presetWith(3000));
    await showsRadius(3000);
    await vscode.commands.executeCommand('workbench.action.files.revert');
    await showsRadius(1000);
  });

  it('keeps the last good scene while the file is broken, and says where', async () => {
    const document = await openWithPreview(writeOutside('broken.storm.json', presetWith(1000)));
    await type(document, '{\n"shape": { "radius": 2000 },\n"anvil": { "strength": }\n}');
    await document.save();
    await reports('syntax');
    assert.deepEqual([shownRadius(), preview().problems[0]?.line], [1000, 3]);
    await type(document, presetWith(3000));
    await document.save();
    await showsRadius(3000);
  });

  it('reloads when a referenced file is typed in or saved', async () => {
    const parent = await vscode.workspace.openTextDocument(await previewChildOf('parent.storm.json'));
    await type(parent, presetWith(2000));
    await parent.save();
    await showsRadius(2000);
    await setPreviewSetting('reload', 'onType');
    await settle();
    await type(parent, presetWith(3000));
    await showsRadius(3000);
  });

  for (const [place, folder] of [
    ['inside', 'deep'],
    ['outside', '../library'],
  ] as const) {
    const parent = `${folder}/er/parent.storm.json`;

    it(`sees another program write, replace, delete and create a file ${place} the workspace`, async () => {
      await previewChildOf(parent);
      writeOutside(parent, presetWith(2000));
      await showsRadius(2000);
      for (const radius of [3000, 4000]) {
        renameSync(writeOutside(`${parent}.tmp`, presetWith(radius)).fsPath, inWorkspace(parent));
        await showsRadius(radius);
      }
      rmSync(inWorkspace(parent));
      await reports('missing-reference');
      writeOutside(parent, presetWith(5000));
      await showsRadius(5000);
    });

    it(`sees a folder ${place} the workspace move away, and another take its place`, async () => {
      await previewChildOf(parent);
      renameSync(inWorkspace(folder), inWorkspace(`${folder}-old`));
      await reports('missing-reference');
      await settle();
      writeOutside(parent, presetWith(2000));
      await showsRadius(2000);
      await settle();
      writeOutside(parent, presetWith(3000));
      await showsRadius(3000);
    });
  }

  it('reads names with spaces and non-Latin letters, a BOM, CRLF and backslashes', async () => {
    writeOutside('雲 #1/гроза 100%.storm.json', `\uFEFF{\r\n"shape": { "radius": 1500, },\r\n}`);
    const scene = String.raw`{ "storms": [{ "preset": "雲 #1\\гроза 100%.storm.json" }] }`;
    await openWithPreview(writeOutside('[names].storm-scene.json', scene));
    await showsRadius(1500);
    await settle();
    writeOutside('雲 #1/гроза 100%.storm.json', presetWith(2500));
    await showsRadius(2500);
  });

  it('follows the active asset, and stays with it when another kind of file is opened', async () => {
    await openWithPreview(writeOutside('first.storm.json', presetWith(1000)));
    await open(writeOutside('second.storm.json', presetWith(2000)));
    await showsRadius(2000);
    await open(writeOutside('notes.json', presetWith(3000)));
    await settle();
    assert.equal(preview().asset.name, 'second.storm.json');
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    assert.equal(tabs.find(({ label }) => label === 'Preview second.storm.json')?.group.viewColumn, 2);
  });

  it('stays with an asset whose folder is renamed in the editor', async () => {
    await openWithPreview(writeOutside('before/moved.storm.json', presetWith(1000)));
    await open(writeOutside('notes.txt', ''));
    const rename = new vscode.WorkspaceEdit();
    rename.renameFile(vscode.Uri.file(inWorkspace('before')), vscode.Uri.file(inWorkspace('after')));
    await vscode.workspace.applyEdit(rename);
    writeOutside('after/moved.storm.json', presetWith(2000));
    await showsRadius(2000);
  });

  it('previews an asset on a virtual file system', async () => {
    const bytes = new TextEncoder().encode(presetWith(4321));
    const refuse = (): never => {
      throw vscode.FileSystemError.NoPermissions();
    };
    const provider: vscode.FileSystemProvider = {
      onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
      watch: () => vscode.Disposable.from(),
      stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: bytes.length }),
      readFile: () => bytes,
      readDirectory: () => [],
      ...{ createDirectory: refuse, writeFile: refuse, delete: refuse, rename: refuse },
    };
    vscode.workspace.registerFileSystemProvider('memory', provider, { isReadonly: true });
    await openWithPreview(vscode.Uri.parse('memory:/virtual.storm.json'));
    await showsRadius(4321);
  });

  it('passes settings on, and falls back from ones that make no sense', async () => {
    await openWithPreview(writeOutside('settings.storm.json', '{}'));
    await setPreviewSetting('quality', 'medium');
    assert.deepEqual(preview().settings, { quality: 'medium', maxFps: 1 });
    await setPreviewSetting('quality', 'ultra');
    await setPreviewSetting('maxFps', -5);
    assert.deepEqual(preview().settings, { quality: 'auto', maxFps: 1 });
  });
});
