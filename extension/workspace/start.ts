import { EventEmitter, ProgressLocation, Uri, commands, window, type Event, type ExtensionContext } from 'vscode';
import type { AssetKindName } from '../../schemas/kinds';
import { describeSummary, type Summary } from '../../schemas/problem';
import { Debounce } from '../debounce';
import { registerJsonFeatures } from '../language/json-features';
import { registerReferenceFeatures } from '../language/reference-features';
import { registerValueFeatures } from '../language/value-features';
import type { Service } from '../service/protocol';
import { connectService } from './connection';
import { registerExplanations } from './diagnostics';
import { registerNewCommands } from './new-asset';
import { currentRoots, reportDocuments, reportFiles, reportFolders } from './news';
import { followRenames } from './renames';
import { registerStormsView } from './storms-view';
import { walkthrough } from './walkthrough';

/** The assets of the workspace. Answers take in every change that the editor has told of by the time of the call. */
export interface WorkspaceIndex {
  /** In order of path. */
  assets(kind: AssetKindName): Promise<Uri[]>;
  /** The assets that lead to this file, directly or through others. */
  usersOf(file: Uri): Promise<Uri[]>;
  /** Fires when either answer may have changed. */
  onDidChange: Event<void>;
}

/** Problems follow each keystroke. The Storms view, hints and lenses wait for a pause. */
const quietMs = 150;

/** Reads every asset afresh, which also finds what changed where the editor does not watch. */
async function validateWorkspace(service: Service): Promise<Summary> {
  const progress = { location: ProgressLocation.Window, title: 'Checking storms' };
  const summary = await window.withProgress(progress, () => service.scan(currentRoots()));
  if (summary.errors + summary.warnings > 0) await commands.executeCommand('workbench.actions.view.problems');
  void window.showInformationMessage(
    summary.assets > 0 ? describeSummary(summary) : 'This workspace has no storm assets.',
  );
  return summary;
}

async function openWalkthrough(extensionId: string): Promise<void> {
  const id = `${extensionId}#${walkthrough.id}`;
  // VS Code reads the walkthroughs of extensions on first use, and until it is done opens another in place of ours.
  // Marking a step that does not exist is such a use, and changes nothing.
  await commands.executeCommand('welcome.markStepIncomplete', `${id}#none`).then(undefined, () => {});
  await commands.executeCommand('workbench.action.openWalkthrough', id);
}

export function startWorkspace(context: ExtensionContext): WorkspaceIndex {
  const checks = new EventEmitter<void>();
  const afterChecks = new Debounce(quietMs, () => checks.fire());
  const service = connectService(context, () => afterChecks.schedule());
  context.subscriptions.push(
    checks,
    afterChecks,
    ...reportFiles(service),
    ...reportDocuments(service),
    ...reportFolders(service),
    ...followRenames(service),
    ...registerJsonFeatures(service),
    ...registerValueFeatures(service, checks.event),
    ...registerReferenceFeatures(service, checks.event),
    ...registerStormsView(service, checks.event),
    ...registerNewCommands(),
    registerExplanations(context.extensionUri),
    commands.registerCommand('stormwright.validateWorkspace', () => validateWorkspace(service)),
    commands.registerCommand('stormwright.openWalkthrough', () => openWalkthrough(context.extension.id)),
  );
  const toUris = (files: string[]): Uri[] => files.map((file) => Uri.parse(file));
  return {
    assets: (kind) => service.assets(kind).then(toUris),
    usersOf: (file) => service.usersOf(file.toString()).then(toUris),
    onDidChange: checks.event,
  };
}
