/** Starts the service, and gives it the editor's files and its Problems panel. */
import { createBirpc } from 'birpc';
import { FileType, Uri, commands, languages, window, workspace, type ExtensionContext } from 'vscode';
import { noTimeout, type HostFunctions, type Service, type ServiceFunctions } from '../service/protocol';
import { startThread } from '../service/thread';
import { sizeOf, statOf } from '../workspace-files';
import { toDiagnostic } from './diagnostics';

export function connectService({ extensionUri, subscriptions }: ExtensionContext, noteChecked: () => void): Service {
  const diagnostics = languages.createDiagnosticCollection('stormwright');
  const functions: HostFunctions = {
    async stat(file) {
      const stat = await statOf(Uri.parse(file));
      return sizeOf(stat) === undefined ? undefined : stat;
    },
    async read(file) {
      const bytes = await workspace.fs.readFile(Uri.parse(file));
      // A small Buffer is a view of a shared pool, all of which would be sent.
      return bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
    },
    entries: async (folder) =>
      (await workspace.fs.readDirectory(Uri.parse(folder))).map(([name, type]) => ({
        name,
        isFolder: type === FileType.Directory,
      })),
    isTrusted: () => workspace.isTrusted,
    showProblems(files) {
      // One file at a time: of one call, the editor drops whatever lies past some 1,100 problems.
      for (const [file, problems] of files) {
        diagnostics.set(Uri.parse(file), problems.length > 0 ? problems.map(toDiagnostic) : undefined);
      }
    },
    noteChecked,
  };
  const { post, on, dispose } = startThread(extensionUri, async (reason) => {
    service.$close(new Error(reason));
    diagnostics.clear();
    const message = `Stormwright has stopped checking assets: ${reason}`;
    if (await window.showErrorMessage(message, 'Reload Window')) {
      await commands.executeCommand('workbench.action.reloadWindow');
    }
  });
  const service = createBirpc<ServiceFunctions, HostFunctions>(functions, { post, on, ...noTimeout });
  subscriptions.push(diagnostics, { dispose });
  return service;
}
