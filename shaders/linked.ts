import type { ShaderLibrary } from './library';

/** This folder's shaders. The build replaces this module with their linked form (`scripts/link-shaders.mjs`). */
export declare const linkedShaders: ShaderLibrary;
