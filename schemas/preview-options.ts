/** The choices of how a storm is drawn. They belong to the viewer and are never stored in an asset. */

export const qualityNames = ['low', 'medium', 'high', 'reference'] as const;
export type QualityName = (typeof qualityNames)[number];

export const viewNames = ['final', 'opacity', 'rings', 'steps', 'light', 'grid'] as const;
export type ViewName = (typeof viewNames)[number];
