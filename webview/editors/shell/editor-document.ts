/**
 * A file as its visual editor sees it: what the host last said, then the edits that are on their way, then the gesture
 * in progress. It keeps no history, as undo is the text's. No DOM.
 */
import { batch, computed, signal, type Signal } from '@preact/signals';
import { contentAfter } from '../../../schemas/edit/acting';
import { withOwnership } from '../../../schemas/edit/inheritance';
import type { Intent, Json, Path } from '../../../schemas/edit/intent';
import type {
  EditorContent,
  EditorSnapshot,
  FromEditor,
  Lock,
  ToEditor,
  VisualKind,
} from '../../../schemas/editor-protocol';
import type { GroupField } from '../../../schemas/field';
import { assetKinds } from '../../../schemas/kinds';
import { patched } from '../../../schemas/patch';
import type { Editing } from '../../controls/editing';

export const patienceMs = 3000;

export class EditorDocument<Value = unknown> {
  readonly kind: VisualKind;
  readonly root: GroupField;
  readonly snapshot: Signal<EditorSnapshot>;
  /** Why the last edit was not made. */
  readonly refusal = signal<string | undefined>(undefined);
  /** Edits that no snapshot has taken in yet, oldest first. */
  readonly pending = signal<Intent[]>([]);
  private readonly gesture = signal<Intent | undefined>(undefined);
  private readonly isOverdue = signal(false);
  private readonly page = crypto.randomUUID();
  private revision = 0;
  private lastNumber = 0;
  private lastAcknowledged = 0;
  private deadline?: ReturnType<typeof setTimeout>;

  readonly lock = computed((): Lock | 'silent' | undefined =>
    this.isOverdue.value || this.isHostSilent.value ? 'silent' : this.snapshot.value.lock,
  );
  readonly isLocked = computed(() => this.lock.value !== undefined);
  /** False for a file that has been broken ever since it was opened. */
  readonly hasContent = computed(() => this.snapshot.value.content !== undefined);
  readonly isVisible = computed(() => this.snapshot.value.isVisible);
  readonly isDirty = computed(() => this.snapshot.value.isDirty || this.pending.value.length > 0);
  /** Without the gesture in progress, which is what a gesture should build on. */
  readonly committed = computed((): EditorContent => {
    const { content = { written: {}, ancestors: [], value: assetKinds[this.kind].body.default } } = this.snapshot.value;
    return this.pending.value.length > 0 ? this.after(content, this.pending.value) : content;
  });
  readonly content = computed(() => {
    const intent = this.gesture.value;
    return intent ? this.after(this.committed.value, intent) : this.committed.value;
  });
  /** The asset as it acts at this moment. */
  readonly value = computed(() => this.content.value.value as Value);

  constructor(
    first: EditorSnapshot,
    readonly send: (message: FromEditor) => void,
    private readonly isHostSilent: { readonly value: boolean },
  ) {
    this.snapshot = signal(first);
    this.kind = first.kind;
    this.root = assetKinds[first.kind].root;
  }

  /** Shows the whole gesture so far, here and in previews, in place of its last draft. The text is not touched. */
  draft(intent: Intent): void {
    if (this.isLocked.peek()) return;
    const owned = withOwnership(this.root, this.committed.peek(), intent);
    this.gesture.value = owned;
    this.send({ type: 'draft', intent: owned });
  }

  cancel(): void {
    if (!this.gesture.peek()) return;
    this.gesture.value = undefined;
    this.send({ type: 'draft' });
  }

  /** Makes one undo step, and ends any draft. A part of an inherited or default list may be named directly. */
  commit(intent: Intent): void {
    if (this.isLocked.peek()) return this.cancel();
    const owned = withOwnership(this.root, this.committed.peek(), intent);
    batch(() => {
      this.gesture.value = undefined;
      this.refusal.value = undefined;
      this.pending.value = [...this.pending.value, owned];
    });
    this.transmit(++this.lastNumber, owned);
  }

  /** For a control. Call it while rendering, so that the control follows the lock. */
  editing<Part>(intentOf: (part: Part) => Intent): Editing<Part> {
    return {
      draft: (part) => this.draft(intentOf(part)),
      commit: (part) => this.commit(intentOf(part)),
      cancel: () => this.cancel(),
      isLocked: this.isLocked.value,
    };
  }

  editingAt<Part extends Json>(path: Path): Editing<Part> {
    return this.editing((value) => ({ op: 'set', path, value }));
  }

  receive(message: ToEditor): void {
    if (message.type === 'snapshot') {
      this.take(message.snapshot, message.revision);
    } else if (message.type === 'patch') {
      if (message.revision !== this.revision + 1) return this.send({ type: 'ready' });
      this.take(patched(this.snapshot.peek(), message.patch), message.revision);
    } else if ('id' in message && message.id.page === this.page) {
      if (message.type === 'refused') this.refusal.value = message.reason;
      this.acknowledge(message.id.number);
    }
  }

  private take(snapshot: EditorSnapshot, revision: number): void {
    const number = snapshot.settled?.page === this.page ? snapshot.settled.number : 0;
    const taken = this.pending.peek().length - (this.lastNumber - number);
    this.revision = revision;
    batch(() => {
      this.snapshot.value = snapshot;
      if (taken > 0) this.pending.value = this.pending.value.slice(taken);
      this.acknowledge(number);
    });
  }

  private acknowledge(number: number): void {
    if (number <= this.lastAcknowledged) return;
    this.lastAcknowledged = number;
    clearTimeout(this.deadline);
    this.deadline = number < this.lastNumber ? setTimeout(() => this.sendAgain(), patienceMs) : undefined;
    this.isOverdue.value = false;
  }

  private transmit(number: number, intent: Intent): void {
    this.send({ type: 'edit', id: { page: this.page, number }, intent });
    this.deadline ??= setTimeout(() => this.sendAgain(), patienceMs);
  }

  /** The host may be gone, or only busy, or a message may have been dropped. It takes each edit once. */
  private sendAgain(): void {
    this.deadline = undefined;
    this.isOverdue.value = true;
    const missing = this.pending.peek().slice(this.lastAcknowledged - this.lastNumber);
    missing.forEach((intent, index) => this.transmit(this.lastAcknowledged + 1 + index, intent));
  }

  private after(content: EditorContent, intent: Intent): EditorContent {
    try {
      return contentAfter(this.kind, content, intent);
    } catch {
      // The text has changed so that this no longer fits. The host will refuse it, and say why.
      return content;
    }
  }
}
