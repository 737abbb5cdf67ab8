import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../launch/eventually';
import { inWorkspace, open, type, writeOutside } from './editor';
import { activated, ask, codeOf, extension, hasCodes, withSetting } from './problems';

const uriOf = (name: string): vscode.Uri => vscode.Uri.file(inWorkspace(name));
const closeAll = (): Promise<void> => ask('workbench.action.closeAllEditors');

/** The Problems panel for a folder, in the form and order of `validate --format json`. */
function panelFor(folder: string): object[] {
  return vscode.languages
    .getDiagnostics()
    .map(([uri, diagnostics]) => ({ file: path.relative(inWorkspace(folder), uri.fsPath), diagnostics }))
    .filter(({ file }) => !file.startsWith('..'))
    .sort((a, b) => (a.file < b.file ? -1 : 1))
    .flatMap(({ file, diagnostics }) =>
      diagnostics.map((diagnostic) => ({
        file,
        line: diagnostic.range.start.line + 1,
        column: diagnostic.range.start.character + 1,
        severity: vscode.DiagnosticSeverity[diagnostic.severity].toLowerCase(),
        code: codeOf(diagnostic),
        message: diagnostic.message,
      })),
    );
}

function validate(folder: string): { code: string }[] {
  const args = [path.join(extension().extensionPath, 'dist', 'cli.js'), 'validate', '--format', 'json'];
  const options = { cwd: inWorkspace(folder), env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } };
  return JSON.parse(spawnSync(process.execPath, args, options).stdout.toString());
}

