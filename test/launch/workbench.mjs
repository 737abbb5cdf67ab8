// Works VS Code in a browser page as a user does, with Playwright.
/** @import { Page } from 'playwright-core' */

/** Matches the address of any script of our webviews. */
export const ourScripts = /dist\/(preview|editors|export|chunks)\b/;

/**
 * The document of the preview, which is two frames down.
 * @param {Page} page
 */
export function previewIn(page) {
  return page.frameLocator('iframe.webview').frameLocator('#active-frame');
}

/**
 * VS Code hands the focus to a webview a moment after its tab is clicked, which can close the Go to File box or take
 * the focus from an editor that has just opened. A user would try again, and so does this.
 */
async function persistently(attempt) {
  for (let tried = 0; tried < 3; tried++) {
    try {
      return await attempt({ timeout: 15_000 }, tried > 0);
    } catch (error) {
      if (error.name !== 'TimeoutError') throw error;
    }
  }
  return attempt({}, true);
}

/**
 * Types into the Go to File box, and takes the entry that has `entry` in it.
 * @param {Page} page
 */
async function quickPick(page, text, entry) {
  const input = page.locator('.quick-input-box input');
  const row = page.locator('.quick-input-list .monaco-list-row', { hasText: entry }).first();
  await persistently(async (patience, isRetry) => {
    // While the box is open it keeps its list of files, which may lack one that has just been written.
    if (isRetry && (await input.isVisible())) {
      await input.press('Escape', patience);
      await input.waitFor({ ...patience, state: 'hidden' });
    }
    if (!(await input.isVisible())) await page.locator('.command-center-center').click();
    await input.fill(text, patience);
    await row.waitFor(patience);
  });
  await row.click();
}

/** @param {Page} page */
export function runCommand(page, title) {
  return quickPick(page, `>${title}`, title);
}

/** @param {Page} page */
export function openFile(page, name) {
  return persistently(async (patience) => {
    await quickPick(page, name, name);
    await page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor(patience);
  });
}

/**
 * Waits for the Explorer to list a folder of the window's workspace file. On a busy machine, VS Code in a browser may
 * start with no folders if it has not seen that file before. It has them after a reload.
 * @param {Page} page
 */
export function untilFolderIsOpen(page, name) {
  return persistently(async (patience, isRetry) => {
    if (isRetry) await page.reload();
    await page.locator('.explorer-folders-view .monaco-list-row', { hasText: name }).first().waitFor(patience);
  });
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
