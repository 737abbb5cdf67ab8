/** What the visual editors are doing to files, which previews show ahead of any save. Files are named by their URIs. */
import { Disposable, EventEmitter, workspace, type TextDocument, type Uri } from 'vscode';
import type { Intent } from '../../schemas/edit/intent';
import type { Playhead } from './staging';

/** A gesture so far: a preset's text as it would be, or what would be done to a profile or flow map. */
export type Draft = { text: string } | { intent: Intent };

function documentOf(file: string): TextDocument | undefined {
  return workspace.textDocuments.find(({ uri }) => uri.toString() === file);
}

export class LiveEdits {
  private readonly changes = new EventEmitter<{ file: string; isTextChanged: boolean }>();
  readonly onDidChange = this.changes.event;
  readonly playheads = new Map<string, Playhead>();
  private readonly followers = new Set<{ file: string }>();
  private readonly drafts = new Map<string, { draft: Draft; version?: number }>();

  followUnsaved(uri: Uri): Disposable {
    const follower = { file: uri.toString() };
    const announce = (): void => {
      if (documentOf(follower.file)?.isDirty !== false) this.changes.fire({ ...follower, isTextChanged: true });
    };
    this.followers.add(follower);
    announce();
    return new Disposable(() => {
      this.followers.delete(follower);
      this.changes.fire({ ...follower, isTextChanged: true });
    });
  }

  showDraft(uri: Uri, draft: Draft | undefined): void {
    const file = uri.toString();
    const isTextChanged = [draft, this.drafts.get(file)?.draft].some((each) => each && 'text' in each);
    if (draft) this.drafts.set(file, { draft, version: documentOf(file)?.version });
    else this.drafts.delete(file);
    this.changes.fire({ file, isTextChanged });
  }

  showPlayhead(uri: Uri, playhead: Playhead | undefined): void {
    const file = uri.toString();
    if (playhead) this.playheads.set(file, playhead);
    else this.playheads.delete(file);
    this.changes.fire({ file, isTextChanged: false });
  }

  isFollowed(file: string): boolean {
    return [...this.followers].some((follower) => follower.file === file);
  }

  /** The text that stands for a file, if a visual editor has it. */
  textOf(file: string): string | undefined {
    const draft = this.draftOf(file);
    if (draft && 'text' in draft) return draft.text;
    return this.isFollowed(file) ? documentOf(file)?.getText() : undefined;
  }

  intentOf(file: string): Intent | undefined {
    const draft = this.draftOf(file);
    return draft && 'intent' in draft ? draft.intent : undefined;
  }

  /** A draft lapses when its document changes, so a gesture that has just been committed is not applied twice. */
  private draftOf(file: string): Draft | undefined {
    const { draft, version } = this.drafts.get(file) ?? {};
    return draft && version === documentOf(file)?.version ? draft : undefined;
  }
}
