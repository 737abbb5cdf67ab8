/** The part of the reload benchmark that runs inside VS Code. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { isDrawn, openWithPreview, presetWith, preview, showsRadius, type, writeOutside } from '../extension/editor';

export async function run(): Promise<void> {
  const { saves, resultFile } = JSON.parse(process.env.STORMWRIGHT_BENCH_JOB ?? '') as {
    saves: number;
    resultFile: string;
  };
  let savedAt = NaN;
  // Registered before the extension starts, so that this listener is called before its own.
  vscode.workspace.onDidSaveTextDocument(() => (savedAt = Date.now()));
  const document = await openWithPreview(writeOutside('bench.storm.json', presetWith(5000)));
  await isDrawn();
  // The editor is still starting its own extensions, and the GPU is baking noise.
  await sleep(10_000);

  const samples = [];
  for (let save = 1; save <= saves; save++) {
    const radius = 5000 + 50 * save;
    await type(document, presetWith(radius));
    await sleep(1500);
    const askedAt = Date.now();
    await document.save();
    await showsRadius(radius);
    await isDrawn();
    const { submittedAt } = preview().drawn ?? assert.fail();
    samples.push({ fromSavedMs: submittedAt - savedAt, fromCommandMs: submittedAt - askedAt });
  }
  writeFileSync(resultFile, JSON.stringify(samples));
}
