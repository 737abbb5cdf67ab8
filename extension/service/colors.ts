/** The editor's swatches and picker are sRGB, while a list in a file is linear. */
import type { Color as PickedColor, ColorInformation } from 'vscode-json-languageservice';
import { hexOf, linearFromSrgb, srgbFromLinear } from '../../schemas/color';
import type { Color } from '../../schemas/field';
import { actingValue } from './acting-value';
import { rangeOf, valuesIn, type AssetText } from './asset-text';

export function colorsIn(text: AssetText): ColorInformation[] {
  return valuesIn(text).flatMap((value) => {
    const linear = value.field.type === 'color' && (actingValue(value) as Color | undefined);
    if (!linear) return [];
    const [red, green, blue] = linear.map(srgbFromLinear) as Color;
    return { range: rangeOf(text.document, value.node), color: { red, green, blue, alpha: 1 } };
  });
}

/** The ways to write a colour, beginning with the one that `written` uses. */
export function spellingsOf({ red, green, blue }: PickedColor, written: string): string[] {
  const linear = [red, green, blue].map(linearFromSrgb) as Color;
  // Four decimals tell all 256 levels of the picker apart.
  const list = `[${linear.map((part) => Number(part.toFixed(4))).join(', ')}]`;
  const hex = `"${hexOf(linear)}"`;
  return written.startsWith('"') ? [hex, list] : [list, hex];
}
