/** Reads what VS Code shows of the workspace, for the tests that run inside it. */
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../launch/eventually';

export const extension = (): vscode.Extension<unknown> =>
  vscode.extensions.getExtension('stormwright.stormwright') ?? assert.fail('The extension is not installed.');

export const activated = async (): Promise<unknown> => extension().activate();

export async function ask<Answer>(command: string, ...args: unknown[]): Promise<Answer> {
  return vscode.commands.executeCommand<Answer>(command, ...args);
}

export const codeOf = ({ code }: vscode.Diagnostic): unknown => (typeof code === 'object' ? code.value : code);

/** Waits until a file has exactly these problems, from whichever extension. */
export function hasCodes(uri: vscode.Uri, codes: string[]): Promise<void> {
  return eventually(() => assert.deepEqual(vscode.languages.getDiagnostics(uri).map(codeOf), codes, uri.path));
}

export async function withSetting(name: string, value: unknown, action: () => Promise<void>): Promise<void> {
  const set = (to: unknown): Thenable<void> =>
    vscode.workspace.getConfiguration().update(name, to, vscode.ConfigurationTarget.Global);
  await set(value);
  try {
    await action();
  } finally {
    await set(undefined);
  }
}
