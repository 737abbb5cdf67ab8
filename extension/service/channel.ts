import { parentPort } from 'node:worker_threads';
import type { Channel } from './protocol';

/** The service's end of its thread under Node. The browser bundle takes `channel.browser.ts` in its place. */
export const channelToHost: Channel = {
  post: (message) => parentPort.postMessage(message),
  on: (listener) => parentPort.on('message', listener),
};
