/** What stands in for the picture while there is none. */
import type { ComponentChildren, JSX } from 'preact';
import { isError } from '../../../schemas/problem';
import { Button, Icon, Spinner } from '../../controls/toolkit';
import type { PreviewProps } from '../storm-view';

function Failure({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="placeholder" role="alert">
      <div>
        <h1>
          <Icon name="warning" /> {title}
        </h1>
        {children}
      </div>
    </div>
  );
}

export function Placeholder({ model, session }: PreviewProps): JSX.Element | null {
  const state = session.state.value;
  const tryAgain = <Button onClick={() => void session.start()}>Try again</Button>;

  switch (state.kind) {
    case 'no-adapter':
      return (
        <Failure title="No WebGPU adapter was found">
          <p>On Linux, VS Code often has none until it is started with two flags. Close all its windows, then run:</p>
          <pre>code --enable-unsafe-webgpu --enable-features=Vulkan</pre>
          <p>
            They belong on the command line: <code>argv.json</code> is reported not to carry them. If VS Code runs in a
            browser, start Chrome or Chromium with the same flags.
          </p>
          <p class="aside">Editing and validation work without a GPU.</p>
          {tryAgain}
        </Failure>
      );
    case 'lost':
      return (
        <Failure title="The GPU device was lost again">
          <p>The preview has stopped, so as not to keep resetting the GPU. Editing and validation still work.</p>
          {tryAgain}
        </Failure>
      );
    case 'failed':
      return (
        <Failure title="The storm could not be drawn">
          <pre>{state.message}</pre>
          {tryAgain}
        </Failure>
      );
  }
  if (session.painted.value) return null;
  const isBroken = !model.loaded.value && model.snapshot.value?.problems.some(isError);
  // Without a GPU, an animation takes its time from the cores that compile.
  const sign = session.isSoftware.value ? <Icon name="watch" /> : <Spinner />;
  return (
    <div class="placeholder waiting" role="status">
      <div>
        {!isBroken && sign}
        <p class="aside">{isBroken ? 'The storm will appear once the file has no errors.' : 'Preparing the storm…'}</p>
      </div>
    </div>
  );
}
