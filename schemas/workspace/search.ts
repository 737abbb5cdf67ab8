/** Finds the assets in a folder. */
import { Minimatch } from 'minimatch';
import { assetKindOf } from '../kinds';
import { foldersAbove, placeOf, type FileTree } from './file-tree';

export interface Root {
  folder: string;
  /** Globs from the folder, as in VS Code's `files.exclude`. One that matches a folder leaves out all that is in it. */
  excludes: string[];
}

const skippedFolders = new Set(['node_modules', '.git']);
const globSyntax = { dot: true, noext: true, nonegate: true, nocomment: true, platform: 'linux' } as const;

function exclusionTest(excludes: string[]): (path: string) => boolean {
  const globs = excludes.map((glob) => new Minimatch(glob.replace(/^\.?\/|\/(\*\*)?$/g, ''), globSyntax));
  return (path) => globs.some((glob) => glob.match(path));
}

/**
 * The assets below a root, or with `places` only those at or below one of them. Even then it descends from the root,
 * so that a path counts exactly when a whole search would come to it: in that letter case, and through no link.
 */
export async function searchRoot(tree: FileTree, { folder, excludes }: Root, places?: string[]): Promise<string[]> {
  const isExcluded = exclusionTest(excludes);
  const rootPlace = placeOf(tree.pathOf(folder));
  const wanted = new Set(places);
  const onTheWay = new Set(places?.flatMap((place) => [...foldersAbove(place)]));
  const assets: string[] = [];

  async function visit(parent: string, prefix: string, takesAll: boolean): Promise<void> {
    for (const { name, isFolder } of await tree.entries(parent)) {
      if (isFolder ? skippedFolders.has(name) : !assetKindOf(name)) continue;
      const path = prefix + name;
      const place = takesAll ? '' : `${rootPlace}/${placeOf(path)}`;
      const isWanted = takesAll || wanted.has(place);
      if (!(isWanted || (isFolder && onTheWay.has(place))) || isExcluded(path)) continue;
      if (isFolder) await visit(tree.child(parent, name), `${path}/`, isWanted);
      else assets.push(tree.child(parent, name));
    }
  }

  const takesAll = !places || [rootPlace, ...foldersAbove(rootPlace)].some((place) => wanted.has(place));
  if (takesAll || onTheWay.has(rootPlace)) await visit(folder, '', takesAll);
  return assets;
}
