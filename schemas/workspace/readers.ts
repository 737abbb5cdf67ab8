import { PlaceMap, placeOf, type FileTree } from './file-tree';

/** For each file that has been tried, whether or not it exists, the assets that led to it. An asset leads to itself. */
export class Readers {
  private readonly byFile = new Map<string, Set<string>>();
  private readonly places = new PlaceMap();

  constructor(private readonly tree: FileTree) {}

  of(file: string): string[] {
    return [...(this.byFile.get(file) ?? [])];
  }

  has(file: string): boolean {
    return this.byFile.has(file);
  }

  files(): string[] {
    return [...this.byFile.keys()];
  }

  /** The files at or below these paths, in any letter case. */
  filesWithin(paths: Iterable<string>): string[] {
    return this.places.within([...paths].map((path) => this.placeOf(path)));
  }

  replace(asset: string, before: string[], after: string[]): void {
    for (const file of after) {
      if (this.byFile.get(file)?.add(asset)) continue;
      this.byFile.set(file, new Set([asset]));
      this.places.add(this.placeOf(file), file);
    }
    for (const file of before) {
      const readers = this.byFile.get(file);
      if (after.includes(file) || !readers?.delete(asset) || readers.size > 0) continue;
      this.byFile.delete(file);
      this.places.delete(this.placeOf(file), file);
    }
  }

  private placeOf(file: string): string {
    return placeOf(this.tree.pathOf(file));
  }
}
