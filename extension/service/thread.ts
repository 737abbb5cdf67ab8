/** Starts the service's thread under Node. The browser bundle takes `thread.browser.ts` in its place. */
import { Worker } from 'node:worker_threads';
import type { StartThread } from './protocol';

export const startThread: StartThread = (extensionUri, onFailure) => {
  const worker = new Worker(`${extensionUri.fsPath}/dist/service.js`);
  worker.on('error', ({ message }) => onFailure(message));
  return {
    post: (message) => worker.postMessage(message),
    on: (listener) => worker.on('message', listener),
    dispose: () => worker.terminate(),
  };
};
