/** Makes a checked material fit to share a shader with our own code. It only ever adds to the text. */
import type { FnElem } from 'wesl/core';
import { entryName } from './contract';
import { userPrefix, type Material } from './material';
import { nodesIn, type Node, type Program } from './program';

type Insertion = [offset: number, text: string];

/** What a pass calls. `material_guard.wesl` and the built-in material have declarations that these replace. */
const socket = `const USER_MATERIAL = true;
fn ${entryName}(at: CloudPoint) -> CloudSample { return ${userPrefix}${entryName}(at); }`;

export function linked(program: Program): Pick<Material, 'code' | 'insertions' | 'loops'> {
  const functions = program.declarations.filter((declaration) => declaration.kind === 'fn');
  const loops: number[] = [];
  const bounds = functions.flatMap((declaration, index) => loopBounds(declaration, index, loops));
  const insertions = [...prefixes(program.nodes, program), ...bounds].sort(byOffset);
  const results = functions.flatMap(({ returnType }, index) => {
    if (!returnType) return [];
    const { start, end } = returnType;
    const type = withInsertions(program.text, prefixes(nodesIn(returnType), program).sort(byOffset), start, end);
    return `alias ${resultAlias(index)} = ${type};`;
  });
  return {
    code: [withInsertions(program.text, insertions, 0, program.text.length), ...results, socket].join('\n'),
    insertions: insertions.map(([offset, text]) => [offset, text.length]),
    loops,
  };
}

/** A bound goes before the prefix of a name that starts the loop's body. */
const byOffset = (a: Insertion, b: Insertion): number => a[0] - b[0] || b[1].length - a[1].length;
/** Inside a function a variable may have the name of the type. */
const resultAlias = (index: number): string => `material_result_${index}`;

function withInsertions(text: string, insertions: Insertion[], start: number, end: number): string {
  const pieces = insertions.map(
    ([offset, added], index) => text.slice(insertions[index - 1]?.[0] ?? start, offset) + added,
  );
  return pieces.join('') + text.slice(insertions.at(-1)?.[0] ?? start, end);
}

function prefixes(nodes: Node[], program: Program): Insertion[] {
  return nodes.flatMap((node): Insertion[] => {
    const declaration = node.kind === 'ref' ? program.declarationOf(node.ident) : node.kind === 'decl' && node;
    return declaration && program.isOwn(declaration) ? [[node.start, userPrefix]] : [];
  });
}

/** A loop that is out of turns returns. A `break` could lead to the end of a function that has no `return` there. */
function loopBounds({ body, returnType }: FnElem, index: number, loops: number[]): Insertion[] {
  const nodes = nodesIn(body);
  const mayNotReturn = new Set(nodes.flatMap((node) => (node.kind === 'continuing' ? nodesIn(node) : [])));
  return nodes.flatMap((node): Insertion[] => {
    if (node.kind !== 'loop' && node.kind !== 'for' && node.kind !== 'while') return [];
    const exit = mayNotReturn.has(node) ? 'break' : returnType ? `return ${resultAlias(index)}()` : 'return';
    return [
      [node.body.body[0]?.start ?? node.body.end - 1, ` if out_of_turns(${loops.push(node.start)}u) { ${exit}; } `],
    ];
  });
}
