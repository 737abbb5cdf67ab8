/** The runtime behind one preview. The webview keeps the time and reports it; the commands and events are here. */
import { EventCursor } from '../../engine/runtime/event-cursor';
import { Stage } from '../../engine/runtime/stage';
import { timelineOf, type StormState } from '../../engine/runtime/timeline';
import { checkedCommand, checkedSeconds, type Command } from '../../schemas/commands';
import { isFor, mostCues, type Cue } from '../../schemas/cues';
import { diff, patched } from '../../schemas/patch';
import type { AssetName, ClockOrder, ClockReport, LoadedScene } from '../../schemas/protocol';
import type { Scene } from '../../schemas/scene';
import { holdingCues, type Staged } from './staging';

export interface Showing extends Staged {
  asset: AssetName;
  shownOn?: string;
  weatherNames?: string[];
}

export class PreviewStage extends Stage {
  /** The last asset that loaded without an error, with the commands that were given for it. */
  loaded?: LoadedScene;
  order?: ClockOrder;
  private showing?: Showing;
  private readonly handCues = new Map<string, Cue[]>();
  /** Where the playhead was left in the assets that are not on show. */
  private readonly times = new Map<string, number>();
  private readonly cursor = new EventCursor();
  private lastReport?: ClockReport;

  constructor(private readonly onChange: () => void) {
    super();
  }

  get time(): number {
    return this.cursor.time;
  }

  protected get scene(): Scene {
    if (!this.loaded) throw new Error('The preview has no scene yet.');
    return this.loaded.scene;
  }

  get isPlaying(): boolean {
    return this.pendingOrder?.isPlaying ?? this.lastReport?.isPlaying ?? true;
  }

  state(): StormState[] {
    return this.loaded ? timelineOf(this.loaded.scene).stateAt(this.time) : [];
  }

  /** The command becomes a cue at the playhead. */
  give(command: Command): void {
    if (!this.loaded) throw new Error('The preview has no storm yet.');
    const { asset, scene, cueCounts } = this.loaded;
    const ids = scene.storms.map(({ id }) => id);
    const cue = checkedCommand(command, ids, this.time);
    if (cueCounts.hand >= mostCues) throw new RangeError(`A preview holds ${mostCues} commands. Clear them first.`);
    // The webview has played on since its last report, and would miss the first and brightest moment of the flash.
    if (cue.action === 'playLightning') this.addOrder({ time: this.time });
    this.setCues(asset.uri, [...(this.handCues.get(asset.uri) ?? []), cue]);
    // Not at once, so that a listener which gives a command has finished with one event before it hears the next.
    void Promise.resolve().then(() => this.playTo(this.time));
  }

  /** Gives a command as the toolbar and the palette do. */
  giveByHand(command: Command): void {
    if (command.action === 'playLightning') this.addOrder({ showsFlashes: true });
    // Storms start mature, and whoever asks for one to be created wants to watch it form.
    const asked = this.state().filter(({ id }) => command.action === 'create' && isFor(command, id));
    for (const { id, lifecycle } of asked) if (lifecycle.state === 'mature') this.give({ action: 'hide', storm: id });
    this.give(command);
  }

  /** Takes back the commands that were given at a time, or all of them. */
  clearCommands(time?: number): void {
    const uri = this.loaded?.asset.uri ?? '';
    this.setCues(uri, this.handCues.get(uri)?.filter((cue) => time !== undefined && cue.time !== time) ?? []);
  }

  /** No events are reported for the time that is skipped. */
  seek(time: number): void {
    this.cursor.jumpTo(checkedSeconds(time));
    this.addOrder({ time });
    this.onChange();
  }

  play(): void {
    this.addOrder({ isPlaying: true });
    this.onChange();
  }

  pause(): void {
    this.addOrder({ isPlaying: false, time: this.time });
    this.onChange();
  }

  setCues(uri: string, cues: Cue[]): void {
    this.handCues.set(uri, cues);
    this.show(this.showing);
  }

  show(showing: Showing | undefined): void {
    this.showing = showing ?? this.showing;
    if (showing) {
      const { asset, scene, playheads, shownOn, weatherNames = [] } = showing;
      this.changeOverTo(asset.uri);
      const hand = this.handCues.get(asset.uri) ?? [];
      const cues = [...scene.cues, ...hand];
      const revision = this.loaded?.revision ?? 0;
      const patch = diff(this.loaded, {
        asset,
        scene: { ...scene, cues: [...cues, ...holdingCues(playheads, cues)] },
        cueCounts: { file: scene.cues.length, hand: hand.length },
        heldStorms: [...playheads.keys()],
        weatherNames,
        shownOn,
        revision,
      } satisfies LoadedScene);
      if (patch) this.loaded = { ...(patched(this.loaded, patch) as LoadedScene), revision: revision + 1 };
    }
    this.onChange();
  }

  receive(report: ClockReport): void {
    this.lastReport = report;
    // It was sent before the webview heard of the order.
    if (this.pendingOrder) return;
    if (report.isJump) this.cursor.jumpTo(report.time);
    else this.playTo(report.time);
  }

  /** Each asset has a time of its own, or a scene that is opened late would be over before it was seen. */
  private changeOverTo(uri: string): void {
    const last = this.loaded?.asset.uri ?? uri;
    if (last === uri) return;
    this.times.set(last, this.time);
    this.cursor.jumpTo(this.times.get(uri) ?? 0);
    this.addOrder({ time: this.time });
  }

  private get pendingOrder(): ClockOrder | undefined {
    return this.order?.id === this.lastReport?.order ? undefined : this.order;
  }

  private addOrder(order: Omit<ClockOrder, 'id'>): void {
    this.order = { ...this.pendingOrder, ...order, id: crypto.randomUUID() };
  }

  private playTo(time: number): void {
    if (this.loaded) this.report(this.cursor.advanceTo(timelineOf(this.loaded.scene), time));
  }
}
