/** Follows references. */
import { fieldOf, isPathField, type Field, type GroupField, type ListField, type ReferenceField } from '../field';
import { assetKinds } from '../kinds';
import { limits } from '../limits';
import { quote } from '../wording';
import type { Authored } from './authored';
import type { Findings, Library } from './library';
import type { Report, Site } from './source';

export interface Linking extends Findings {
  library: Library;
}

/** One `extends` on the way from an asset to its ancestors. */
interface Step {
  reference: string;
  site: Site;
}

const keysWithPaths = new WeakMap<GroupField, string[]>();

/** The keys of a group that hold a path, or have one somewhere below them. Most have none. */
function keysToFollow(group: GroupField): string[] {
  const holdsPath = (field: Field): boolean => {
    if (field.type === 'group' || field.type === 'list')
      return keysToFollow(field.type === 'list' ? field.item : field).length > 0;
    return isPathField(field);
  };
  const keys =
    keysWithPaths.get(group) ?? Object.entries(group.fields).flatMap(([key, field]) => (holdsPath(field) ? key : []));
  keysWithPaths.set(group, keys);
  return keys;
}

/** The same with a target for every reference that can be followed. `steps` is how `extends` led here. */
export async function link(
  field: GroupField | ListField,
  authored: Authored,
  linking: Linking,
  steps: Step[] = [],
): Promise<Authored> {
  let children: Map<string, Authored> | undefined;
  for (const key of field.type === 'list' ? (authored.children?.keys() ?? []) : keysToFollow(field)) {
    const child = authored.children?.get(key);
    if (!child) continue;
    const childField = field.type === 'list' ? field.item : fieldOf(field, key);
    children ??= new Map(authored.children);
    if (childField?.type === 'group' || childField?.type === 'list') {
      children.set(key, await link(childField, child, linking));
    } else if (childField?.type === 'reference') {
      const onward =
        key === 'extends' && child.site ? [...steps, { reference: String(child.value), site: child.site }] : [];
      children.set(key, { ...child, target: await follow(childField, child, linking, onward) });
    } else if (child.site && !child.contents) {
      const open = childField?.type === 'material' ? 'openMaterial' : 'openImage';
      children.set(key, { ...child, contents: await linking.library[open](String(child.value), child.site, linking) });
    }
  }
  return children ? { ...authored, children } : authored;
}

async function follow(
  { kind }: ReferenceField,
  { value, site, target }: Authored,
  linking: Linking,
  steps: Step[],
): Promise<Authored | undefined> {
  if (!target && site) {
    const reading = await linking.library.open(String(value), site, kind, linking);
    reading?.problems.forEach((problem) => linking.problems.push(problem));
    target = reading?.authored;
  }
  if (!target || !canExtend(steps, target.site?.source.file, linking.report)) return undefined;
  return link(assetKinds[kind].root, target, linking, steps);
}

function canExtend(steps: Step[], file: string | undefined, report: Report): boolean {
  const fileOf = (step: Step): string => step.site.source.file;
  const start = steps.findIndex((step) => fileOf(step) === file);
  if (start >= 0) {
    // Told from the file that sorts first, so that it is one and the same problem wherever the cycle is entered.
    const cycle = steps.slice(start);
    const first = cycle.reduce((a, b) => (fileOf(b) < fileOf(a) ? b : a));
    const turn = cycle.indexOf(first);
    const route = [...cycle.slice(turn), ...cycle.slice(0, turn)].map((step) => quote(step.reference)).join(' → ');
    report('extends-cycle', first.site, `"extends" leads back to this file: ${route}. Remove one of the links.`);
    return false;
  }
  if (steps[0] && steps.length > limits.extendsDepth) {
    report('limit', steps[0].site, `This chain of "extends" is longer than the limit of ${limits.extendsDepth}.`);
    return false;
  }
  return true;
}
