/** The page that lists every key. */
import type { Field, GroupField } from '../field';
import { assetKinds } from '../kinds';
import { helpFor, itemDefaults } from './help';

export function referencePage(): string {
  const blocks = [
    '<!-- Generated from the definitions in schemas/ by `node scripts/generate.mjs`. -->',
    '# Asset reference',
    'Every key is optional. A number outside its range acts as the nearest one inside it, with a warning. ' +
      '[Writing assets](assets.md) explains curves, colours, references and inheritance, and [Problems](problems.md) each error and warning.',
    ...Object.values(assetKinds).flatMap(({ title, suffix, root }) => [
      `## ${title}: \`*${suffix}\``,
      ...groupBlocks(root, ''),
    ]),
  ];
  return `${blocks.join('\n\n')}\n`;
}

/** A table of the group's own values, then a section for each group and list in it. */
function groupBlocks(group: GroupField, prefix: string, defaultsOf?: (key: string) => unknown[]): string[] {
  const fields = Object.entries(group.fields);
  const rows = fields
    .filter(([, field]) => field.type !== 'group')
    .map(([key, field]) => {
      const help = helpFor(field, defaultsOf?.(key));
      return [`\`${key}\``, help.default, help.range, help.unit, help.meaning];
    });
  return [
    group.description,
    table(['Key', 'Default', 'Range', 'Unit', 'Meaning'], rows),
    ...fields.flatMap(([key, field]) => sectionBlocks(field, prefix + key)),
  ];
}

function sectionBlocks(field: Field, path: string): string[] {
  if (field.type === 'group') return [`### \`${path}\``, ...groupBlocks(field, `${path}.`)];
  if (field.type === 'strokes') return sectionBlocks(field.item, `${path}[]`);
  if (field.type !== 'list') return [];
  return [`### \`${path}[]\``, ...groupBlocks(field.item, `${path}[].`, (key) => itemDefaults(field, key))];
}

function table(heading: string[], rows: (string | undefined)[][]): string {
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