describe('the Problems panel', () => {
  before(activated);
  afterEach(closeAll);

  it('shows each fault once and as the CLI does, with its file closed, in a text tab or in a visual editor', async () => {
    const files = {
      'comma.storm.json': '{ "seed": 1 "shape": { "radius": 1,5 } }',
      'conflict.storm.json': '{\n<<<<<<< ours\n"seed": 1\n=======\n"seed": 2\n>>>>>>> theirs\n}',
      'twice.storm.json': '{ "$schema": "./schema.json", "seed": 1, "seed": 2 }',
      'windows é.storm.json': '\uFEFF{ "sed": 1,\r\n// 🌩\r\n"description": "🌩", "shape": { "radius": 5, },\r\n}',
      'user.storm-scene.json': '{ "storms": [{ "preset": ".\\\\windows é.storm.json" }] }',
      'empty.storm-flow.json': '',
    };
    const uris = Object.entries(files).map(([name, text]) => writeOutside(`once/${name}`, text));
    writeFileSync(inWorkspace('once/wide.storm.json'), Buffer.from('\uFEFF{}', 'utf16le'));
    writeOutside('once/schema.json', '{ "properties": { "seed": { "type": "string" } } }');
    const expected = validate('once');
    assert.deepEqual(
      expected.map(({ code }) => code),
      ['syntax', 'merge-conflict', 'duplicate-key', 'encoding', 'unknown-key', 'clamped'],
    );
    await eventually(() => assert.deepEqual(panelFor('once'), expected));

    // By the time the JSON service has underlined a file that was opened last, it would have done so for the others.
    async function stillAgrees(control: string): Promise<void> {
      const { uri } = await open(writeOutside(control, '{ "a" }'));
      await eventually(() => assert.notDeepEqual(vscode.languages.getDiagnostics(uri), []));
      await ask('stormwright.validateWorkspace');
      assert.deepEqual(panelFor('once'), expected);
      await closeAll();
    }
    for (const uri of [...uris, uriOf('once/wide.storm.json')]) await ask('vscode.open', uri, { preview: false });
    await stillAgrees('control-1.json');
    const [{ viewType }] = extension().packageJSON.contributes.customEditors;
    await ask('vscode.openWith', uris[0], viewType, { preview: false });
    await stillAgrees('control-2.json');
    assert.deepEqual(panelFor('once'), expected);
  });

  it('underlines exactly the text at fault', async () => {
    const document = await open(writeOutside('exact.storm.json', '{\r\n\t"anvil": { "coverage": 1.50, "dpeth": 1 } }'));
    await hasCodes(document.uri, ['clamped', 'unknown-key']);
    const underlined = vscode.languages.getDiagnostics(document.uri).map(({ range }) => document.getText(range));
    assert.deepEqual(underlined, ['1.50', '"dpeth"']);
  });

  it('prefers unsaved text, rechecks what depends on it, and goes back on revert', async () => {
    const child = writeOutside(
      'unsaved/child.storm.json',
      '{ "extends": "base.storm.json", "curves": { "layerTop": 0.5 } }',
    );
    await hasCodes(child, ['missing-reference']);
    const base = await open(writeOutside('unsaved/base.storm.json', '{}'));
    await hasCodes(child, []);
    await type(base, '{ "curves": { "layerBottom": [[0, 0], [0.5, 0.8], [1, 0]] } }');
    await hasCodes(child, ['layers-cross']);
    await ask('workbench.action.files.revert');
    await hasCodes(child, []);
  });

  it('follows atomic saves, and folders that are renamed or deleted behind its back', async () => {
    const user = writeOutside('moves/user.storm.json', '{ "extends": "a/b/c/base.storm.json" }');
    const base = writeOutside('moves/a/b/c/base.storm.json', '{ "sed": 1 }');
    await hasCodes(base, ['unknown-key']);
    renameSync(writeOutside('moves/a/b/c/base.tmp', '{ "seed": -1 }').fsPath, base.fsPath);
    await hasCodes(base, ['clamped']);
    await hasCodes(writeOutside('moves/a/b/c/late.storm.json', '['), ['syntax']);

    await open(base);
    renameSync(inWorkspace('moves/a'), inWorkspace('moves/A'));
    await hasCodes(user, ['reference-case']);
    await hasCodes(base, []);
    await hasCodes(uriOf('moves/A/b/c/base.storm.json'), ['clamped']);
    rmSync(inWorkspace('moves/A'), { recursive: true });
    await hasCodes(user, ['missing-reference']);
    await eventually(() => assert.equal(panelFor('moves').length, 1));
  });

  it('follows a file outside the workspace that an asset uses', async () => {
    mkdirSync(inWorkspace('../library'), { recursive: true });
    const base = writeOutside('../library/base.storm.json', '{ "sed": 1 }');
    writeOutside('outward.storm.json', '{ "extends": "../library/base.storm.json" }');
    await hasCodes(base, ['unknown-key']);
    writeOutside('../library/base.storm.json', '{}');
    await hasCodes(base, []);
  });

  it('leaves out node_modules and what the settings exclude', async () => {
    const [packaged, old, built, kept] = ['node_modules', 'old', 'built', 'kept'].map((folder) =>
      writeOutside(`excludes/${folder}/a.storm.json`, '{ "sed": 1 }'),
    ) as [vscode.Uri, vscode.Uri, vscode.Uri, vscode.Uri];
    for (const uri of [old, built, kept]) await hasCodes(uri, ['unknown-key']);
    await withSetting('files.exclude', { '**/old': true, '**/kept': false }, () =>
      withSetting('search.exclude', { 'excludes/built/**': true }, async () => {
        for (const uri of [packaged, old, built]) await hasCodes(uri, []);
        await hasCodes(kept, ['unknown-key']);
      }),
    );
    await hasCodes(old, ['unknown-key']);
  });

  it('checks an untitled asset, but not the old side of a diff', async () => {
    const provider = vscode.workspace.registerTextDocumentContentProvider('past', {
      provideTextDocumentContent: () => '[',
    });
    const past = await open(vscode.Uri.parse('past:/a.storm.json'));
    const untitled = await open(vscode.Uri.parse('untitled:/a.storm.json'));
    await type(untitled, '{ "extends": "b.storm.json" }');
    await hasCodes(untitled.uri, ['missing-reference']);
    await hasCodes(past.uri, []);
    await ask('workbench.action.revertAndCloseActiveEditor');
    provider.dispose();
  });
});

describe('quick fixes', () => {
  before(activated);
  after(closeAll);

  /** Applies the preferred fix of the file's first problem, and returns the text once that has no problems. */
  async function fixed(name: string, text: string, title: RegExp): Promise<string> {
    const document = await open(writeOutside(`fixes/${name}.storm.json`, text));
    const { range } = await eventually(() => vscode.languages.getDiagnostics(document.uri)[0] ?? assert.fail());
    const actions = await ask<vscode.CodeAction[]>('vscode.executeCodeActionProvider', document.uri, range, 'quickfix');
    const action = actions.find(({ isPreferred }) => isPreferred);
    assert.match(action?.title ?? '', title);
    if (action?.edit) await vscode.workspace.applyEdit(action.edit);
    if (action?.command) await ask(action.command.command, ...(action.command.arguments ?? []));
    await hasCodes(document.uri, []);
    await document.save();
    return document.getText();
  }

  it('write the nearest key name', async () => {
    assert.equal(
      await fixed('key', '{ "shape": { "raduis": 900 } } // Big', /"radius"/),
      '{ "shape": { "radius": 900 } } // Big',
    );
  });

  it('clamp to the acting value', async () => {
    assert.equal(await fixed('clamp', '{ "anvil": { "coverage": 0.1 } }', /0\.2/), '{ "anvil": { "coverage": 0.2 } }');
  });

  it('order the rings, each with its speed and its comment', async () => {
    const [outer, inner] = ['{ "end": 0.6, "speed": 1 }, // Outer', '{ "end": 0.2, "speed": 4 }, // Inner'];
    const rings = (...lines: string[]): string => `{ "motion": { "rings": [\n  ${lines.join('\n  ')}\n  {}\n] } }`;
    assert.equal(await fixed('rings', rings(outer, inner), /order/), rings(inner, outer));
  });

  it("correct a path's case", async () => {
    writeOutside('fixes/Parts/Base.storm.json', '{}');
    assert.equal(
      await fixed('case', '{ "extends": "parts/base.storm.json" }', /Parts/),
      '{ "extends": "Parts/Base.storm.json" }',
    );
  });

  it('create the missing asset', async () => {
    await fixed('create', '{ "profile": "new/tall.storm-profile.json" }', /Create/);
    assert.deepEqual(JSON.parse(readFileSync(inWorkspace('fixes/new/tall.storm-profile.json'), 'utf8')), {
      version: 1,
    });
  });
});

