import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../launch/eventually';
import { materialWith } from '../unit/materials';
import { inWorkspace, open, type, writeOutside } from './editor';
import { activated, ask, extension, hasCodes } from './problems';

const naming = (material: string): string => `{ "clouds": { "material": "${material}" } }`;

describe('a cloud material in the workspace', () => {
  before(activated);
  after(() => vscode.commands.executeCommand('workbench.action.closeAllEditors'));

  it('has a fault shown once, closed or as it is typed, just as validate shows it', async () => {
    const shader = writeOutside('skies/sky.wgsl', materialWith('cloud.top = at.hight;'));
    for (const name of ['a', 'b']) writeOutside(`skies/${name}.storm-scene.json`, naming('sky.wgsl'));
    await hasCodes(shader, ['material-compile']);
    const [{ range, message }] = vscode.languages.getDiagnostics(shader) as [vscode.Diagnostic];
    const cli = [path.join(extension().extensionPath, 'dist/cli.js'), 'validate', 'skies', '--format', 'json'];
    assert.throws(
      () => execFileSync(process.execPath, cli, { cwd: inWorkspace('.') }),
      ({ status, stdout }: { status: number; stdout: Buffer }) => {
        const place = { file: 'skies/sky.wgsl', line: 4, column: range.start.character + 1 };
        assert.deepEqual(JSON.parse(`${stdout}`), [{ ...place, severity: 'error', code: 'material-compile', message }]);
        return status === 1 && range.start.line === 3;
      },
    );

    const document = await open(shader);
    await type(document, materialWith('').replace('cloud_material', 'clouds'));
    await hasCodes(shader, ['material-contract']);
    await type(document, materialWith(''));
    await hasCodes(shader, []);
    await document.save();
  });

  it('is created by a quick fix, found from its reference, and followed through a rename', async () => {
    const scene = await open(writeOutside('skies/c.storm-scene.json', naming('new.wgsl')));
    const onPath = new vscode.Position(0, 30);
    await hasCodes(scene.uri, ['missing-reference']);
    const [fix] = await ask<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      scene.uri,
      new vscode.Range(onPath, onPath),
    );
    await ask(fix?.command?.command ?? '', ...(fix?.command?.arguments ?? []));
    await hasCodes(scene.uri, []);
    const [{ uri }] = await ask<[vscode.Location]>('vscode.executeDefinitionProvider', scene.uri, onPath);
    assert.match((await vscode.workspace.openTextDocument(uri)).getText(), /fn cloud_material/);
    assert.deepEqual(vscode.languages.getDiagnostics(uri), []);

    const rename = new vscode.WorkspaceEdit();
    rename.renameFile(uri, vscode.Uri.file(inWorkspace('skies/moved/old.wgsl')));
    assert.ok(await vscode.workspace.applyEdit(rename));
    await eventually(() => assert.deepEqual([scene.getText(), scene.isDirty], [naming('moved/old.wgsl'), false]));
    await hasCodes(scene.uri, []);
  });
});
