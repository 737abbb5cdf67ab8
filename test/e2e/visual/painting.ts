/** What the tests of both painting editors do. */
import assert from 'node:assert/strict';
import { parse } from 'jsonc-parser';
import type { Frame, Locator } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { Spot, VisualWindow } from '../../launch/visual-window';
import { field, undo } from './controls';

export const surfaceOf = (editor: Frame): Locator => editor.getByRole('application');

/** The mean brightness on screen of a small patch of an element. */
export async function brightnessAt(window: VisualWindow, element: Locator, [x, y]: Spot): Promise<number> {
  const { width, height, brightness } = await window.picture(element);
  const offsets = [-2, -1, 0, 1, 2];
  const [column, row] = [Math.round(x * width), Math.round(y * height)];
  const patch = offsets.flatMap((down) =>
    offsets.map((right) => brightness[(row + down) * width + column + right] ?? NaN),
  );
  return patch.reduce((sum, value) => sum + value) / patch.length;
}

export function becomesAbout(window: VisualWindow, element: Locator, spot: Spot, expected: number): Promise<void> {
  return eventually(async () => {
    const brightness = await brightnessAt(window, element, spot);
    assert.ok(Math.abs(brightness - expected) < 0.04, `The brightness is ${brightness}, not ${expected}.`);
  });
}

/** The line that the text has gained, parsed. All other lines must be as they were, but for a comma. */
export function addedLine(before: string, after: string) {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.replace(/,(\r?)$/, '$1'));
  const [old, lines] = [linesOf(before), linesOf(after)];
  const index = lines.findIndex((line, at) => line !== old[at]);
  assert.deepEqual(lines.toSpliced(index, 1), old);
  return parse(lines[index] ?? '');
}

export async function type(editor: Frame, label: string, text: string): Promise<void> {
  await field(editor, label).fill(text);
  await field(editor, label).press('Enter');
}

export async function assertLabelled(editor: Frame, sample: string): Promise<void> {
  const tree = await editor.getByRole('main').ariaSnapshot();
  assert.ok(tree.includes(`- ${sample}`), tree);
  assert.doesNotMatch(tree, /- (application|button|checkbox|combobox|radio|slider|spinbutton|tab)( \[|:|$)/m);
}

/** Undoes the one edit that the file has, and waits until the editor has heard of it. */
export async function undoTo(window: VisualWindow, editor: Frame, name: string, text: string): Promise<void> {
  await editor.getByText('Unsaved', { exact: true }).waitFor();
  await undo(window);
  await window.textBecomes(name, text);
  await editor.getByText('Saved', { exact: true }).waitFor();
}
