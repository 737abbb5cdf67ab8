/** A VS Code window for working the visual editors with mouse and keyboard, and reading the text behind them. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import type { Frame, Locator, Page } from 'playwright-core';
import type * as vscode from 'vscode';
import { root } from '../../scripts/setup/commands.mjs';
import { pictureOf, type Picture } from '../e2e/picture';
import { startBrowserEditor } from './browser-editor.mjs';
import { eventually, patienceMs } from './eventually';
import { ourScripts } from './workbench.mjs';

export interface WindowOptions {
  /** WebGPU on SwiftShader, which is slow. Without it there is no adapter. */
  gpu?: boolean;
  width?: number;
  height?: number;
  deviceScaleFactor?: number;
  settings?: object;
}

/** Shares of an element's box, from its top left corner. */
export type Spot = [x: number, y: number];

const bareWorkbench = {
  'breadcrumbs.enabled': false,
  'window.dialogStyle': 'custom',
  'workbench.activityBar.location': 'hidden',
  'workbench.editor.enablePreview': false,
  'workbench.colorTheme': 'Dark Modern',
};

export class VisualWindow {
  /** What an editor has logged as an error, thrown, or broken its content security policy with. */
  readonly complaints: string[] = [];

  private constructor(
    readonly page: Page,
    private readonly server: Awaited<ReturnType<typeof startBrowserEditor>>,
    private readonly socket: string,
  ) {
    page.setDefaultTimeout(patienceMs);
    page.on('console', (message) => {
      const isOurs = ourScripts.test(message.location().url) && message.type() === 'error';
      const isViolation = /Content Security Policy.*(nonce-|vscode-cdn|default-src 'none')/s.test(message.text());
      if (isOurs || isViolation) this.complaints.push(message.text());
    });
    page.on('pageerror', ({ stack = '' }) => ourScripts.test(stack) && this.complaints.push(stack));
  }

  /** Runs the extension from dist/, on an empty workspace. */
  static async start(options: WindowOptions = {}): Promise<VisualWindow> {
    const { gpu = false, width = 1200, height = 760, deviceScaleFactor = 1, settings } = options;
    const socket = path.join(mkdtempSync(path.join(tmpdir(), 'stormwright-driver-')), 'socket');
    const server = await startBrowserEditor({
      gpu,
      settings: { ...bareWorkbench, ...settings },
      linked: [root, path.join(root, 'test', 'launch', 'driver')],
      serverArgs: ['--disable-workspace-trust'],
      env: { STORMWRIGHT_DRIVER: socket },
    });
    const page = await server.browser.newPage({ viewport: { width, height }, deviceScaleFactor });
    const window = new VisualWindow(page, server, socket);
    await page.goto(server.url);
    await eventually(() => window.command('workbench.action.closeSidebar'));
    return window;
  }

  async stop(): Promise<void> {
    await this.server.stop();
    rmSync(path.dirname(this.socket), { recursive: true });
  }

  /** Runs a function in the extension host. It is sent as text, so it sees nothing but its arguments. */
  async inHost<Result, Argument = undefined>(
    action: (api: typeof vscode, argument: Argument) => Result,
    argument?: Argument,
  ): Promise<Awaited<Result>> {
    const call = request({
      socketPath: this.socket,
      method: 'POST',
      agent: false,
      signal: AbortSignal.timeout(120_000),
    });
    const [response] = await once(call.end(JSON.stringify({ source: `${action}`, argument })), 'response');
    const { result, error } = (await json(response)) as { result: Awaited<Result>; error?: string };
    if (error) throw new Error(error);
    return result;
  }

  /** Waits until the command is done, so use `runCommand` for one that asks a question. */
  async command(name: string): Promise<void> {
    await this.inHost(async ({ commands }, id) => void (await commands.executeCommand(id)), name);
  }

  /** As a hot exit does. While VS Code has unsaved text that it has not backed up yet, it asks to stay, and does. */
  async reload(): Promise<void> {
    const { page } = this;
    await this.replaceHost(() =>
      eventually(async () => {
        const isReady = await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
        assert.ok(isReady, 'The unsaved text was never backed up.');
        await page.reload();
      }),
    );
  }

  /** As after a crash, which VS Code recovers from by itself. */
  restartHost(): Promise<void> {
    return this.replaceHost(() => this.inHost(() => void setTimeout(() => process.kill(process.pid, 'SIGKILL'))));
  }

  private async replaceHost(action: () => Promise<unknown>): Promise<void> {
    const hostId = () => this.inHost(() => process.pid);
    const old = await hostId();
    await action();
    await eventually(async () => assert.notEqual(await hostId(), old));
  }

  pathOf(name: string): string {
    return path.join(this.server.workspace, name);
  }

