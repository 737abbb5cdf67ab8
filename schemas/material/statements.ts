/** Checks declarations and statements: what is assigned, what is tested and what is returned. */
import { boolType, isAbstract, type ExpressionElem, type FnElem, type Statement, type Type } from 'wesl/core';
import { quote } from '../wording';
import { checkOperator, expectType, isInteger, isKnown } from './expressions';
import { calleeOf, nodesIn, spelled, type Fault, type Node, type Program } from './program';

export function checkStatement(node: Node, program: Program, fault: Fault): void {
  if (isEndless(node)) fault(node, 'This loop never ends. Give it a "break".');
  switch (node.kind) {
    case 'let':
    case 'var':
    case 'gvar':
    case 'const':
      if (node.init && node.name.typeRef) expectType(node.init, program.typeOf(node.name.typeRef), program, fault);
      if (node.init && program.typeOf(node.init).kind === 'void') fault(node.init, 'This call returns nothing.');
      if (node.init && (node.kind === 'const' || node.kind === 'gvar')) checkConstant(node.init, program, fault);
      if (!node.init && !node.name.typeRef) fault(node, 'A variable needs a type or a value.');
      return;
    case 'if':
    case 'while':
    case 'for':
    case 'break':
      return node.condition && expectType(node.condition, boolType, program, fault);
    case 'assign': {
      if (node.lhs.kind === 'phony') return;
      checkWritable(node.lhs, program, fault);
      const [target, value] = [program.typeOf(node.lhs), program.typeOf(node.rhs)];
      if (node.op.value === '=' || (target.kind === 'scalar' && value.kind === 'vector'))
        return expectType(node.rhs, target, program, fault);
      return checkOperator(node, node.op.value.slice(0, -1), target, value, fault);
    }
    case 'increment':
    case 'decrement':
      checkWritable(node.target, program, fault);
      return expectInteger(node.target, program, fault);
    case 'switch':
      if (!node.clauses.some(({ selectors }) => selectors.includes('default')))
        fault(node.selector, 'A switch needs a "default".');
      for (const value of node.clauses.flatMap(({ selectors }) => selectors))
        if (value !== 'default' && !isAbstract(program.typeOf(node.selector)))
          expectType(value, program.typeOf(node.selector), program, fault);
      return expectInteger(node.selector, program, fault);
    case 'call':
      if (program.declarationOf(calleeOf(node.call))?.kind !== 'fn' && isKnown(program.typeOf(node.call)))
        fault(node, 'The result of this call is not used.');
      return;
    case 'fn':
      return checkReturns(node, program, fault);
  }
}

function isEndless(node: Node): boolean {
  if (node.kind === 'loop') return exitsOf(node).size === 0;
  if (node.kind !== 'for' && node.kind !== 'while') return false;
  let test = node.condition;
  while (test?.kind === 'parenthesized-expression') test = test.expression;
  const exits = exitsOf(node.body);
  return (!test || (test.kind === 'literal' && test.value === 'true')) && !exits.has('break') && !exits.has('return');
}

function expectInteger(value: ExpressionElem, program: Program, fault: Fault): void {
  const type = program.typeOf(value);
  if (isKnown(type) && !(type.kind === 'scalar' && isInteger(type)))
    fault(value, `This is ${spelled(type)}, where i32 or u32 is needed.`);
}

function checkConstant(value: ExpressionElem, program: Program, fault: Fault): void {
  for (const node of nodesIn(value)) {
    const kind = node.kind === 'ref' && program.declarationOf(node.ident)?.kind;
    if (kind && !['const', 'struct', 'alias'].includes(kind))
      return fault(node, `${quote(program.textOf(node))} is not a constant, which this value must be made of.`);
  }
}

function checkWritable(target: ExpressionElem, program: Program, fault: Fault): void {
  if (target.kind === 'parenthesized-expression') return checkWritable(target.expression, program, fault);
  if (target.kind === 'component-expression' || target.kind === 'component-member-expression') {
    const { kind } = program.typeOf(target.base);
    // Some compilers allow it, and a material should run on all.
    if (kind === 'vector' && program.typeOf(target).kind === 'vector')
      return fault(target, 'Assign one component of a vector, or all of it.');
    return kind === 'ptr' ? undefined : checkWritable(target.base, program, fault);
  }
  const kind = target.kind === 'ref' && program.declarationOf(target.ident)?.kind;
  if (kind && kind !== 'var' && kind !== 'gvar')
    fault(target, `${quote(program.textOf(target))} cannot change. Only a "var" can.`);
}

function checkReturns({ name, body, returnType }: FnElem, program: Program, fault: Fault): void {
  const wanted: Type | undefined = returnType && program.typeOf(returnType);
  for (const node of nodesIn(body)) {
    if (node.kind !== 'return') continue;
    if (node.value && wanted) expectType(node.value, wanted, program, fault);
    else if (wanted) fault(node, `This must return ${spelled(wanted)}.`);
    else if (node.value) fault(node, 'This function has no return type.');
  }
  const exits = exitsOf(body);
  const closingBrace = { start: body.end - 1, end: body.end };
  if (wanted && exits.has('next')) fault(closingBrace, `${quote(name.ident.originalName)} can end without a return.`);
  if (exits.has('break') || exits.has('continue')) fault(name, 'This has a "break" or "continue" outside any loop.');
}

type Exit = 'next' | 'return' | 'break' | 'continue';

/** The ways in which a statement can end, as in the section "Statements Behavior Analysis" of the WGSL standard. */
function exitsOf(statement: Statement | undefined): Set<Exit> {
  switch (statement?.kind) {
    case 'return':
    case 'continue':
      return new Set([statement.kind]);
    case 'break':
      return new Set(statement.condition ? ['break', 'next'] : ['break']);
    case 'block':
      return statement.body.reduce(
        (exits, inner) => (exits.delete('next') ? new Set([...exits, ...exitsOf(inner)]) : exits),
        new Set<Exit>(['next']),
      );
    case 'continuing':
      return exitsOf(statement.body);
    case 'if':
      return new Set([...exitsOf(statement.body), ...exitsOf(statement.else)]);
    case 'switch':
      return new Set(statement.clauses.flatMap(({ body }) => [...exitsOf(body)].map(afterBreak)));
    case 'loop':
    case 'for':
    case 'while': {
      const inner = [...exitsOf(statement.body), ...(statement.kind === 'loop' ? exitsOf(statement.continuing) : [])];
      if (statement.kind !== 'loop' && statement.condition) inner.push('break');
      return new Set(inner.filter((exit) => exit === 'return' || exit === 'break').map(afterBreak));
    }
    default:
      return new Set(['next']);
  }
}

const afterBreak = (exit: Exit): Exit => (exit === 'break' ? 'next' : exit);
