import type { Position, Range } from 'vscode-json-languageservice';
import type { Curve } from '../../schemas/curve';
import { actingValue } from './acting-value';
import { holds, rangeOf, valuesIn, type AssetText } from './asset-text';
import { curvePicture, type Shade } from './curve-picture';

export interface HoverText {
  /** It comes from the definitions, and holds no text of the file. */
  markdown: string[];
  range?: Range;
}

/** The help for a key. Anywhere on a curve it is that of the whole curve, with a picture. */
export async function hoverAt(text: AssetText, position: Position, shade: Shade): Promise<HoverText | undefined> {
  const { document, json, library } = text;
  const offset = document.offsetAt(position);
  const curve = valuesIn(text).find(({ field, node }) => field.type === 'curve' && holds(node.parent ?? node, offset));
  const member = curve?.node.parent;
  const help = await library.doHover(document, member ? document.positionAt(member.offset) : position, json);
  const markdown = [help?.contents ?? []].flat().filter((part) => typeof part === 'string' && part !== '') as string[];
  const acting = curve && (actingValue(curve) as Curve | undefined);
  if (!acting || !member) return markdown.length > 0 ? { markdown, range: help?.range } : undefined;

  const fallback = curve.field.default as Curve;
  const dashed = fallback.join() === acting.join() ? undefined : fallback;
  const picture = `![The curve](data:image/svg+xml;base64,${btoa(curvePicture(acting, dashed, shade))})`;
  return {
    markdown: [dashed ? `${picture}  \nThe dashed line is the default.` : picture, ...markdown],
    range: rangeOf(document, member),
  };
}
