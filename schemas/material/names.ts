/** Checks that each name means something, once, and that it is something a material may use. */
import { refTarget, stdFns, stdType, stdTypes, type RefIdent, type RefIdentElem } from 'wesl/core';
import { isSlipFor, nearestName, quote } from '../wording';
import { contractDeclarations, nameOf, type Fault, type Node, type Program } from './program';

const noResources =
  'A material has no resources of its own. Read noise with sample_shape, sample_detail or sample_curl.';
const barredNames: [RegExp, string][] = [
  [/^(texture|sampler)/, noResources],
  [/^(dpd[xy]|fwidth)/, 'A material runs in a compute shader, which has no derivatives.'],
  [/^(atomic|subgroup|quad|workgroup|storage|uniform)/, 'A material works on one point, and shares no memory.'],
  [/^f16$|\dh$/, 'Half floats are an optional feature of WebGPU, and a material runs on any GPU.'],
];
/** A binding is refused as a whole. */
const allowedAttributes = ['must_use', 'align', 'size', 'diagnostic', 'group', 'binding'];

export function checkNames(program: Program, fault: Fault): void {
  checkDistinct(program.declarations, fault);
  for (const node of program.nodes) {
    const ban = banOn(node);
    if (ban) fault(node, ban, 'material-contract');
    if (node.kind === 'ref') checkReference(node, program, fault);
    if (node.kind === 'fn') checkDistinct([...node.params, ...node.body.body], fault);
    if (node.kind === 'block') checkDistinct(node.body, fault);
    if (node.kind === 'struct') checkDistinct(node.members, fault);
  }
  checkRoles(program, fault);
}

function banOn(node: Node): string | undefined {
  switch (node.kind) {
    case 'import':
      return 'A material is plain WGSL in one file. The names of the contract need no import.';
    case 'override':
      return 'Nothing can set an override of a material. Write "const".';
    case 'discard':
      return 'A material runs in a compute shader, which cannot discard. Return a conservative_density of 0.';
    case 'directive':
      return node.directive.kind === 'enable' ? 'A material runs on any GPU, so it can enable no feature.' : undefined;
    case 'gvar':
      return node.template?.[0]?.name === 'private' ? undefined : `${noResources} Keep state in "var<private>".`;
    case 'attribute': {
      const { attribute } = node;
      const name = attribute.kind === '@attribute' ? attribute.name : attribute.kind.slice(1);
      if (allowedAttributes.includes(name)) return undefined;
      return `A material is a plain function, and takes no ${quote(`@${name}`)}.`;
    }
    default:
      return undefined;
  }
}

function checkReference(node: RefIdentElem, program: Program, fault: Fault): void {
  const name = node.ident.originalName;
  const target = refTarget(node.ident, program.context.bindings);
  const ban = target === 'std' && barredNames.find(([pattern]) => pattern.test(name));
  if (ban) fault(node, ban[1], 'material-contract');
  if (target !== 'unbound' && !name.includes('::')) return;
  const declared = program.nodes.flatMap((other) => (other.kind === 'decl' ? other.ident.originalName : []));
  const known = [...declared, ...Object.keys(contractDeclarations), ...stdFns, ...stdTypes];
  fault(node, `${quote(name)} is not declared${declared.includes(name) ? ' here.' : `.${slipAdvice(name, known)}`}`);
}

/** A type where a value belongs, and the like. A template may hold either, and a callee is judged with its call. */
function checkRoles(program: Program, fault: Fault): void {
  const judged = new Set<Node>();
  for (const node of program.nodes) {
    if (node.kind === 'call-expression')
      [node.function, ...(node.templateArgs ?? [])].forEach((part) => judged.add(part));
    if (node.kind === 'type')
      [node.name.refIdentElem, ...(node.templateParams ?? [])].forEach((part) => judged.add(part));
    if ((node.kind !== 'ref' && node.kind !== 'type') || judged.has(node)) continue;
    const name = node.kind === 'ref' ? node.ident : node.name;
    const [found, wanted] = [roleOf(name, program), node.kind === 'ref' ? 'value' : 'type'];
    if (found && found !== wanted)
      fault(node, `${quote(name.originalName)} is a ${found}, where a ${wanted} is needed.`);
    if (node.kind === 'type' && stdType(name.originalName) && program.typeOf(node).kind === 'unknown')
      fault(node, `${quote(program.textOf(node))} is not a whole type. Write one such as "vec3f" or "array<f32, 4>".`);
  }
}

function roleOf(name: RefIdent, program: Program): 'type' | 'function' | 'value' | undefined {
  const kind = program.declarationOf(name)?.kind;
  if (kind) return kind === 'fn' ? 'function' : kind === 'struct' || kind === 'alias' ? 'type' : 'value';
  return stdType(name.originalName) ? 'type' : stdFns.includes(name.originalName) ? 'function' : undefined;
}

export function slipAdvice(name: string, known: string[]): string {
  const nearest = nearestName(name, known);
  return nearest !== undefined && isSlipFor(name, nearest) ? ` Did you mean ${quote(nearest)}?` : '';
}

function checkDistinct(scope: Node[], fault: Fault): void {
  const seen = new Set<string>();
  for (const node of scope) {
    const site = node.kind === 'member' ? node.name : nameOf(node);
    if (!site) continue;
    const name = site.kind === 'name' ? site.name : site.ident.originalName;
    if (seen.has(name)) fault(site, `${quote(name)} is declared twice.`);
    seen.add(name);
  }
}
