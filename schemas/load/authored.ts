import { fieldOf, valuesOf, type Field, type GroupField, type ReferenceField } from '../field';
import type { Material } from '../material/material';
import type { FlowImage } from '../paint/image';
import type { Site } from './source';

/** What was written for one key, checked and clamped. A key that was left out has no entry. */
export interface Authored {
  site?: Site;
  /** For anything but a group, or a list that is not packed. A reference holds its path. */
  value?: unknown;
  /** A group's keys, or a list's indices. */
  children?: Map<string, Authored>;
  /** The asset that a reference leads to, once it has been read. */
  target?: Authored;
  /** The image or the material that a path leads to, once it has been read. */
  contents?: FlowImage | Material;
}

export function withChild(parent: Authored | undefined, key: string, child: Authored): Authored {
  return { ...parent, children: new Map(parent?.children).set(key, child) };
}

export function authoredAt(root: Authored, path: string): Authored | undefined {
  const dot = path.indexOf('.');
  const child = root.children?.get(dot < 0 ? path : path.slice(0, dot));
  return child && dot >= 0 ? authoredAt(child, path.slice(dot + 1)) : child;
}

/** Groups merge key by key. Anything else in `over` replaces what is in `under`. */
export function merge(field: Field | undefined, under: Authored | undefined, over: Authored): Authored {
  if (field?.type !== 'group' || !under) return over;
  const children = new Map<string, Authored>();
  under.children?.forEach((child, key) => children.set(key, child));
  over.children?.forEach((child, key) =>
    children.set(key, child.children ? merge(fieldOf(field, key), children.get(key), child) : child),
  );
  return { site: under.site, children };
}

/** An asset, then the one that it extends, and so on. */
export function lineageOf(asset: Authored): Authored[] {
  const parent = asset.children?.get('extends')?.target;
  return parent ? [asset, ...lineageOf(parent)] : [asset];
}

/** An asset with everything that it inherits. */
export function flatten(root: GroupField, asset: Authored): Authored {
  return lineageOf(asset).reduceRight((under, over) => merge(root, under, over));
}

/** The plain value, with defaults for all that was left out. */
export function fill(
  field: Field,
  authored: Authored | undefined,
  valueOfTarget: (field: ReferenceField, target: Authored) => unknown,
  fallback: unknown = field.default,
): unknown {
  if (!authored) return fallback;
  switch (field.type) {
    case 'group':
      return valuesOf(field.fields, (child, key) =>
        fill(
          child,
          authored.children?.get(key),
          valueOfTarget,
          (fallback as Record<string, unknown> | undefined)?.[key],
        ),
      );
    case 'list':
      if (field.packed) return authored.value;
      return [...(authored.children?.values() ?? [])].map((item, index) =>
        fill(field.item, item, valueOfTarget, field.itemDefault(index)),
      );
    case 'reference':
      return authored.target ? valueOfTarget(field, authored.target) : fallback;
    case 'image':
    case 'material':
      return authored.contents;
    default:
      return authored.value;
  }
}
