/** Refuses a material that would hold up the compiler or the GPU with no loop to blame. */
import { typeOfDecl, type Type } from 'wesl/core';
import { limits } from '../limits';
import { quote } from '../wording';
import { nameOf, nodesIn, type Fault, type Node, type Program } from './program';

/**
 * Compilers expand each call in place, so a few functions that each call the next twice can come to any size. So can
 * constants. Whether every declaration has a size within the limit. One that leads back to itself has none.
 */
export function checkExpansion(program: Program, fault: Fault): boolean {
  const sizes = new Map<Node, number | undefined>();
  let isSound = true;

  function sizeOf(declaration: Node): number {
    sizes.set(declaration, undefined);
    let size = 0;
    for (const node of nodesIn(declaration)) {
      size++;
      const used = node.kind === 'ref' && program.declarationOf(node.ident);
      if (!used || !nameOf(used)?.ident.isGlobal || !program.isOwn(used)) continue;
      const part = sizes.has(used) ? sizes.get(used) : sizeOf(used);
      if (part === undefined) fault(node, `${quote(program.textOf(node))} leads back to itself, which WGSL forbids.`);
      isSound &&= part !== undefined;
      size += used.kind === 'fn' || declaration.kind !== 'fn' ? (part ?? 0) : 0;
    }
    if (isSound && size > limits.materialTerms) {
      const [part, advice] = declaration.kind === 'fn' ? ['call', ' Call less often, or in a loop.'] : ['name', ''];
      const message = `With each ${part} expanded in place, this has more than the limit of ${limits.materialTerms} terms.`;
      fault(nameOf(declaration) ?? declaration, message + advice, 'limit');
      isSound = false;
    }
    sizes.set(declaration, size);
    return size;
  }

  for (const declaration of program.declarations) if (!sizes.has(declaration)) sizeOf(declaration);
  return isSound;
}

function numbersIn(type: Type): number {
  switch (type.kind) {
    case 'vector':
      return type.size;
    case 'matrix':
      return type.cols * type.rows;
    case 'array':
      return (type.count ?? 1) * numbersIn(type.elem);
    case 'struct':
      return type.members.reduce((sum, member) => sum + numbersIn(member.type), 0);
    default:
      return 1;
  }
}

/** A variable is cleared for each ray, or for each point. */
export function checkVariable(node: Node, program: Program, fault: Fault): void {
  if (node.kind !== 'var' && node.kind !== 'gvar' && node.kind !== 'let') return;
  const { decl } = node.name;
  if (numbersIn(typeOfDecl(decl.ident, program.context)) > limits.materialVariableNumbers)
    fault(decl, `This variable holds more than the limit of ${limits.materialVariableNumbers} numbers.`, 'limit');
}
