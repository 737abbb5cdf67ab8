/** Starts the service's thread in a browser. */
import { Uri, workspace } from 'vscode';
import { messageOf } from '../../schemas/wording';
import type { StartThread } from './protocol';

/** From the script's bytes, as an extension that is installed on a remote machine has no address for a worker. */
async function startWorker(extensionUri: Uri): Promise<Worker> {
  const script = await workspace.fs.readFile(Uri.joinPath(extensionUri, 'dist', 'browser', 'service.js'));
  return new Worker(URL.createObjectURL(new Blob([script.slice()], { type: 'text/javascript' })));
}

export const startThread: StartThread = (extensionUri, onFailure) => {
  const started = startWorker(extensionUri);
  const withWorker = (use: (worker: Worker) => void): void => void started.then(use, () => {});
  started.catch((error) => onFailure(messageOf(error)));
  withWorker((worker) => (worker.onerror = ({ message }) => onFailure(message)));
  return {
    post: (message) => withWorker((worker) => worker.postMessage(message)),
    on: (listener) => withWorker((worker) => (worker.onmessage = ({ data }) => listener(data))),
    dispose: () => withWorker((worker) => worker.terminate()),
  };
};
