/** Plays the thunder that reaches the camera while time runs. It makes no sound until it is switched on. */
import { effect, signal } from '@preact/signals';
import type { Strike } from '../../engine/runtime/storm-state';
import { distanceToBolt, thunderSamples } from '../../engine/runtime/thunder';
import { ThunderFronts } from '../../engine/runtime/thunder-fronts';
import type { Timeline } from '../../engine/runtime/timeline';
import type { Vec3 } from '../../schemas/field';
import type { PreviewModel } from './preview-model';

const sampleRate = 22_050;
const mostVoices = 6;

export class ThunderPlayer {
  readonly isOn = signal(false);
  /** Whole seconds until the next thunder, if one is on its way. */
  readonly countdown = signal<number | undefined>(undefined);
  private audio?: { context: AudioContext; output: AudioNode };
  private heard?: { timeline: Timeline; time: number; fronts: ThunderFronts };
  private readonly voices = new Set<AudioBufferSourceNode>();
  private readonly stops: (() => void)[];

  constructor(private readonly model: PreviewModel) {
    this.stops = [
      effect(() => this.listen()),
      effect(() => {
        const isHeard = this.isOn.value && model.isPlaying.value && model.snapshot.value?.visible;
        void (isHeard ? this.audio?.context.resume() : this.audio?.context.suspend());
      }),
    ];
  }

  /** A page may start sound only from a click or a key. */
  toggle(): void {
    if (!this.audio) {
      const context = new AudioContext();
      // Overlapping rolls would clip.
      const output = new DynamicsCompressorNode(context, { threshold: -6, knee: 6 });
      output.connect(context.destination);
      this.audio = { context, output };
    }
    this.isOn.value = !this.isOn.value;
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    void this.audio?.context.close();
  }

  private listen(): void {
    const { model, heard } = this;
    const timeline = this.isOn.value ? model.timeline.value : undefined;
    const listener = timeline && model.camera.value?.position;
    if (!timeline || !listener) {
      this.heard = this.countdown.value = undefined;
      return this.silence();
    }
    const time = model.time.value;
    const isJump = time !== heard?.time && model.playedFrom !== heard?.time;
    if (isJump) this.silence();
    const fronts = heard?.timeline === timeline && !isJump ? heard.fronts : new ThunderFronts(timeline, time, listener);
    this.heard = { timeline, time, fronts };
    if (time !== heard?.time) for (const strike of fronts.advanceTo(time, listener)) this.play(strike, listener);
    const seconds = fronts.secondsToNext(listener);
    this.countdown.value = seconds && Math.max(Math.ceil(seconds), 0);
  }

  private play(strike: Strike, listener: Vec3): void {
    if (!this.audio || this.voices.size >= mostVoices) return;
    const samples = thunderSamples(strike.seed, distanceToBolt(strike, listener), sampleRate);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const voice = new AudioBufferSourceNode(this.audio.context, { buffer });
    voice.onended = () => this.voices.delete(voice);
    voice.connect(this.audio.output);
    voice.start();
    this.voices.add(voice);
  }

  private silence(): void {
    for (const voice of this.voices) voice.stop();
    this.voices.clear();
  }
}
