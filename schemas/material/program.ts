/** A material's syntax tree, with each name bound to its declaration in the material or in the contract. */
import {
  RecordResolver,
  bindIdents,
  parseSrcModule,
  refDecl,
  stdWgsl,
  typeOfExpr,
  typeToString,
  visitAst,
  type AbstractElem,
  type DeclIdent,
  type DeclIdentElem,
  type ExpressionElem,
  type FunctionCallExpression,
  type RefIdent,
  type RefIdentElem,
  type Scope,
  type Type,
  type TypeContext,
  type WeslAST,
} from 'wesl/core';
import texts from '../json/material.json';
import type { ProblemCode } from '../problem';

/** Parsing makes no synthetic ones. */
export type Node = Exclude<AbstractElem, { kind: 'synthetic' }>;

export interface Span {
  start: number;
  end: number;
}

/** The code is `material-compile` unless it says otherwise. */
export type Fault = (at: Span, message: string, code?: ProblemCode) => void;

/** The text of each declaration of the contract, by its name. */
export const contractDeclarations: Record<string, string> = texts.contract;

export function parse(src: string): WeslAST {
  return parseSrcModule({ modulePath: 'package::material', debugFilePath: 'material', src }, { keepComments: false });
}

const declarationsIn = ({ moduleElem }: WeslAST): Node[] => moduleElem.decls as Node[];

export function nameOf(declaration: Node): DeclIdentElem | undefined {
  if (!('name' in declaration) || typeof declaration.name !== 'object') return undefined;
  const { name } = declaration;
  if (name.kind === 'typeDecl') return name.decl;
  return name.kind === 'decl' ? name : undefined;
}

export function calleeOf({ function: callee }: FunctionCallExpression): RefIdent {
  return callee.kind === 'type' ? callee.name : callee.ident;
}

export function spelled(type: Type): string {
  return typeToString(type).replace(/^(vec\d|mat\dx\d)<([fiu])32>$/, '$1$2');
}

/** Every node from this one down, those in attributes included. */
export function nodesIn(root: Node): Node[] {
  const nodes: Node[] = [];
  visitAst(root, (node) => {
    nodes.push(node as Node);
    if (node.kind === 'attribute' && node.attribute.kind === '@attribute')
      nodes.push(...(node.attribute.params ?? []).flatMap(nodesIn));
  });
  return nodes;
}

/** A partial scope is no scope of WGSL's: its names are its parent's. */
function declaredIn({ contents }: Scope): DeclIdent[] {
  return contents.flatMap((item) => (item.kind === 'partial' ? declaredIn(item) : item.kind === 'decl' ? item : []));
}

export class Program {
  /** The user's own: those at the top level, and all. */
  readonly declarations: Node[];
  readonly nodes: Node[];
  readonly context: TypeContext;

  /** `alone` is the text's own tree. A name that it declares hides the contract's. */
  constructor(
    readonly text: string,
    alone: WeslAST,
  ) {
    const own = new Set(declarationsIn(alone).map((declaration) => nameOf(declaration)?.ident.originalName));
    const given = Object.entries(contractDeclarations).flatMap(([name, source]) => (own.has(name) ? [] : source));
    const rootAst = parse([text, ...given].join('\n'));
    const { bindings } = bindIdents({ rootAst, resolver: new RecordResolver({}), accumulateUnbound: true });
    this.context = { bindings };
    this.declarations = declarationsIn(rootAst).filter((declaration) => this.isOwn(declaration));
    this.nodes = this.declarations.flatMap(nodesIn);
    for (const node of this.nodes) if (node.kind === 'ref') this.unshadow(node);
  }

  isOwn({ start }: Span): boolean {
    return start < this.text.length;
  }

  /** Undefined for a name of WGSL's own, and for one that is not declared. */
  declarationOf(name: RefIdent): DeclIdent['declElem'] {
    return refDecl(name, this.context.bindings)?.declElem;
  }

  typeOf(expression: ExpressionElem): Type {
    return typeOfExpr(expression, this.context);
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** In `let step = step(a, b);` the parser's library takes both names for the variable. WGSL does not. */
  private unshadow({ ident, start }: RefIdentElem): void {
    const { refersTo } = this.context.bindings;
    const isInScope = ({ isGlobal, declElem }: DeclIdent): boolean => isGlobal || (declElem?.end ?? 0) <= start;
    const found = refDecl(ident, this.context.bindings);
    if (!found || isInScope(found)) return;
    for (let scope: Scope | null = found.containingScope; scope; scope = scope.parent) {
      const outer = declaredIn(scope).find((other) => other.originalName === ident.originalName && isInScope(other));
      if (outer) return void refersTo.set(ident, outer);
    }
    if (stdWgsl(ident.originalName)) refersTo.set(ident, 'std');
    else refersTo.delete(ident);
  }
}
