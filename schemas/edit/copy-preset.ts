/** The text that makes one file the same storm as another, with its comments, from wherever that file is. */
import { builtinPrefix } from '../builtins';
import { fieldOf, type GroupField } from '../field';
import { assetKinds } from '../kinds';
import type { FileReader } from '../load/file-reader';
import { withoutByteOrderMark } from '../load/source';
import { quote } from '../wording';
import { EditError, isObject, membersOf, type JsonObject, type Path, type Step } from './intent';
import { editedText } from './json-text';
import { targetOf, writtenLineage, type WrittenFile } from './lineage';

/** The path from the destination to a file. Undefined if there is none, as from an untitled file. */
export type ReferenceTo = (file: string) => string | undefined;

/**
 * Ancestors stay references, except for the destination itself, which is about to be replaced, and any that it has no
 * path to. What those gave is written into the copy. The source must have loaded without an error.
 */
export async function copyOfPreset(
  source: string,
  destination: string,
  files: FileReader,
  referenceTo: ReferenceTo,
): Promise<string> {
  const lineage = await writtenLineage('preset', source, files);
  const isLost = ({ file }: WrittenFile): boolean =>
    file === destination || (!file.startsWith(builtinPrefix) && referenceTo(file) === undefined);
  const merged = lineage.slice(0, Math.max(lineage.findLastIndex(isLost), 0) + 1);
  const { root, body } = assetKinds.preset;
  const steps = merged.slice(1).flatMap(({ written }) => inheritedSteps(body, written, []));

  for (const [key, field] of Object.entries(root.fields)) {
    if (field.type !== 'reference') continue;
    const holder = key === 'extends' ? merged.at(-1) : merged.find(({ written }) => key in written);
    const reference = holder?.written[key];
    if (!holder || typeof reference !== 'string') {
      steps.push({ op: 'remove', path: [key] });
      continue;
    }
    const target = targetOf(reference, holder.file, files);
    const isStillRight = targetOf(reference, destination, files) === target;
    const value = isStillRight ? reference : target && referenceTo(target);
    if (value === undefined) {
      throw new EditError(`No path leads from this file to ${quote(reference)}. Save it in the same workspace first.`);
    }
    steps.push({ op: 'set', path: [key], value });
  }
  const schema = lineage[0]?.written.$schema;
  const schemaFile =
    typeof schema === 'string' && !/^([a-z]+:|[\\/]|$)/i.test(schema) && targetOf(schema, source, files);
  if (schemaFile) steps.push({ op: 'set', path: ['$schema'], value: referenceTo(schemaFile) ?? schemaFile });
  return editedText(withoutByteOrderMark(lineage[0]?.text ?? ''), steps);
}

function inheritedSteps(group: GroupField, written: JsonObject, path: Path): Step[] {
  return membersOf(written).flatMap(([key, value]): Step[] => {
    const field = fieldOf(group, key);
    if (field?.type === 'group' && isObject(value)) return inheritedSteps(field, value, [...path, key]);
    return field ? [{ op: 'set', path: [...path, key], value, ifAbsent: true }] : [];
  });
}
