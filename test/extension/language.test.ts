import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { assetKinds } from '../../schemas/kinds';
import { eventually } from '../launch/eventually';
import { open, writeOutside } from './editor';
import { activated, ask, hasCodes, withSetting } from './problems';

let files = 0;

const openNew = (suffix: string, text: string): Promise<vscode.TextDocument> =>
  open(writeOutside(`language-${files++}${suffix}`, text));

/** Opens `text` in a new file, and asks a language feature about the place that is marked with `|`. */
async function askAt<Answer>(command: string, suffix: string, text: string): Promise<() => Thenable<Answer>> {
  const document = await openNew(suffix, text.replace('|', ''));
  return () => vscode.commands.executeCommand<Answer>(command, document.uri, document.positionAt(text.indexOf('|')));
}

async function completes(suffix: string, text: string, check: (inserts: Map<string, string>) => void): Promise<void> {
  const ask = await askAt<vscode.CompletionList>('vscode.executeCompletionItemProvider', suffix, text);
  await eventually(async () => {
    const inserts = (await ask()).items.map(({ label, insertText }): [string, string] => [
      typeof label === 'string' ? label : label.label,
      insertText instanceof vscode.SnippetString ? insertText.value : String(insertText),
    ]);
    check(new Map(inserts));
  });
}

