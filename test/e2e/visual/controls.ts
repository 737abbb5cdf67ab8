/** Finds the controls of an editor by the names that a screen reader gives them, and works them. */
import assert from 'node:assert/strict';
import type { Frame, Locator } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';

export const field = (editor: Frame, name: string): Locator => editor.getByRole('spinbutton', { name, exact: true });
export const slider = (editor: Frame, name: string): Locator => editor.getByRole('slider', { name, exact: true });
export const button = (editor: Frame, name: string): Locator => editor.getByRole('button', { name, exact: true });
export const row = (editor: Frame, path: string): Locator => editor.locator(`[data-path="${path}"]`);
export const section = (editor: Frame): Locator => editor.getByRole('img', { name: 'Cross-section of the storm' });

/** Waits for the cross-section, which is drawn just after the controls. */
export function sectionDrawn(editor: Frame): Promise<void> {
  const middleOf = (canvas: HTMLCanvasElement) =>
    canvas.getContext('2d')?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3];
  return eventually(async () => assert.equal(await section(editor).evaluate(middleOf), 255));
}

/** Clicks and types over what is there. The text is left half typed unless it ends in "\n". */
export async function typeInto(input: Locator, text: string): Promise<void> {
  await input.click({ clickCount: 3 });
  await input.page().keyboard.type(text);
}

export function shows(input: Locator, text: string): Promise<void> {
  return eventually(async () => assert.equal(await input.inputValue(), text), 20);
}

export function undo(window: VisualWindow): Promise<void> {
  return window.page.keyboard.press('ControlOrMeta+Z');
}

/** Takes the entry with this text from the list that VS Code is showing. */
export async function pickEntry({ page }: VisualWindow, text: string): Promise<void> {
  await page.locator('.quick-input-box input').fill(text);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
}
