/** The part of the workspace benchmark that runs inside VS Code. */
import assert from 'node:assert/strict';
import { copyFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { inWorkspace, open } from '../extension/editor';
import { ask, extension } from '../extension/problems';

interface Job {
  studio: string;
  /** These are paths from `studio`. */
  presets: string[];
  housePreset: string;
  strokeFile: string;
  resultFile: string;
}

const uriOf = (file: string): vscode.Uri => vscode.Uri.file(inWorkspace(path.join('studio', file)));

/** Milliseconds from the editor's report of an edit that adds a problem until the Problems panel is given it. */
async function timeEdit(document: vscode.TextDocument): Promise<number> {
  const isShown = (): boolean =>
    vscode.languages.getDiagnostics(document.uri).some(({ message }) => message.includes('"typo"'));
  const start = new Promise<number>((resolve) => {
    const listener = vscode.workspace.onDidChangeTextDocument(() => (listener.dispose(), resolve(performance.now())));
  });
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, new vscode.Position(0, 1), '"typo": 1,');
  void vscode.workspace.applyEdit(edit);
  const editedAt = await start;
  // The editor's own event for diagnostics comes 50 ms late.
  while (!isShown()) await sleep(1);
  const elapsed = performance.now() - editedAt;
  await ask('workbench.action.files.revert');
  while (isShown()) await sleep(10);
  await sleep(400);
  return elapsed;
}

export async function run(): Promise<void> {
  const job = JSON.parse(process.env.STORMWRIGHT_BENCH_JOB ?? '') as Job;
  const blocked: Record<string, number> = {};
  async function during<Result>(phase: string, action: () => Promise<Result>): Promise<Result> {
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    await sleep(10);
    const result = await action();
    await sleep(1000);
    delays.disable();
    blocked[phase] = delays.max / 1e6;
    return result;
  }
  async function timed(action: () => Thenable<unknown>): Promise<number> {
    await nextTurn();
    const start = performance.now();
    await action();
    return performance.now() - start;
  }

  let houseUsers = '';
  /** This lens waits for the index. */
  async function countUsers(): Promise<void> {
    const { uri } = await vscode.workspace.openTextDocument(uriOf(job.housePreset));
    const lenses = await ask<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
    houseUsers = lenses.at(-1)?.command?.title.toLowerCase() ?? '';
  }

  // The editor is still starting its own extensions. The folder was empty then, so ours has not started.
  await sleep(8000);
  renameSync(job.studio, inWorkspace('studio'));
  await sleep(3000);
  assert.equal(extension().isActive, false);
  const [activationMs, scanMs] = await during('activating and checking everything', async () => [
    await timed(() => extension().activate()),
    await timed(countUsers),
  ]);
  await during('opening the Storms view', () => ask('stormwright.storms.focus'));
  const editsMs: number[] = [];
  const houseEditsMs: number[] = [];
  await during('editing presets', async () => {
    for (const preset of job.presets) {
      const document = await open(uriOf(preset));
      await sleep(400);
      editsMs.push(await timeEdit(document));
    }
    const house = await open(uriOf(job.housePreset));
    for (let edit = 0; edit < 5; edit++) houseEditsMs.push(await timeEdit(house));
  });
  await during('renaming the whole folder and back', async () => {
    for (const [from, to] of [
      ['studio', 'moved'],
      ['moved', 'studio'],
    ] as const) {
      renameSync(inWorkspace(from), inWorkspace(to));
      while (!vscode.languages.getDiagnostics().some(([uri, list]) => list.length > 0 && uri.path.includes(`/${to}/`)))
        await sleep(200);
      await sleep(1000);
    }
  });
  copyFileSync(uriOf(job.strokeFile).fsPath, uriOf('copy.txt').fsPath);
  await during('opening the flow map as .txt (VS Code alone)', () => open(uriOf('copy.txt')));
  const strokes = await during('opening the flow map', () => open(uriOf(job.strokeFile)));
  const strokeEditMs = await during('editing it', async () => {
    const edit = new vscode.WorkspaceEdit();
    edit.insert(strokes.uri, new vscode.Position(0, 1), '"typo": 1,');
    return timed(async () => {
      await vscode.workspace.applyEdit(edit);
      while (vscode.languages.getDiagnostics(strokes.uri).length === 0) await sleep(1);
    });
  });
  writeFileSync(
    job.resultFile,
    JSON.stringify({ activationMs, scanMs, editsMs, houseUsers, houseEditsMs, strokeEditMs, blocked }),
  );
}
