import type { Channel } from './protocol';

/** The service's end of its thread in a browser. */
export const channelToHost: Channel = {
  post: (message) => self.postMessage(message),
  on: (listener) => self.addEventListener('message', (event) => listener((event as MessageEvent).data)),
};
