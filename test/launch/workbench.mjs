// Works VS Code in a browser page as a user does, with Playwright.
/** @import { Page } from 'playwright-core' */

/**
 * The document of the preview, which is two frames down.
 * @param {Page} page
 */
export function previewIn(page) {
  return page.frameLocator('iframe.webview').frameLocator('#active-frame');
}

/**
 * Types into the Go to File box, and takes the entry that has `entry` in it.
 * @param {Page} page
 */
async function quickPick(page, text, entry) {
  await page.locator('.command-center-center').click();
  await page.locator('.quick-input-box input').fill(text);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: entry }).first().click();
}

/** @param {Page} page */
export function runCommand(page, title) {
  return quickPick(page, `>${title}`, title);
}

/** @param {Page} page */
export async function openFile(page, name) {
  await quickPick(page, name, name);
  await page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
}

/**
 * Picks an option in one of the preview's drop-down lists.
 * @param {Page} page
 */
export async function choose(page, list, option) {
  const dropdown = previewIn(page).getByRole('combobox', { name: list });
  await dropdown.click();
  await dropdown.getByRole('option', { name: option, exact: true }).click();
}
