/** The options of a format. One definition serves the command line's flag and help, and the editor's prompt. */
import type { Range } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { oneOf, parseNumber } from '../../schemas/typed';
import { quote } from '../../schemas/wording';

export interface ExportOption<Value = unknown> {
  /** A word or two, for the editor. The flag is named after the option's key: `flipGreen` is `--flip-green`. */
  title: string;
  /** One line, with no full stop. The default and the choices are added to it wherever it is shown. */
  description: string;
  /** As it would be typed. An empty one is not shown. */
  default: string;
  /** On the command line a flag takes no value, and acts as the text `true`. */
  isFlag?: boolean;
  /** The only texts that it takes, and what each means. */
  choices?: Record<string, string>;
  /** Texts to offer in the editor besides whatever is typed, and what each means. */
  suggestions?(scene: Scene): Record<string, string>;
  /** Throws a message that begins with `label`. */
  parse(label: string, text: string): Value;
}

export type OptionTable = Record<string, ExportOption>;
export type OptionValues<Table extends OptionTable> = { [Key in keyof Table]: ReturnType<Table[Key]['parse']> };
/** Options as they were typed, by key. Those left out have their defaults. */
export type OptionTexts = Partial<Record<string, string>>;

type Wording = Pick<ExportOption, 'title' | 'description' | 'suggestions'>;

export function numberOption(spec: Wording & { default: number; range: Range; integer?: true }): ExportOption<number> {
  return {
    ...spec,
    default: String(spec.default),
    parse(label, text) {
      const value = parseNumber(label, text, ...spec.range);
      if (spec.integer && value % 1 !== 0) throw new Error(`${label} must be a whole number, not ${quote(text)}.`);
      return value;
    },
  };
}

export function choiceOption<Value extends string>(
  spec: Wording & { choices: Record<Value, string>; default: NoInfer<Value> },
): ExportOption<Value> {
  return { ...spec, parse: (label, text) => oneOf(label, text, Object.keys(spec.choices) as Value[]) };
}

/** Off unless it is given. */
export function flagOption(spec: Wording): ExportOption<boolean> {
  return {
    ...spec,
    default: 'false',
    isFlag: true,
    parse: (label, text) => oneOf(label, text, ['true', 'false']) === 'true',
  };
}

/** Undefined unless it is given. Whether the scene has something of that name is for the format to check. */
export function nameOption(spec: Wording): ExportOption<string | undefined> {
  return { ...spec, default: '', parse: (_, text) => text || undefined };
}

/** `labelOf` gives what a message calls an option. */
export function parseOptions<Table extends OptionTable>(
  table: Table,
  texts: OptionTexts,
  labelOf: (key: string, option: ExportOption) => string = (_, { title }) => title,
): OptionValues<Table> {
  const entries = Object.entries(table).map(([key, option]) => [
    key,
    option.parse(labelOf(key, option), texts[key] ?? option.default),
  ]);
  return Object.fromEntries(entries);
}
