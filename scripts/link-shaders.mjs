// Links each pass under shaders/passes to plain WGSL and reflects its bindings and buffer layouts, so that the
// engine ships neither a linker nor a parser and counts no offsets.
import { mkdir, readFile, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { link } from 'wesl/core';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { cached } from './build-cache.mjs';
import { markClamps } from './mark-clamps.mjs';

function layoutOf(type) {
  if (type.isArray) return { kind: 'array', stride: type.stride, element: layoutOf(type.format) };
  if (type.isStruct) {
    const members = type.members.map(({ name, offset, type }) => [name, { offset, layout: layoutOf(type) }]);
    return { kind: 'struct', size: type.size, members: Object.fromEntries(members) };
  }
  return { kind: /^(u32|vec\du)$/.test(type.name) ? 'u32' : 'f32', count: type.size / 4 };
}

/**
 * Every name that a function mentions, itself or through its calls, with `(` after those that are called.
 * wgsl_reflect's own list of resources misses some that are only assigned to.
 */
function namesReachedFrom(start, code) {
  // The linker indents everything but the first and last line of a declaration.
  const bodies = new Map(
    code.split(/^(?=[^\s})])/m).map((declaration) => [/\bfn (\w+\()/.exec(declaration)?.[1], declaration]),
  );
  const reached = new Set([`${start}(`]);
  for (const name of reached) {
    for (const [mention] of bodies.get(name)?.matchAll(/(?<![.\w])\w+\(?/g) ?? []) reached.add(mention);
  }
  return reached;
}

function entryPointOf({ name, attributes }, reflection, code) {
  const size = attributes.find(({ name }) => name === 'workgroup_size').value;
  const [x, y = 1, z = 1] = [size].flat().map(Number);
  const reached = namesReachedFrom(name, code);
  const resources = reflection
    .getBindGroups()
    .flat()
    .filter(({ name }) => reached.has(name));
  return {
    workgroupSize: [x, y, z],
    bindings: resources.map(({ name, group, binding }) => ({ name, group, binding })),
  };
}

/** The parser's line numbers are those of the linked code, which no one sees, so an error quotes the line. */
function reflect(file, code) {
  try {
    return new WgslReflect(code);
  } catch (error) {
    const line = code.split('\n')[/Line: (\d+)/.exec(error.message)?.[1] - 1] ?? '';
    throw new Error(`${file}: ${error.message}\n${line}`, { cause: error });
  }
}

let latest = {};

/** Returns the `ShaderLibrary` of `shaders/library.ts` for the shader files in `folder`. Bundles share one linking. */
async function linkShaders(folder, files) {
  const weslSrc = {};
  for (const file of files) weslSrc[`./${file}`] = await readFile(path.join(folder, file), 'utf8');
  const key = JSON.stringify(weslSrc);
  if (latest.key !== key) latest = { key, library: cached('shaders', key, () => libraryOf(weslSrc, files)) };
  return latest.library;
}

async function libraryOf(weslSrc, files) {
  const library = { passes: {}, structs: {} };
  for (const file of files.filter((name) => path.posix.dirname(name) === 'passes')) {
    const { dest: code } = await link({ weslSrc, rootModuleName: `./${file}`, keepComments: false, sourceMap: false });
    const name = path.basename(file, '.wesl');
    const { entryPoints, structs } = await cached(`pass-${name}`, code, () => interfaceOf(file, code));
    library.passes[name] = { code: markClamps(code), entryPoints };
    Object.assign(library.structs, structs);
  }
  return library;
}

function interfaceOf(file, code) {
  const reflection = reflect(file, code);
  const entryPoints = reflection.entry.compute.map((entry) => [entry.name, entryPointOf(entry, reflection, code)]);
  const types = [...reflection.uniforms, ...reflection.storage].map(({ type }) => type);
  const structs = types.filter(({ isStruct }) => isStruct).map((type) => [type.name, layoutOf(type)]);
  return { entryPoints: Object.fromEntries(entryPoints), structs: Object.fromEntries(structs) };
}

/**
 * An esbuild plugin that supplies `shaders/linked.ts`. With `copyTo` it also writes the library to that JSON file,
 * which a preview under development reloads.
 */
export function shaderPlugin({ copyTo } = {}) {
  return {
    name: 'shaders',
    setup(build) {
      build.onLoad({ filter: /[\\/]shaders[\\/]linked\.ts$/ }, async (module) => {
        const folder = path.dirname(module.path);
        const files = (await readdir(folder, { recursive: true }))
          .filter((file) => file.endsWith('.wesl'))
          .map((file) => file.replaceAll(path.sep, '/'))
          .sort();
        const watchFiles = files.map((file) => path.join(folder, file));
        const watch = { watchFiles, watchDirs: [...new Set(watchFiles.map((file) => path.dirname(file)))] };
        try {
          const json = JSON.stringify(await linkShaders(folder, files));
          if (copyTo) {
            await mkdir(path.dirname(copyTo), { recursive: true });
            await writeFile(copyTo, json);
          }
          return { contents: `export const linkedShaders = ${json};`, ...watch };
        } catch (error) {
          return { errors: [{ text: error.message }], ...watch };
        }
      });
    },
  };
}
