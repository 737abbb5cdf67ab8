import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../launch/eventually';
import { open, type, writeOutside } from './editor';

let files = 0;

/** Opens `text` in a new file, and asks a language feature about the place that is marked with `|`. */
async function askAt<Answer>(command: string, suffix: string, text: string): Promise<() => Thenable<Answer>> {
  const document = await open(writeOutside(`language-${files++}${suffix}`, text.replace('|', '')));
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
  it('opens as JSON with comments, while other JSON does not', async () => {
    const names = ['a.storm.json', 'a.storm-scene.json', 'a.json'];
    const documents = await Promise.all(names.map((name) => vscode.workspace.openTextDocument(writeOutside(name, ''))));
    assert.deepEqual(
      documents.map(({ languageId }) => languageId),
      ['jsonc', 'jsonc', 'json'],
    );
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

  it('underlines each fault once, and neither comments nor trailing commas', async () => {
    const lines = ['{', '// A comment', '"shape": {', '"raduis": 1,', '"clockwise": "yes",', '"radius": 5,', '},', '}'];
    const document = await open(writeOutside('faults.storm.json', lines.join('\n')));
    const underlined = (): number[] =>
      vscode.languages
        .getDiagnostics(document.uri)
        .map(({ range }) => range.start.line)
        .sort();
    await eventually(() => assert.deepEqual(underlined(), [3, 4, 5]));
    await type(document, lines.toSpliced(3, 3).join('\n'));
    await eventually(() => assert.deepEqual(underlined(), []));
    await document.save();
  });
});
