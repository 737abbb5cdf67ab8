/** Drives VS Code through its API, for the tests and the benchmark that run inside it. */
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { StormwrightApi } from '../../extension/api';
import type { PreviewStatus } from '../../extension/preview/storm-feed';
import { eventually } from '../launch/eventually';

export const presetWith = (radius: number): string => `{ "shape": { "radius": ${radius} } }`;

export function inWorkspace(name: string): string {
  return path.resolve(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? assert.fail('No folder is open.'), name);
}

/** Writes as another program would, without telling the editor. */
export function writeOutside(name: string, text: string): vscode.Uri {
  mkdirSync(path.dirname(inWorkspace(name)), { recursive: true });
  writeFileSync(inWorkspace(name), text);
  return vscode.Uri.file(inWorkspace(name));
}

export async function open(uri: vscode.Uri): Promise<vscode.TextDocument> {
  return (await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One })).document;
}

export async function type(document: vscode.TextDocument, text: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export async function setPreviewSetting(name: string, value: unknown): Promise<void> {
  await vscode.workspace.getConfiguration('stormwright.preview').update(name, value, vscode.ConfigurationTarget.Global);
}

/** For tests that ask what a preview has, and not how it looks. */
export async function drawSparingly(): Promise<void> {
  await setPreviewSetting('maxFps', 1);
  await setPreviewSetting('quality', 'low');
}

function extension(): vscode.Extension<StormwrightApi> {
  return vscode.extensions.getExtension('stormwright.stormwright') ?? assert.fail('The extension is not installed.');
}

export const api = async (): Promise<StormwrightApi> => extension().activate();
export const previews = (): PreviewStatus[] => extension().exports.previews();

export function preview(): PreviewStatus {
  assert.equal(previews().length, 1);
  return previews()[0] as PreviewStatus;
}

/** Opens a file as text, and waits until the preview has loaded it. */
export async function openWithPreview(uri: vscode.Uri): Promise<vscode.TextDocument> {
  const document = await open(uri);
  await vscode.commands.executeCommand('stormwright.openPreviewToSide');
  await eventually(() => assert.equal(preview().loaded?.asset.uri, uri.toString()));
  return document;
}

export const shownRadius = (): number | undefined => preview().loaded?.scene.storms[0]?.preset.shape.radius;

/** Waits until the preview has a storm of that radius, with nothing wrong. */
export function showsRadius(radius: number): Promise<void> {
  return eventually(() => assert.deepEqual([shownRadius(), preview().problems], [radius, []]));
}

/** Waits until a frame of the loaded scene has gone to the GPU. */
export function isDrawn(): Promise<void> {
  return eventually(() => assert.equal(preview().drawn?.revision, preview().loaded?.revision));
}
