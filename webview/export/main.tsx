/** The page that draws an export. The host ends it by closing the page, which also ends the GPU's work. */
import { signal } from '@preact/signals';
import { createBirpc } from 'birpc';
import { render } from 'preact';
import type { ExportHostFunctions } from '../../engine/export/editor-protocol';
import type { ExportFormat } from '../../engine/export/format';
import { editorFormats } from '../../engine/export/formats';
import { describeProgress, type Progress } from '../../engine/export/progress';
import { runExport } from '../../engine/export/run-export';
import { firstFile } from '../../engine/export/sequence';
import { streamZlib } from '../../engine/export/stream-zlib';
import { requestGpu } from '../../engine/renderer/device';
import { Renderer } from '../../engine/renderer/renderer';
import { messageOf } from '../../schemas/wording';
import { Button } from '../controls/toolkit';
import { host as editor } from '../host';
import './export.css';
import { hostFolder } from './host-folder';
import { encodeVideo } from './video';

const reportEveryMs = 200;
const noAdapter =
  'Exporting needs WebGPU, and no adapter was found. On Linux, close VS Code and start it with ' +
  '--enable-unsafe-webgpu --enable-features=Vulkan. The stormwright command exports without an editor.';

const host = createBirpc<ExportHostFunctions>(
  {},
  {
    post: (message) => editor.postMessage(message),
    on: (receive) => window.addEventListener('message', ({ data }) => receive(data)),
    timeout: -1,
  },
);
const title = signal('');
const status = signal('Preparing the storm…');
const share = signal<number | undefined>(undefined);
let reportedAt = -Infinity;

function onProgress(progress: Progress): void {
  if (performance.now() - reportedAt < reportEveryMs && progress.share < 1) return;
  reportedAt = performance.now();
  [status.value, share.value] = [describeProgress(progress), progress.share];
  void host.report(progress);
}

async function run(): Promise<void> {
  const { format: name, job, resume } = await host.begin();
  title.value = `Exporting ${job.name}`;
  const gpu = navigator.gpu && (await requestGpu(navigator.gpu));
  if (!gpu) throw new Error(noAdapter);
  const format = editorFormats[name] as ExportFormat;
  const [first, encoding] = firstFile(format, job)?.still ?? [];
  const renderer = await Renderer.create(gpu.device, undefined, first, encoding);
  const platform = { zlib: streamZlib, encodeVideo, folder: hostFolder(host), signal: new AbortController().signal };
  await runExport(format, job, { ...gpu, ...platform, renderer, resume, onProgress });
}

render(
  <main>
    <h1>{title}</h1>
    <progress value={share} aria-label="Progress" />
    <p role="status">{status}</p>
    <p class="aside">This tab does the drawing. You can work in other tabs meanwhile, and closing it cancels.</p>
    <Button isSecondary onClick={() => void host.cancel()}>
      Cancel
    </Button>
  </main>,
  document.body,
);
void run().then(
  () => host.end(),
  (error: unknown) => host.end(messageOf(error)),
);
