/** Colours in files and in the engine are linear. Pickers and `"#rrggbb"` are sRGB. */
import type { Color } from './field';

export function linearFromSrgb(encoded: number): number {
  return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

export function srgbFromLinear(linear: number): number {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;
}

export function colorOfHex(hex: string): Color {
  return [1, 3, 5].map((start) => linearFromSrgb(parseInt(hex.slice(start, start + 2), 16) / 255)) as Color;
}

export function hexOf(color: Color): string {
  const levels = color.map((part) => Math.round(255 * srgbFromLinear(part)));
  return `#${levels.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
}
