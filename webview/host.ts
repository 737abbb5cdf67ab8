/** The way to the extension host, and to the state that VS Code keeps for this tab across reloads and moves. */
import { signal } from '@preact/signals';
import type { FromEditor, ToEditor } from '../schemas/editor-protocol';
import type { HostMessage, PreviewMessage } from '../schemas/protocol';

declare function acquireVsCodeApi(): {
  postMessage(message: PreviewMessage | FromEditor): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export const host = acquireVsCodeApi();

/** After the extension host restarts, a webview still looks alive, but nobody is listening to it. */
export const isHostSilent = signal(false);

const pingEveryMs = 2000;
const allowedMisses = 3;

export function connect<Message extends HostMessage | ToEditor = HostMessage>(
  receive: (message: Message) => void,
): void {
  let unanswered = 0;
  let greeting: PreviewMessage = { type: 'ready' };
  window.addEventListener('message', ({ data }: MessageEvent<Message>) => {
    unanswered = 0;
    isHostSilent.value = false;
    if (data.type === 'snapshot') greeting = { type: 'ping' };
    receive(data);
  });
  setInterval(() => {
    isHostSilent.value = unanswered++ >= allowedMisses;
    // Whatever the host said while it could not be heard, a new snapshot makes up for.
    if (isHostSilent.value) greeting = { type: 'ready' };
    host.postMessage(greeting);
  }, pingEveryMs);
  host.postMessage(greeting);
}
