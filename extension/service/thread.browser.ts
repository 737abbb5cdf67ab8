/** The two ends of the service's thread in a browser. */
import type { Channel, StartThread } from './protocol';

function channelOf(port: Pick<MessagePort, 'postMessage'> & { onmessage: unknown }): Channel {
  return {
    post: (message) => port.postMessage(message),
    on: (listener) => void (port.onmessage = ({ data }: MessageEvent) => listener(data)),
  };
}

export const startThread: StartThread = (extensionUri, onFailure) => {
  const worker = new Worker(extensionUri.with({ path: `${extensionUri.path}/dist/browser/service.js` }).toString(true));
  worker.onerror = ({ message }) => onFailure(message);
  return { ...channelOf(worker), dispose: () => worker.terminate() };
};

export function channelToHost(): Channel {
  return channelOf(self as unknown as DedicatedWorkerGlobalScope);
}
