import type { VisualKind } from '../../schemas/editor-protocol';

export const viewTypeOf = (kind: VisualKind): string => `stormwright.${kind}Editor`;
