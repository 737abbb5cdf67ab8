import { linearFromSrgb, srgbFromLinear } from '../../schemas/color';
import type { Color, Vec3 } from '../../schemas/field';

/** Hue in degrees, then saturation and value from 0 to 1, of the sRGB encoding, as in any colour picker. */
export function hsvFromColor(color: Color): Vec3 {
  const [red, green, blue] = color.map(srgbFromLinear) as Vec3;
  const value = Math.max(red, green, blue);
  const chroma = value - Math.min(red, green, blue);
  if (chroma === 0) return [0, 0, value];
  const sector =
    value === red ? (green - blue) / chroma : value === green ? 2 + (blue - red) / chroma : 4 + (red - green) / chroma;
  return [(sector * 60 + 360) % 360, chroma / value, value];
}

export function colorFromHsv([hue, saturation, value]: Vec3): Color {
  return [5, 3, 1].map((offset) => {
    const sector = (offset + hue / 60) % 6;
    return linearFromSrgb(value * (1 - saturation * Math.max(0, Math.min(sector, 4 - sector, 1))));
  }) as Color;
}
