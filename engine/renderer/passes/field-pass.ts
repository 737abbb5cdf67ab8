import { chunkSide } from '../../runtime/field/chunk';
import { FieldStream } from '../field-stream';
import type { Frame } from '../frame';
import type { FrameShape } from '../frame-shape';
import type { Context, Need } from '../gpu/context';
import type { Bindings } from '../gpu/kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import type { StructBuffer } from '../gpu/struct-buffer';
import { placeInDeck } from '../weather-uniforms';
import { Builds, type BuildName } from './builds';

/** Billows pass through the whole of their noise in this many seconds. */
const boilSeconds = 1500;

/** The `grid` view shows the chunks even if they are empty. */
const isDrawn = ({ surroundings, request }: Frame): boolean => surroundings.field.count > 0 || request.view === 'grid';
const castsShadow = ({ surroundings, isLit }: Frame): boolean => surroundings.field.count > 0 && isLit;
const needOf =
  (isUsed: (frame: Frame) => boolean) =>
  (frame: Frame): Need =>
    isUsed(frame) ? 'now' : 'never';

/** Draws the placed and scattered clouds and their shadow. It compiles and holds nothing until a scene has some. */
export class FieldPass {
  private readonly builds: Builds;
  private readonly bake;
  private readonly layers;
  private readonly shadows;
  private kept?: { stream: FieldStream; uniforms: StructBuffer; noShadow: Image };
  private grid: Bindings = {};
  private deckShadow?: Image;

  constructor(private readonly context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'field', 'march', ['directLight'], needOf(isDrawn));
    this.bake = context.lazyKernel('field_shadow', 'bake', needOf(castsShadow));
    this.layers = new Sized(memory, (width: number, height: number) => ({
      layer: memory.image('field layer', 'rgba32uint', [width, height, 2], { kind: '2d-array' }),
    }));
    this.shadows = new Sized(memory, (side: number, layers: number) => ({
      shadow: memory.image('field shadow', 'rgba16float', [side, side, layers], { kind: '2d-array' }),
    }));
  }

  /** Streams chunks, and adds the field to the cascades of the deck's shadow that have just been refreshed. */
  encodeUpkeep(recorder: Recorder, frame: Frame, refreshed: number[]): void {
    if (!isDrawn(frame)) return this.shrink();
    const { context } = this;
    const { field, hasDeck } = frame.surroundings;
    const cascades = context.shared.deck_shadow as Image;
    const { width, depthOrArrayLayers: levels } = cascades.texture;
    const { stream, uniforms, noShadow } = (this.kept ??= {
      stream: new FieldStream(context),
      uniforms: context.structBuffer('Field'),
      noShadow: context.memory.image('no deck shadow', 'rgba16float', [1, 1, levels], { kind: '2d-array' }),
    });
    const place = placeInDeck(frame);
    const corner = place.map((metres) => Math.floor(metres / chunkSide) * chunkSide);
    uniforms.write({
      corner,
      eye: place.map((metres, axis) => metres - (corner[axis] as number)),
      band: field.band ?? [0, 0],
      boil: (frame.request.time / boilSeconds) % 1,
    });
    this.grid = { field: uniforms.buffer, ...stream.follow(field, place) };

    const of_deck = (this.deckShadow = hasDeck ? cascades : noShadow);
    if (!castsShadow(frame)) return;
    this.shadows.fit(width, levels);
    const { shadow } = this.shadows.current;
    for (const level of refreshed) {
      const own = { ...this.grid, level: context.memory.index(level), of_deck, shadow_out: shadow };
      recorder.dispatch('field shadow', this.bake.get(), [width, width], own);
    }
    context.shared.deck_shadow = shadow;
  }

  /** Takes the deck's `CloudLayer` for each block, and returns that of the whole cloudscape. */
  encode(recorder: Recorder, frame: Frame, shape: FrameShape, build: BuildName, deck_layer: Image): Image {
    if (!isDrawn(frame)) return deck_layer;
    const { shared } = this.context;
    const { blocks, slabRows, quality } = shape;
    this.layers.fit(...blocks);
    const { layer } = this.layers.current;
    // These clouds find their shadows on one another exactly, so they take only the deck's from the cascades.
    const whole = shared.deck_shadow as Image;
    shared.deck_shadow = this.deckShadow ?? whole;
    const own = { ...this.grid, deck_layer, layer_out: layer };
    recorder.dispatchInSlabs('field', this.builds.get(build), blocks, slabRows / quality.stride, own);
    shared.deck_shadow = whole;
    return layer;
  }

  /** Gives back the memory of a field that has gone. */
  private shrink(): void {
    if (!this.kept) return;
    this.kept.stream.clear();
    this.layers.fit(1, 1);
    this.shadows.fit(1, 1);
  }
}
