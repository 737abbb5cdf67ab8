/** The shaders as the build hands them to the engine: linked WGSL, and what reflection found in it. Plain JSON. */
export interface ShaderLibrary {
  /** By file name under `passes/`, without its extension. */
  passes: Record<string, PassSource>;
  /** Every struct that a pass binds as a buffer, by name. */
  structs: Record<string, StructLayout>;
}

export interface PassSource {
  code: string;
  entryPoints: Record<string, EntryPoint>;
}

export interface EntryPoint {
  workgroupSize: [number, number, number];
  /** Only the bindings that this entry point reaches. */
  bindings: { name: string; group: number; binding: number }[];
}

export type Layout = NumbersLayout | ArrayLayout | StructLayout;

/** A scalar, a vector, or a matrix whose columns have four rows. */
export interface NumbersLayout {
  kind: 'f32' | 'u32';
  count: number;
}

export interface ArrayLayout {
  kind: 'array';
  stride: number;
  element: Layout;
}

export interface StructLayout {
  kind: 'struct';
  size: number;
  members: Record<string, { offset: number; layout: Layout }>;
}
