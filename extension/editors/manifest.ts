import type { Contribution } from '../contribution';

export const editorsManifest: Contribution = { contributes: {} };
