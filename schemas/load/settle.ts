import { assetKinds, type AssetKind } from '../kinds';
import { authoredAt, fill, flatten, lineageOf, type Authored } from './authored';
import type { Report, Site } from './source';

/**
 * The value that a linked asset acts as. Its rules, and those of the assets in it, see inherited values. `origins` is
 * told the file of each asset.
 */
export function settle(kind: AssetKind, asset: Authored, report: Report, origins?: Map<object, string>): unknown {
  const flat = flatten(kind.root, asset);
  const value = fill(kind.body, flat, (field, target) => settle(assetKinds[field.kind], target, report, origins));
  const sources = lineageOf(asset).map(({ site }) => site?.source);
  // An override is in none of the files, so its -1 puts it ahead of them all.
  const generation = (site: Site): number => sources.indexOf(site.source);
  const sitesOf = (paths: string[]): Site[] => paths.flatMap((path) => authoredAt(flat, path)?.site ?? []);
  const settled = kind.settle(value, (code, paths, message, causes = [], remedy = {}) => {
    if (sitesOf(paths).length === 0) return;
    const site = sitesOf([...paths, ...causes]).reduce((a, b) => (generation(b) < generation(a) ? b : a));
    report(code, site, message, site === sitesOf(paths.slice(0, 1))[0] ? remedy : { fixes: remedy.fixes });
  });
  if (asset.site) origins?.set(settled as object, asset.site.source.file);
  return settled;
}
