/**
 * The vocabulary in which parameters are defined. A definition is plain data: the checker, the JSON Schemas and the
 * reference page all read it, and the type of its `default` is the type of its value.
 */
import type { Curve } from './curve';
import type { AssetKindName } from './kinds';
import type { Material } from './material/material';
import type { FlowImage } from './paint/image';
import { noStrokes, type Brush, type Point, type Strokes } from './paint/strokes';
import { emptyTable, type Table } from './table';

export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
export type Vec4 = [number, number, number, number];
/** Linear red, green and blue. */
export type Color = Vec3;
/** The lowest and highest value that has an effect. Others are clamped, with a warning. */
export type Range = readonly [min: number, max: number];

export const unitRange: Range = [0, 1];
export const hexColorPattern = /^#[0-9a-fA-F]{6}$/;

interface Parameter<Type extends string, Value> {
  type: Type;
  default: Value;
  /** Markdown. Unit, default and range are added to it wherever it is shown. */
  description: string;
}

export interface NumberField extends Parameter<'number', number> {
  range: Range;
  unit?: string;
  integer?: boolean;
  /** Added to the warning for a value below the range. */
  adviceBelowRange?: string;
  /** The top of the range is a limit: a value past it is an error, and is not clamped. */
  limited?: boolean;
  /** No value stands in for one outside the range, as with a latitude, so that is an error. */
  strict?: boolean;
}
/** A list of numbers of any length within `length`. */
export interface NumbersField extends Parameter<'numbers', number[]> {
  range: Range;
  length: Range;
  unit?: string;
}
export interface VectorField<Value extends number[] = number[]> extends Parameter<'vector', Value> {
  /** One for each component. */
  ranges: Range[];
  unit: string;
  /** What the components are called, if not x, y and z. */
  labels?: string[];
}
export interface ChoiceField<Value extends string = string> extends Parameter<'choice', Value> {
  /** Each allowed word, and what it means. */
  choices: Record<Value, string>;
}
export interface ReferenceField<Value = unknown> extends Parameter<'reference', Value> {
  kind: AssetKindName;
  /** The built-in asset that `default` is, if that is not the same as an empty file. */
  builtin?: string;
}
export interface ListField<Item = unknown> extends Parameter<'list', Item[]> {
  item: GroupField;
  length: Range;
  /** Where the item at this index gets the keys that it leaves out. */
  itemDefault(index: number): Item;
  /** Of a list that is loaded as a table: the empty one. */
  packed?: Table;
}
export interface GroupField<Value = unknown> extends Parameter<'group', Value> {
  fields: Record<string, Field>;
  /** Offered by the editor as a snippet. */
  example?: object;
}
/** Written as a list of objects, and packed as it is loaded. */
export interface StrokesField<Stroke = unknown> extends Parameter<'strokes', Strokes> {
  item: GroupField<Stroke>;
  brushOf(stroke: Stroke): Brush;
}
/** The path of a stroke. It is the one key that cannot be left out. */
export type PointsField = Parameter<'points', Point[]>;
/** Written as the path of a PNG file. */
export type ImageField = Parameter<'image', FlowImage | undefined>;
/** Written as the path of a WGSL file. */
export type MaterialField = Parameter<'material', Material | undefined>;
export type BooleanField = Parameter<'boolean', boolean>;
export type TextField = Parameter<'text', string>;
export type ColorField = Parameter<'color', Color>;
export type CurveField = Parameter<'curve', Curve>;

export type Field =
  | NumberField
  | NumbersField
  | VectorField
  | ChoiceField
  | ReferenceField
  | ListField
  | GroupField
  | BooleanField
  | TextField
  | ColorField
  | CurveField
  | StrokesField
  | PointsField
  | MaterialField
  | ImageField;

/** Of a key that is written as a path. */
export type PathField = ReferenceField | ImageField | MaterialField;

export function isPathField(field: Field | undefined): field is PathField {
  return field?.type === 'reference' || field?.type === 'image' || field?.type === 'material';
}

/** How the names end of the files that are not assets. */
export const fileSuffixes = { image: '.png', material: '.wgsl' } as const;

export type ValueOf<F extends Field> = F extends { packed: Table } ? F['packed'] : F['default'];
/** Of a key that is absent from the loaded value unless it is written. */
type Optional<F extends Field> = F & { isOptional: true };
type Spec<F extends Field> = Omit<F, 'type'>;

