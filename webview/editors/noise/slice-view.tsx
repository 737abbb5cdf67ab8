/** A slice of the noise, alone or repeated. */
import type { JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import { levelling } from '../../../engine/runtime/noise-values';
import { modulo } from '../../../schemas/math';
import type { Noise } from '../../../schemas/noise';
import { Drawing } from '../../controls/drawing';
import type { Size } from '../../controls/size';
import { Slider } from '../../controls/slider';
import { Segments } from '../../controls/tabs';
import { themeColor } from '../../controls/theme';
import { useSame } from '../form/field-state';
import type { EditorDocument } from '../shell/editor-document';
import { hasStarted } from '../shell/start-up';
import { viewState } from '../shell/view-state';
import { slicesOf, type Plane, type Slice } from './noise-samples';

export interface ChannelProps {
  file: EditorDocument<Noise>;
  /** A channel, or -1 for the first three as colour. */
  index: number;
}

const planes: Record<Plane, string> = { xy: 'z', xz: 'y', yz: 'x' };
const plane = viewState<Plane>('plane', 'xy');
/** A share of the side, so that it keeps its place when the resolution changes. */
const depth = viewState('depth', 0.5);
const isTiled = viewState('isTiled', false);

const mostPixels = 256;
const thumbnailPixels = 32;
/** Room for the ticks around a tiled picture. */
const margin = 7;

function sliceAt({ dimensions, resolution }: Noise, pixels: number): Slice {
  const side = Math.min(resolution, pixels);
  if (dimensions === 2) return { plane: 'xy', at: 0, side };
  return { plane: plane.value, at: Math.floor(depth.value * resolution), side };
}

function pictureOf(noise: Noise, index: number, slice: Slice): OffscreenCanvas {
  const shown = index < 0 ? [0, 1, 2] : [index, index, index];
  const slices = slicesOf(noise, shown, slice);
  const side = Math.sqrt(slices[0]?.length ?? 1);
  const picture = new ImageData(side, side);
  picture.data.fill(255);
  slices.forEach((values, part) => {
    const channel = noise.channels[shown[part] ?? 0];
    const level = channel ? levelling(channel) : () => 0.5;
    values.forEach((value, at) => (picture.data[4 * at + part] = 255 * level(value)));
  });
  const canvas = new OffscreenCanvas(side, side);
  canvas.getContext('2d')?.putImageData(picture, 0, 0);
  return canvas;
}

/** Fills a box with the picture, one of whose copies is in the middle. A pattern filters across its own edges. */
function fillWith(context: CanvasRenderingContext2D, picture: OffscreenCanvas, box: DOMRect, side: number): void {
  const pattern = context.createPattern(picture, 'repeat');
  const placed = new DOMMatrix().translate(box.x + (box.width - side) / 2, box.y + (box.height - side) / 2);
  pattern?.setTransform(placed.scale(side / picture.width));
  context.fillStyle = pattern ?? '';
  context.fillRect(box.x, box.y, box.width, box.height);
}

/** The ticks stay outside the picture, since a line over it would hide a seam. */
function drawTiled(context: CanvasRenderingContext2D, picture: OffscreenCanvas, { width, height }: Size): void {
  const box = new DOMRect(margin, margin, width - 2 * margin, height - 2 * margin);
  const side = Math.max(Math.round(Math.min(box.width, box.height) / 2), 8);
  fillWith(context, picture, box, side);
  context.fillStyle = themeColor('foreground');
  const edges = (length: number): number[] => {
    const first = margin + modulo((length - side) / 2, side);
    return Array.from({ length: Math.ceil((margin + length - first) / side) }, (_, at) => first + at * side - 0.5);
  };
  for (const x of edges(box.width)) for (const y of [0, box.bottom + 1]) context.fillRect(x, y, 1, margin - 1);
  for (const y of edges(box.height)) for (const x of [0, box.right + 1]) context.fillRect(x, y, margin - 1, 1);
}

function drawOnce(context: CanvasRenderingContext2D, picture: OffscreenCanvas, { width, height }: Size): void {
  const side = Math.min(width, height);
  fillWith(context, picture, new DOMRect((width - side) / 2, (height - side) / 2, side, side), side);
}

export function Thumbnail({ file, index }: ChannelProps): JSX.Element {
  const draw = useCallback(
    (context: CanvasRenderingContext2D, size: Size) => {
      const noise = file.value.value;
      if (hasStarted.value) drawOnce(context, pictureOf(noise, index, sliceAt(noise, thumbnailPixels)), size);
    },
    [index],
  );
  return <Drawing class="noise-thumbnail" label="" aria-hidden draw={draw} />;
}

export function SliceView({ file, index }: ChannelProps): JSX.Element {
  const [dimensions, resolution] = useSame('', () => [file.value.value.dimensions, file.value.value.resolution]);
  const draw = useCallback(
    (context: CanvasRenderingContext2D, size: Size) => {
      if (!hasStarted.value) return;
      const noise = file.value.value;
      const picture = pictureOf(noise, index, sliceAt(noise, mostPixels));
      (isTiled.value ? drawTiled : drawOnce)(context, picture, size);
    },
    [index],
  );
  const side = resolution ?? 1;
  const at = Math.floor(depth.value * side);
  return (
    <div class="noise-slice">
      <Drawing label={isTiled.value ? 'The slice, tiled' : 'The slice'} draw={draw} />
      <div class="noise-tools">
        <Segments
          label="Layout"
          options={[
            { value: false, text: 'Single' },
            { value: true, text: 'Tiled' },
          ]}
          value={isTiled.value}
          onChange={(chosen) => (isTiled.value = chosen)}
        />
        {dimensions === 3 ? (
          <>
            <Segments
              label="Plane"
              options={(Object.keys(planes) as Plane[]).map((value) => ({ value, text: value.toUpperCase() }))}
              value={plane.value}
              onChange={(chosen) => (plane.value = chosen)}
            />
            <Slider
              label="Slice"
              max={side - 1}
              step={1}
              value={at}
              text={`${planes[plane.value]} ${at}`}
              onInput={(chosen) => (depth.value = (chosen + 0.5) / side)}
            />
          </>
        ) : (
          <span class="aside">
            {side}²{side > mostPixels && `, shown at ${mostPixels}²`}. The storm uses it in 3D.
          </span>
        )}
      </div>
    </div>
  );
}