describe('references', () => {
  const scene = '{ "storms": [{ "preset": "parts/base.storm.json" }, { "preset": "child.storm.json" }] }';
  const textOf = (name: string): string => readFileSync(inWorkspace(`refs/${name}`), 'utf8');
  before(async () => {
    await activated();
    writeOutside('refs/parts/base.storm.json', '{ "extends": "builtin:classic", "flow": "../jet.storm-flow.json" }');
    writeOutside('refs/child.storm.json', '// parts/base.storm.json\n{ "extends": "parts/base.storm.json" }');
    writeOutside('refs/jet.storm-flow.json', '{}');
    writeOutside('refs/s.storm-scene.json', scene);
    await ask('stormwright.validateWorkspace');
  });
  after(closeAll);

  it('are links, to files and to the text of built-ins', async () => {
    const { uri } = await open(uriOf('refs/parts/base.storm.json'));
    const [builtin, flow] = await ask<vscode.DocumentLink[]>('vscode.executeLinkProvider', uri);
    assert.equal(flow?.target?.fsPath, inWorkspace('refs/jet.storm-flow.json'));
    const text = (await vscode.workspace.openTextDocument(builtin?.target ?? assert.fail())).getText();
    assert.equal(text, readFileSync(path.join(extension().extensionPath, 'examples', 'classic.storm.json'), 'utf8'));
  });

  it('are found from a path, and from the file that they name', async () => {
    for (const [name, position] of [
      ['s.storm-scene.json', 30],
      ['parts/base.storm.json', 0],
    ] as const) {
      const { uri } = await open(uriOf(`refs/${name}`));
      const found = await ask<vscode.Location[]>(
        'vscode.executeReferenceProvider',
        uri,
        new vscode.Position(0, position),
      );
      assert.deepEqual(
        found.map(({ uri, range }) => [path.basename(uri.path), range.start.line, range.start.character]),
        [
          ['child.storm.json', 1, 14],
          ['s.storm-scene.json', 0, 26],
        ],
      );
    }
  });

  it('are counted in a lens, beside the one for the preview', async () => {
    const { uri } = await open(uriOf('refs/jet.storm-flow.json'));
    const lenses = (await ask<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri)).map(({ command }) => command);
    assert.deepEqual(
      lenses.map((command) => command?.title),
      ['Preview', 'Used by 3 assets'],
    );
    assert.deepEqual([lenses[0]?.command, `${lenses[0]?.arguments}`], ['stormwright.openPreviewToSide', `${uri}`]);
  });

  it("follow a folder that is moved, and are saved unless the user's own edits are not", async () => {
    const document = await open(uriOf('refs/s.storm-scene.json'));
    await type(document, `// Mine\n${scene}`);
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(uriOf('refs/parts'), uriOf('refs/shared/bits'));
    assert.ok(await vscode.workspace.applyEdit(edit));
    await eventually(() => {
      assert.equal(
        textOf('child.storm.json'),
        '// parts/base.storm.json\n{ "extends": "shared/bits/base.storm.json" }',
      );
      assert.match(textOf('shared/bits/base.storm.json'), /"builtin:classic", "flow": "\.\.\/\.\.\/jet/);
    });
    assert.deepEqual(
      [textOf('s.storm-scene.json'), document.getText()],
      [scene, `// Mine\n${scene.replace('parts', 'shared/bits')}`],
    );
    await document.save();
    await ask('stormwright.validateWorkspace');
    assert.deepEqual(panelFor('refs'), []);
  });
});
