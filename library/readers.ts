/** Where the library reads assets from: the network, or files that the caller holds. */
import { limits } from '../schemas/limits';
import type { FileReader } from '../schemas/load';
import { segmentsOf } from '../schemas/load/paths';
import { quote } from '../schemas/wording';

export type Fetch = (url: string) => Promise<Response>;
export type HeldFiles = Record<string, string | Uint8Array | ArrayBuffer>;

/** `bytes` is empty for a file that is too large to be asked for. */
interface Content {
  size: number;
  bytes: Uint8Array;
}

function readerOf(resolve: FileReader['resolve'], open: (file: string) => Promise<Content | undefined>): FileReader {
  const opened = new Map<string, Promise<Content | undefined>>();
  function contentOf(file: string): Promise<Content | undefined> {
    if (!opened.has(file)) opened.set(file, open(file));
    return opened.get(file) as Promise<Content | undefined>;
  }
  const readBytes = async (file: string): Promise<Uint8Array> => (await contentOf(file))?.bytes ?? new Uint8Array();
  return {
    resolve,
    size: async (file) => (await contentOf(file))?.size,
    readBytes,
    readText: async (file) => new TextDecoder().decode(await readBytes(file)),
    list: async () => [],
  };
}

/** Files are absolute URLs. Each is fetched once. */
export function webFiles(fetch: Fetch): FileReader {
  const resolve = (from: string, path: string): string | undefined => {
    const relative = `./${path.split('/').map(encodeURIComponent).join('/')}`;
    // A data: or blob: URL is in no folder.
    return URL.canParse(relative, from) ? new URL(relative, from).href : undefined;
  };
  return readerOf(resolve, async (url) => {
    const response = await fetch(url);
    // The server of a single-page app answers for any missing file with that page.
    const isMissing = response.status === 404 || (response.ok && isPage(response));
    const size = Number(response.headers.get('content-length'));
    if (isMissing || !response.ok || size > (/\.png$/i.test(url) ? limits.imageBytes : limits.fileBytes)) {
      await response.body?.cancel();
      if (isMissing) return undefined;
      if (!response.ok) throw new Error(`The server answered ${response.status} ${response.statusText}`.trim());
      return { size, bytes: new Uint8Array() };
    }
    return contentIn(new Uint8Array(await response.arrayBuffer()));
  });
}

export const plainPath = (path: string): string => segmentsOf(path).join('/');

/** Files are the keys of `files`, as `plainPath` writes them. */
export function heldFiles(files: HeldFiles): FileReader {
  const byPath = new Map(Object.entries(files).map(([path, content]) => [plainPath(path), bytesOf(path, content)]));
  return readerOf(
    (from, path) => plainPath(`${from}/../${path}`),
    async (file) => {
      const bytes = byPath.get(file);
      return bytes && contentIn(bytes);
    },
  );
}

function bytesOf(path: string, content: HeldFiles[string]): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (content?.byteLength === undefined) throw new TypeError(`${quote(path)} in "files" must be text or bytes.`);
  return ArrayBuffer.isView(content) ? content : new Uint8Array(content);
}

const contentIn = (bytes: Uint8Array): Content => ({ size: bytes.length, bytes });
const isPage = ({ headers }: Response): boolean => headers.get('content-type')?.startsWith('text/html') === true;
