/** The part of the reload benchmark that runs inside VS Code. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { percentile } from '../../engine/bench/statistics';
import { isDrawn, openWithPreview, preview, type, writeOutside } from '../extension/editor';
import { eventually } from '../launch/eventually';
import { crowded, generatedFiles, generatedPreset, sceneFile } from './generated';

const saves = 15;

export async function run(): Promise<void> {
  let savedAt = NaN;
  // Registered before the extension starts, so that this listener is called before its own.
  vscode.workspace.onDidSaveTextDocument(() => (savedAt = Date.now()));
  const results: Record<string, Record<string, number[]>> = {};
  for (const [index, [label, changes]] of Object.entries({ 'one storm': {}, [crowded.label]: crowded }).entries()) {
    const uris = Object.entries(generatedFiles(1, changes)).map(([name, text]) =>
      writeOutside(`${index}/${name}`, text),
    );
    const uriOf = (name: string) => uris.find(({ path }) => path.endsWith(`/${name}`)) as vscode.Uri;
    await openWithPreview(uriOf(sceneFile));
    await isDrawn();
    // The editor is still starting its own extensions, and the preview is compiling ahead.
    await sleep(15_000);

    const [fromSaved, fromCommand] = [[], []] as [number[], number[]];
    for (let save = 1; save <= saves; save++) {
      // It is not shown, or the preview would follow it.
      const document = await vscode.workspace.openTextDocument(uriOf('base.storm.json'));
      const preset = generatedPreset(1);
      // Eight bakes would keep a software adapter busy for longer than the pause between two saves.
      const edit = index === 0 ? { shape: { ...preset.shape, radius: 5000 + 50 * save } } : {};
      const lighting = { brimIntensity: save / 1000 };
      const revision = preview().loaded?.revision;
      await type(document, JSON.stringify({ ...preset, ...edit, lighting }, undefined, 2));
      // An edit waits while two frames are unfinished, so the adapter must be done with the last one's.
      await sleep(index === 0 ? 1500 : 5000);
      const askedAt = Date.now();
      await document.save();
      await eventually(() => assert.notEqual(preview().loaded?.revision, revision));
      await isDrawn();
      const { submittedAt } = preview().drawn ?? assert.fail();
      fromSaved.push(submittedAt - savedAt);
      fromCommand.push(submittedAt - askedAt);
    }
    const summary = (times: number[]): number[] => [percentile(times, 0.5), percentile(times, 1)];
    results[label] = { fromSaved: summary(fromSaved), fromCommand: summary(fromCommand) };
  }
  writeFileSync(process.env.STORMWRIGHT_BENCH_RESULT ?? '', JSON.stringify({ saves, results }));
}
