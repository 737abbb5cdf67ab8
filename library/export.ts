/** `stormwright/export`: the files that `stormwright export` writes, made in memory on the caller's device. */
import { splitName, type ExportFormat, type ExportJob } from '../engine/export/format';
import { exportFormats } from '../engine/export/formats';
import { parseOptions } from '../engine/export/options';
import type { panoramaFormat } from '../engine/export/pictures/panorama-format';
import type { pictureFormat } from '../engine/export/pictures/picture-format';
import { runExport } from '../engine/export/run-export';
import { timeOptions } from '../engine/export/sequence';
import { streamZlib } from '../engine/export/stream-zlib';
import type { texturesFormat } from '../engine/export/textures/textures-format';
import type { atlasFormat } from '../engine/export/volumes/atlas-format';
import type { ktx2Format } from '../engine/export/volumes/ktx2-format';
import type { vdbFormat } from '../engine/export/volumes/vdb-format';
import { gpuOf } from '../engine/renderer/device';
import { Renderer } from '../engine/renderer/renderer';
import type { Scene } from '../schemas/scene';
import { oneOf } from '../schemas/typed';
import { quote } from '../schemas/wording';
import { asAssetError } from './asset-error';
import { MemoryFolder } from './memory-folder';

interface Formats {
  picture: typeof pictureFormat;
  panorama: typeof panoramaFormat;
  vdb: typeof vdbFormat;
  ktx2: typeof ktx2Format;
  atlas: typeof atlasFormat;
  textures: typeof texturesFormat;
}

export interface ExportRequest<Format extends keyof Formats = keyof Formats> {
  format: Format;
  /** Of the main file, whose extension chooses among the format's. For `textures`, what each name begins with. */
  name: string;
  /** The format's flags, as the CLI takes them: `--flip-green` is `flipGreen: true`. */
  options?: { [Key in keyof Formats[Format]['options']]?: string | number | boolean };
  /** Seconds. */
  time?: number;
  signal?: AbortSignal;
  /** With the share that is done, 0–1. */
  onProgress?: (share: number) => void;
}

export class Exporter {
  /** It has a renderer of its own, so a game that draws on the same device is not disturbed. */
  static async create(device: GPUDevice): Promise<Exporter> {
    return new Exporter(device, await Renderer.create(device));
  }

  private queue: Promise<unknown> = Promise.resolve();
  private isDestroyed = false;

  private constructor(
    private readonly device: GPUDevice,
    private readonly renderer: Renderer,
  ) {}

  /** The main file and then any others. Calls take turns. For a runtime as it is, pass its `scene` and `time`. */
  async export<Format extends keyof Formats>(scene: Scene, request: ExportRequest<Format>): Promise<File[]> {
    if (this.isDestroyed) throw new Error('This exporter has been destroyed.');
    const format = exportFormats[oneOf('"format"', request.format, Object.keys(exportFormats))] as ExportFormat;
    const job = jobOf(format, scene, request as ExportRequest);
    const folder = new MemoryFolder();
    const done = this.queue.then(() =>
      runExport(format, job, {
        ...gpuOf(this.device),
        ...{ renderer: this.renderer, zlib: streamZlib, folder },
        signal: request.signal ?? new AbortController().signal,
        onProgress: ({ share }) => request.onProgress?.(share),
      }),
    );
    this.queue = done.catch(() => undefined);
    await done.catch((error: unknown) => Promise.reject(asAssetError(error)));
    return folder.files;
  }

  /** Frees its textures and buffers once the exports under way have ended, and leaves the device alone. */
  async destroy(): Promise<void> {
    this.isDestroyed = true;
    await this.queue;
    this.renderer.destroy();
  }
}

function jobOf(format: ExportFormat, scene: Scene, { name, options = {}, time = 0 }: ExportRequest): ExportJob {
  if (!Array.isArray(scene?.storms)) throw new TypeError('Pass a scene, as loadScene gives it.');
  if (!name) throw new TypeError('"name" must be the name of a file.');
  if (format.extensions.length > 0) oneOf('The extension of "name"', splitName(name)[1], format.extensions);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const texts = given.map(([key, value]) => [oneOf('An option', key, Object.keys(format.options)), String(value)]);
  return {
    ...{ scene, name, asset: { kind: 'scene', value: scene } },
    options: parseOptions(format.options, Object.fromEntries(texts), quote),
    time: timeOptions.time.parse('"time"', String(time)),
  };
}