describe('storm text', () => {
  before(activated);
  after(() => ask('workbench.action.closeAllEditors'));

  it('opens in its own language, even where the user has claimed all JSON for another', async () => {
    const languagesOf = (names: string[]): Promise<string[]> =>
      Promise.all(
        names.map(async (name) => (await vscode.workspace.openTextDocument(writeOutside(name, ''))).languageId),
      );
    const names = [...Object.values(assetKinds).map(({ suffix }) => suffix), '.json'];
    const ours = Object.keys(assetKinds).map(() => 'stormwright');
    assert.deepEqual(await languagesOf(names.map((name) => `a${name}`)), [...ours, 'json']);
    await withSetting('files.associations', { '*.json': 'jsonc' }, async () => {
      assert.deepEqual(await languagesOf(names.map((name) => `b${name}`)), [...ours, 'jsonc']);
    });
  });

  it("completes a preset's keys with their defaults, and not a scene's", async () => {
    await completes('.storm.json', '{ "shape": { | } }', (inserts) => {
      assert.match(inserts.get('resolution') ?? '', /"resolution": .*512/);
    });
    await completes('.storm.json', '{ | }', (inserts) => assert.ok(inserts.has('anvil') && !inserts.has('cameras')));
  });

  it("completes a scene's keys", async () => {
    await completes('.storm-scene.json', '{ | }', (inserts) => assert.ok(inserts.has('cameras')));
  });

  it('completes the choices of a value', async () => {
    await completes('.storm.json', '{ "motion": { "transition": | } }', (inserts) => {
      for (const choice of ['resultBlend', 'speedBlend', 'jitteredBoundary']) assert.ok(inserts.has(`"${choice}"`));
    });
  });

  it('offers a snippet for a whole camera', async () => {
    await completes('.storm-scene.json', '{ "cameras": [ | ] }', (inserts) => {
      assert.ok([...inserts.values()].some((text) => /"name"[^]*"position"[^]*"target"/.test(text)));
    });
  });

  it('gives meaning, unit, default and range on hover', async () => {
    const text = '{ "shape": { "wind|Degrees": 10 } }';
    const ask = await askAt<vscode.Hover[]>('vscode.executeHoverProvider', '.storm.json', text);
    await eventually(async () => {
      const hover = (await ask()).flatMap(({ contents }) => contents as vscode.MarkdownString[]);
      const words = hover.map(({ value }) => value).join('\n');
      for (const part of [/anvil/i, /degrees/, /default\W+80/i, /0\D+360/]) assert.match(words, part);
    });
  });

  it("works from its own schema whatever the file's $schema says", async () => {
    await completes('.storm.json', '{ "$schema": "./elsewhere.json", | }', (inserts) =>
      assert.ok(inserts.has('anvil')),
    );
  });

  it('completes a path with the folders, the files of the right kind and the built-ins', async () => {
    for (const name of ['a b.storm.json', 'c.storm-flow.json', 'd.png', 'deep/e.storm.json'])
      writeOutside(`paths/${name}`, '');
    const offers = (suffix: string, text: string, expected: string[]): Promise<void> =>
      completes(suffix, text, (inserts) =>
        assert.deepEqual([...inserts.keys()].filter((label) => !/builtin:|^Path/.test(label)).sort(), expected),
      );
    await offers('.storm.json', '{ "extends": "paths/|" }', ['../', 'a b.storm.json', 'deep/']);
    await offers('.storm.json', '{ "flow": "paths\\\\c|" }', ['../', 'c.storm-flow.json', 'deep/']);
    await offers('.storm-flow.json', '{ "layers": { "lower": { "image": "paths/|" } } }', ['../', 'd.png', 'deep/']);
    await completes('.storm.json', '{ "extends": "|" }', (inserts) =>
      assert.ok(inserts.has('"builtin:classic"') && inserts.has('paths/')),
    );
  });

  it('draws a curve on hover, from its key or from inside it', async () => {
    for (const text of ['"anvil|Fill": [[0, 1, "step"], [0.5, 0.25]]', '"anvilFill": [[0, 1, "step"], [0.|5, 0.25]]']) {
      const ask = await askAt<vscode.Hover[]>(
        'vscode.executeHoverProvider',
        '.storm.json',
        `{ "sed": 1, "curves": { ${text} } }`,
      );
      const words = (await ask())
        .flatMap(({ contents }) => contents as vscode.MarkdownString[])
        .map(({ value }) => value)
        .join();
      assert.match(words, /Default/);
      const picture = atob(/base64,([^)]+)/.exec(words)?.[1] ?? '');
      const points = /<polyline points="([^"]+)"[^>]*stroke-width/.exec(picture)?.[1]?.split(' ') ?? [];
      const heights = points.map((point) => Number(point.split(',')[1]));
      // The plot runs from y = 116 for 0 up to y = 8 for 1.
      assert.deepEqual([...new Set(heights)], [8, 89]);
      assert.ok(Math.abs(heights.indexOf(89) / heights.length - 0.5) < 0.02);
    }
  });

  it('shows linear and sRGB colours alike, and writes a picked one in the form that was there', async () => {
    const text =
      '{ "lighting": { "baseColor": [0.2158, 0, 1], "brimColor": "#8000ff", "glow": { "center": [0, 0, 1] } } }';
    const { uri } = await openNew('.storm.json', text);
    const swatches = await ask<vscode.ColorInformation[]>('vscode.executeDocumentColorProvider', uri);
    const levels = swatches.map(({ color }) =>
      [color.red, color.green, color.blue].map((part) => Math.round(255 * part)),
    );
    assert.deepEqual(levels, [
      [128, 0, 255],
      [128, 0, 255],
    ]);
    const picked = new vscode.Color(1, 64 / 255, 1 / 255, 1);
    const spellings = swatches.map(async ({ range }) =>
      (await ask<vscode.ColorPresentation[]>('vscode.executeColorPresentationProvider', picked, { uri, range })).map(
        ({ label }) => label,
      ),
    );
    assert.deepEqual(await Promise.all(spellings), [
      ['[1, 0.0513, 0.0003]', '"#ff4001"'],
      ['"#ff4001"', '[1, 0.0513, 0.0003]'],
    ]);
  });

  it('hints at derived and clamped values, with what is inherited', async () => {
    writeOutside('hinted.storm.json', '{ "shape": { "radius": 4000 }, "motion": { "timeScale": 2 } }');
    const text =
      '{ "extends": "hinted.storm.json", "anvil": { "coverage": 1.5 }, "motion": { "rings": [{ "speed": 4 }] } }';
    const document = await openNew('.storm.json', text);
    const hints = await ask<vscode.InlayHint[]>(
      'vscode.executeInlayHintProvider',
      document.uri,
      new vscode.Range(0, 0, 1, 0),
    );
    assert.deepEqual(
      hints.map(({ position, label }) => [text.slice(0, position.character).split(' ').at(-1), label]),
      [
        ['1.5', 'acts as 1 → anvil radius 8 km'],
        ['4', '→ 45 s per turn'],
      ],
    );
  });

  it('has an outline, folds, and a formatter that keeps a curve on its line', async () => {
    const document = await openNew('.storm.json', '{\n"curves":{\n// Why\n"anvilFill":[[0,1],[1,0]],\n}\n}\n');
    const [curves] = await ask<vscode.DocumentSymbol[]>('vscode.executeDocumentSymbolProvider', document.uri);
    assert.deepEqual(
      [curves?.name, curves?.children[0]?.name, curves?.children[0]?.kind],
      ['curves', 'anvilFill', vscode.SymbolKind.Array],
    );
    const folds = await ask<vscode.FoldingRange[]>('vscode.executeFoldingRangeProvider', document.uri);
    assert.deepEqual(
      folds.map(({ start, end }) => [start, end]),
      [
        [0, 4],
        [1, 3],
      ],
    );
    const edit = new vscode.WorkspaceEdit();
    edit.set(
      document.uri,
      await ask<vscode.TextEdit[]>('vscode.executeFormatDocumentProvider', document.uri, {
        tabSize: 2,
        insertSpaces: true,
      }),
    );
    await vscode.workspace.applyEdit(edit);
    assert.equal(document.getText(), '{\n  "curves": {\n    // Why\n    "anvilFill": [[0, 1], [1, 0]],\n  }\n}\n');
    await document.save();
  });

  it('answers for a file that is nested far too deep', async () => {
    const { uri } = await openNew('.storm.json', '['.repeat(50_000));
    await hasCodes(uri, ['limit']);
    assert.deepEqual(await ask('vscode.executeLinkProvider', uri), []);
    assert.deepEqual(await ask('vscode.executeDocumentColorProvider', uri), []);
  });
});