export const number = (spec: Spec<NumberField>): NumberField => ({ type: 'number', ...spec });
export const boolean = (spec: Spec<BooleanField>): BooleanField => ({ type: 'boolean', ...spec });
export const text = (spec: Spec<TextField>): TextField => ({ type: 'text', ...spec });
export const color = (spec: Spec<ColorField>): ColorField => ({ type: 'color', ...spec });
export const curve = (spec: Spec<CurveField>): CurveField => ({ type: 'curve', ...spec });
export const numbers = (spec: Spec<NumbersField>): NumbersField => ({ type: 'numbers', ...spec });
export const points = (description: string): PointsField => ({ type: 'points', default: [], description });
export const image = (description: string): ImageField => ({ type: 'image', default: undefined, description });
export const material = (description: string): MaterialField => ({ type: 'material', default: undefined, description });

export function strokes<Stroke>(spec: Omit<StrokesField<Stroke>, 'type' | 'default'>): StrokesField<Stroke> {
  return { type: 'strokes', default: noStrokes, ...spec };
}

export function vector<Value extends Vec2 | Vec3 | Vec4>(spec: Spec<VectorField<Value>>): VectorField<Value> {
  return { type: 'vector', ...spec };
}

export function choice<Value extends string>(
  spec: Omit<ChoiceField<Value>, 'type' | 'default'> & { default: NoInfer<Value> },
): ChoiceField<Value> {
  return { type: 'choice', ...spec };
}

export function reference<Value>(spec: Spec<ReferenceField<Value>>): ReferenceField<Value> {
  return { type: 'reference', ...spec };
}

/** The field has no default, though the keys of such a group have theirs. */
export function optional<F extends Field>(field: F): Optional<F> {
  return { ...(field as Field), default: undefined, isOptional: true } as unknown as Optional<F>;
}

type OptionalKeys<Fields> = {
  [Key in keyof Fields]: Fields[Key] extends { isOptional: true } ? Key : never;
}[keyof Fields];
type ValuesOf<Fields extends Record<string, Field>> = {
  [Key in Exclude<keyof Fields, OptionalKeys<Fields>>]: ValueOf<Fields[Key]>;
} & { [Key in OptionalKeys<Fields>]?: ValueOf<Fields[Key]> };

export function group<Fields extends Record<string, Field>>(
  description: string,
  fields: Fields,
  example?: object,
): GroupField<ValuesOf<Fields>> {
  const defaults = valuesOf(fields, (field) => field.default);
  return { type: 'group', description, fields, example, default: defaults as ValuesOf<Fields> };
}

/** A value for each key. One that has none is left out, as it would be on its way through JSON. */
export function valuesOf(fields: Record<string, Field>, valueOf: (field: Field, key: string) => unknown): object {
  const values: Record<string, unknown> = {};
  for (const key in fields) {
    const value = valueOf(fields[key] as Field, key);
    if (value !== undefined) values[key] = value;
  }
  return values;
}

export function list<Item>(spec: {
  description: string;
  item: GroupField<Item>;
  length: Range;
  defaultLength: number;
  /** The defaults that depend on an item's place in the list. */
  defaultsAt(index: number): Partial<Item>;
}): ListField<Item> {
  const { description, item, length, defaultLength } = spec;
  const itemDefault = (index: number): Item => ({ ...item.default, ...spec.defaultsAt(index) });
  const items = Array.from({ length: defaultLength }, (_, index) => itemDefault(index));
  return { type: 'list', description, item, length, itemDefault, default: items };
}

/** A list that may be very long, of items whose keys are numbers, vectors and choices. */
export function packedList<Item>(spec: {
  description: string;
  item: GroupField<Item>;
  length: Range;
}): Optional<ListField<Item> & { packed: Table<Item> }> {
  return optional({ ...list({ ...spec, defaultLength: 0, defaultsAt: () => ({}) }), packed: emptyTable(spec.item) });
}

/** The definition at a path of keys and list indices. It leads through no reference. */
export function fieldAt(root: Field, path: readonly (string | number)[]): Field | undefined {
  return path.reduce<Field | undefined>((parent, key) => {
    if (parent?.type === 'group') return fieldOf(parent, `${key}`);
    return parent?.type === 'list' || parent?.type === 'strokes' ? parent.item : undefined;
  }, root);
}

/** The definition of a group's key. Names that every JavaScript object has, such as `constructor`, are not keys. */
export function fieldOf(parent: GroupField, key: string): Field | undefined {
  return Object.hasOwn(parent.fields, key) ? parent.fields[key] : undefined;
}
