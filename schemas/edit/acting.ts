/** What an editor shows after an intent, worked out at once, while the host is still editing the text. */
import type { EditorContent, VisualKind } from '../editor-protocol';
import { assetKinds } from '../kinds';
import type { Authored } from '../load/authored';
import { check } from '../load/check';
import { nodeOf } from '../load/parse';
import { settle } from '../load/settle';
import { startOf } from '../load/source';
import { withIntent } from '../paint/draft';
import type { Preset } from '../preset';
import { applyIntent, type Intent, type JsonObject } from './intent';

const nowhere = startOf({ file: '', text: '' });
const ignore = (): void => {};

/** Throws if the intent does not fit. A changed reference is followed only by the host. */
export function contentAfter(kind: VisualKind, content: EditorContent, intent: Intent): EditorContent {
  const written = applyIntent(content.written, intent);
  if (kind === 'preset') {
    const { profile, flow } = content.value as Preset;
    const preset = presetOf([written, ...content.ancestors.map((ancestor) => ancestor.written)]);
    return { ...content, written, value: { ...preset, profile, flow } };
  }
  return { ...content, written, value: withIntent(kind, content.value, intent) };
}

/** Presets are small, so the loader's own steps run on the whole lineage, and clamps and rules act just as they will. */
function presetOf(lineage: JsonObject[]): Preset {
  const { preset } = assetKinds;
  const authored = lineage.reduceRight((target: Authored | undefined, written) => {
    const own = check(preset.root, { node: nodeOf(written, nowhere), path: '', report: ignore });
    return { ...own, children: new Map(own?.children).set('extends', { target }) };
  }, undefined);
  return settle(preset, authored ?? {}, ignore) as Preset;
}