  /** Writes as another program would. */
  write(name: string, text: string | Uint8Array): void {
    mkdirSync(path.dirname(this.pathOf(name)), { recursive: true });
    writeFileSync(this.pathOf(name), text);
  }

  onDisk(name: string): string {
    return readFileSync(this.pathOf(name), 'utf8');
  }

  /** Closes every tab, without saving, and opens a new file in its visual editor. */
  async open(name: string, text: string): Promise<Frame> {
    await this.closeAll();
    this.write(name, text);
    await this.inHost(
      ({ commands, Uri }, file) => commands.executeCommand('stormwright.openVisualEditor', Uri.file(file)),
      this.pathOf(name),
    );
    return this.editor(name);
  }

  async closeAll(): Promise<void> {
    await this.inHost(async ({ commands, window, workspace }) => {
      for (const document of workspace.textDocuments.filter(
        ({ isDirty, uri }) => isDirty && uri.scheme !== 'vscode-userdata',
      )) {
        await window.showTextDocument(document);
        await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
      }
      // An edit may still be on its way, and a plain close would then wait for ever on the question whether to save.
      for (let tabs = window.tabGroups.all.flatMap((group) => group.tabs).length; tabs > 0; tabs--) {
        await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
      }
      await commands.executeCommand('workbench.action.closeAllEditors');
    });
  }

  /** The pages of a file's visual editors, once there are this many. */
  editors(name: string, count: number, page = this.page): Promise<Frame[]> {
    return eventually(async () => {
      const frames = page.frames().filter((frame) => frame.parentFrame()?.parentFrame());
      const counts = await Promise.all(
        frames.map((frame) => frame.locator(`.editor[aria-label="${path.basename(name)}"]`).count()),
      );
      const found = frames.filter((_, index) => counts[index]);
      assert.equal(found.length, count, `Visual editors of ${name}`);
      return found;
    });
  }

  async editor(name: string): Promise<Frame> {
    return (await this.editors(name, 1))[0] as Frame;
  }

  /** The page of a preview's tab, once there is one. */
  preview(): Promise<Frame> {
    return eventually(async () => {
      for (const frame of this.page.frames()) if (await frame.locator('body > .preview').count()) return frame;
      return assert.fail('There is no preview.');
    });
  }

  /** As it is in the editor, saved or not. */
  document(name: string): Promise<{ text: string; version: number; isDirty: boolean }> {
    return this.inHost(({ workspace }, ending) => {
      const found = workspace.textDocuments.find(({ uri }) => `/${uri.path}`.endsWith(ending));
      if (!found) throw new Error(`${ending} is not open.`);
      return { text: found.getText(), version: found.version, isDirty: found.isDirty };
    }, `/${name}`);
  }

  /** Waits until the document's text is this, or matches it, and returns it. */
  textBecomes(name: string, expected: string | RegExp): Promise<string> {
    return eventually(async () => {
      const { text } = await this.document(name);
      if (typeof expected === 'string') assert.equal(text, expected);
      else assert.match(text, expected);
      return text;
    });
  }

  /** Replaces the document's text, unsaved, as typing would. */
  async setText(name: string, text: string): Promise<void> {
    await this.inHost(
      async ({ Range, Uri, workspace, WorkspaceEdit }, { file, content }) => {
        const edit = new WorkspaceEdit();
        edit.replace(Uri.file(file), new Range(0, 0, 1e9, 0), content);
        if (!(await workspace.applyEdit(edit))) throw new Error('The text was not replaced.');
      },
      { file: this.pathOf(name), content: text },
    );
  }

  async setting(key: string, value: unknown): Promise<void> {
    await this.inHost(({ workspace }, change) => workspace.getConfiguration().update(change.key, change.value, true), {
      key,
      value,
    });
  }

  /** Presses at the first spot and moves through the others. `beforeRelease` runs with the button still down. */
  async drag(element: Locator, spots: Spot[], beforeRelease?: () => Promise<unknown>): Promise<void> {
    await element.scrollIntoViewIfNeeded();
    const { x, y, width, height } = (await element.boundingBox()) ?? assert.fail('It is not on screen.');
    const { mouse } = this.page;
    for (const [index, spot] of spots.entries()) {
      await mouse.move(x + spot[0] * width, y + spot[1] * height, { steps: index === 0 ? 1 : 4 });
      if (index === 0) await mouse.down();
    }
    await beforeRelease?.();
    await mouse.up();
  }

  /** The pixels on screen. */
  async picture(element: Locator): Promise<Picture> {
    const clip = (await element.boundingBox()) ?? assert.fail('It is not on screen.');
    return pictureOf(await this.page.screenshot({ clip }));
  }
}
