import type { FileReader } from '../load';

export interface FolderEntry {
  name: string;
  /** A link to a folder is not one, so that a search cannot loop. */
  isFolder: boolean;
}

/** Files that can be searched as well as read. */
export interface FileTree extends FileReader {
  entries(folder: string): Promise<FolderEntry[]>;
  child(folder: string, name: string): string;
  /** The file's whole path, unescaped, with forward slashes and none at the end. */
  pathOf(file: string): string;
}

/** What all spellings of a path have in common, since a file matters to a reference in any letter case. */
export function placeOf(path: string): string {
  return path.normalize().toLowerCase();
}

/** The folders above a path, nearest first. */
export function* foldersAbove(path: string): Generator<string> {
  for (let end = path.length; end > 0 && (end = path.lastIndexOf('/', end - 1)) >= 0;) yield path.slice(0, end);
}

/** Whether a place is one of these, or below one. */
export function isWithin(place: string, places: Set<string>): boolean {
  return places.has(place) || [...foldersAbove(place)].some((folder) => places.has(folder));
}

/** Files by their places, which can be looked up by any folder above them as well. */
export class PlaceMap {
  private readonly byPlace = new Map<string, string[]>();
  /** Every folder that has ever held a file. Only these need a search. */
  private readonly folders = new Set<string>();

  add(place: string, file: string): void {
    this.byPlace.set(place, [...(this.byPlace.get(place) ?? []), file]);
    for (const folder of foldersAbove(place)) {
      if (this.folders.has(folder)) break;
      this.folders.add(folder);
    }
  }

  delete(place: string, file: string): void {
    const others = this.byPlace.get(place)?.filter((other) => other !== file) ?? [];
    if (others.length > 0) this.byPlace.set(place, others);
    else this.byPlace.delete(place);
  }

  /** The files at these places or below them. */
  within(places: string[]): string[] {
    const wanted = new Set(places);
    const candidates = places.some((place) => this.folders.has(place)) ? this.byPlace.keys() : wanted;
    return [...candidates].flatMap((place) => (isWithin(place, wanted) && this.byPlace.get(place)) || []);
  }
}
