import type { FileReader } from './file-reader';
import { segmentsOf } from './paths';
import type { Site } from './source';

export interface Destination {
  file: string;
  /** The path and the file as they are on disk, if that is in another letter case. */
  onDisk?: { path: string; file: string };
}

/** Finds how paths are spelled on disk, so that an asset that loads on Windows or macOS also loads on Linux. */
export class PathSpeller {
  /** Each folder's entries, by their lower-case form. */
  private readonly folders = new Map<string, Promise<Map<string, string[]>>>();
  private readonly destinations = new WeakMap<Site, Promise<Destination | undefined>>();

  constructor(private readonly files: FileReader) {}

  /** Where the path that is written at a site leads. Undefined if the site's file is in no folder. */
  follow(path: string, site: Site): Promise<Destination | undefined> {
    // The values of an override share their site.
    if (site.source.override !== undefined) return this.find(site.source.file, segmentsOf(path));
    const destination = this.destinations.get(site) ?? this.find(site.source.file, segmentsOf(path));
    this.destinations.set(site, destination);
    return destination;
  }

  private async find(from: string, segments: string[]): Promise<Destination | undefined> {
    const written = segments.join('/');
    const file = this.files.resolve(from, written);
    if (file === undefined) return undefined;
    const path = (await this.spell(from, segments)).join('/');
    if (path === written) return { file };
    const onDisk = { path, file: this.files.resolve(from, path) ?? file };
    // macOS can list an accented letter in its decomposed form, which is no difference of case.
    return path.normalize() === written.normalize() ? { file: onDisk.file } : { file, onDisk };
  }

  /** The path's segments as the entries that they match are spelled. The rest stay as they are. */
  private async spell(from: string, segments: string[]): Promise<string[]> {
    const spelled = [...segments];
    for (const [index, segment] of segments.entries()) {
      if (segment === '..') continue;
      const folder = this.files.resolve(from, ['.', ...spelled.slice(0, index)].join('/'));
      const name = segment.normalize();
      const matches = folder === undefined ? undefined : (await this.entriesOf(folder)).get(name.toLowerCase());
      if (!matches?.[0]) break;
      if (!matches.includes(segment))
        spelled[index] = matches.find((match) => match.normalize() === name) ?? matches[0];
    }
    return spelled;
  }

  private entriesOf(folder: string): Promise<Map<string, string[]>> {
    const entries = this.folders.get(folder) ?? this.list(folder);
    this.folders.set(folder, entries);
    return entries;
  }

  private async list(folder: string): Promise<Map<string, string[]>> {
    const entries = new Map<string, string[]>();
    // Whether the file is there is decided by reading it, so a folder that cannot be listed just offers no spellings.
    for (const entry of await this.files.list(folder).catch(() => [])) {
      const name = entry.normalize().toLowerCase();
      entries.set(name, [...(entries.get(name) ?? []), entry]);
    }
    return entries;
  }
}
