import type { Vec2 } from '../../schemas/field';
import type { QualityName, ViewName } from '../../schemas/preview-options';
import type { Scene } from '../../schemas/scene';
import type { Camera } from '../runtime/camera';
import type { Image } from './gpu/memory';

/** What the cloud is put over: the sky and the land, the sky alone, or nothing, which leaves the picture transparent. */
export const backdrops = ['world', 'sky', 'none'] as const;

/** Everything that a picture depends on. */
export interface FrameRequest {
  /** Never changed in place: the renderer looks into a scene only when it is handed another object. */
  scene: Scene;
  /** Seconds. */
  time: number;
  camera: Camera;
  width: number;
  height: number;
  quality: QualityName;
  view: ViewName;
  /** `world` by default. */
  backdrop?: (typeof backdrops)[number];
  /**
   * What a host has drawn: an `r32float` texture of the picture's size, in metres along each pixel's ray, or 0 for
   * nothing. Over those pixels the picture holds only the cloud and haze in front. Another object means new contents.
   */
  depth?: Image;
  /** All round the camera, in longitude and latitude, with its target in the middle. Only for stills. */
  isPanorama?: boolean;
  /** Set by a still, which runs other kernels than a live frame does. */
  isStill?: boolean;
  /** Set by a still on each of its tiles: the size above is then that of this part of a larger picture. */
  tile?: { corner: Vec2; wholeSize: Vec2 };
}
