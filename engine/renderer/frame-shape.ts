import type { Quality } from './quality';

/** How a picture is divided up at one quality. */
export interface FrameShape {
  quality: Quality;
  size: [width: number, height: number];
  /** One ray is marched per block. */
  blocks: [across: number, down: number];
  /** Rows of pixels per submit: whole workgroups of blocks. */
  slabRows: number;
}

const workgroupSide = 8;

export function frameShape(width: number, height: number, quality: Quality): FrameShape {
  const { stride, pixelsPerSubmit } = quality;
  const unit = workgroupSide * stride;
  return {
    quality,
    size: [width, height],
    blocks: [Math.ceil(width / stride), Math.ceil(height / stride)],
    slabRows: Math.ceil(pixelsPerSubmit / width / unit) * unit,
  };
}
