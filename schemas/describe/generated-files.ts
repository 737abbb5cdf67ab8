import { assetKinds } from '../kinds';
import { jsonSchemaOf } from './json-schema';
import { problemPage } from './problem-page';
import { referencePage } from './reference';

/** The text of each file that is made from the definitions, by its path in the repository. */
export function generatedFiles(): Map<string, string> {
  const files = new Map([
    ['docs/reference.md', referencePage()],
    ['docs/problems.md', problemPage()],
  ]);
  for (const kind of Object.values(assetKinds)) {
    files.set(`schemas/json/${kind.schemaFile}`, `${JSON.stringify(jsonSchemaOf(kind), undefined, 2)}\n`);
  }
  return files;
}
