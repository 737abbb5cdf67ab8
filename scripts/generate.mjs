// Writes the JSON Schemas, the reference pages and the contributions of package.json from their definitions, and the
// built-in presets, noises and weathers from examples/, and the checker's copy of the contract for materials.
// Usage: node scripts/generate.mjs [--check]
// With --check it writes nothing, and fails if a file is out of date.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { parseSrcModule } from 'wesl/core';
import { bundleOptions } from './bundle-options.mjs';

const root = path.dirname(import.meta.dirname);
const { values } = parseArgs({ options: { check: { type: 'boolean' } } });

function update(name, text) {
  const file = path.join(root, name);
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
  if (values.check) {
    console.error(`${name} is out of date. Run: node scripts/generate.mjs`);
    process.exitCode = 1;
  } else {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
    console.log(`Wrote ${name}`);
  }
}

function updateBuiltins(name, folder, suffix) {
  const texts = readdirSync(path.join(root, folder))
    .filter((file) => file.endsWith(suffix))
    .sort()
    .map((file) => [path.basename(file, suffix), readFileSync(path.join(root, folder, file), 'utf8')]);
  update(`schemas/json/builtin-${name}.json`, `${JSON.stringify(Object.fromEntries(texts), null, 2)}\n`);
}

// The definitions import these files, so they come first.
updateBuiltins('presets', 'examples', '.storm.json');
updateBuiltins('noises', 'examples/noise', '.storm-noise.json');
updateBuiltins('weathers', 'examples/weather', '.storm-weather.json');

/** The declarations that a material may use, and the material that a new one starts from. */
function updateMaterialTexts() {
  const src = readFileSync(path.join(root, 'shaders/passes/shared/material.wesl'), 'utf8');
  const contract = parseSrcModule({ modulePath: 'material', debugFilePath: 'material', src })
    .moduleElem.decls.filter(({ name }) => name)
    .map(({ name, start, end }) => [(name.decl ?? name).ident.originalName, src.slice(start, end)]);
  const starter = readFileSync(path.join(root, 'examples/materials/minimal.wgsl'), 'utf8');
  update(
    'schemas/json/material.json',
    `${JSON.stringify({ contract: Object.fromEntries(contract), starter }, null, 2)}\n`,
  );
}
updateMaterialTexts();

async function importSource(file) {
  const { outputFiles } = await build({
    ...bundleOptions,
    entryPoints: [path.join(root, file)],
    format: 'esm',
    sourcemap: false,
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { generatedFiles } = await importSource('schemas/describe/generated-files.ts');
for (const [name, text] of generatedFiles()) update(name, text);

const { manifest } = await importSource('extension/manifest.ts');
const written = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
update('package.json', `${JSON.stringify({ ...written, ...manifest }, null, 2)}\n`);
