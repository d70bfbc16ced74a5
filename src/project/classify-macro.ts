import { type MacroShape, type MacroShapes, mayHideBraces } from "../syntax/macro-shape.ts";
import type { Token } from "../syntax/model.ts";
import { TokenReader } from "../syntax/token-reader.ts";
import { looksLikeMacro, STANDARD_SPECIFIERS } from "../text/keywords.ts";
import type { MacroDefinition, MacroParts } from "./macro-definition.ts";

const NAMES_A_NAMESPACE = /NAMESPACE|(?:^|_)NS(?:_|$)|EXTERN|DECLS/i;

function isAllSpecifiers(reader: TokenReader, parameters: readonly string[]): boolean {
  let sawSpecifier = false;
  for (let index = 0; index < reader.tokens.length; ) {
    const text = reader.text(index);
    const isLinkage = reader.at(index).kind === "string" && reader.text(index - 1) === "extern";
    const next = STANDARD_SPECIFIERS.has(text) || isLinkage ? index + 1 : reader.afterAttribute(index);
    // Beside a real specifier, a macro from another project is most likely one too.
    if (next === index && (!looksLikeMacro(text) || reader.shapes(text) || parameters.includes(text))) return false;
    sawSpecifier ||= next > index;
    index = Math.max(next, index + 1);
  }
  return sawSpecifier;
}

/** The namespaces that the body opens, if that is all it does. */
function openedNamespaces(reader: TokenReader): string[] | undefined {
  const names: string[] = [];
  let opens = false;
  for (let index = reader.afterAttributes(0); index < reader.tokens.length; index = reader.afterAttributes(index)) {
    const shape = reader.shapes(reader.text(index));
    const brace = reader.tokens.findIndex(({ text }, at) => at > index && text === "{");
    if (shape?.role === "open-namespace") names.push(...(shape.namespaces ?? []));
    else if (!["namespace", "inline", "extern"].includes(reader.text(index)) || reader.partner(brace) >= 0 || brace < 0)
      return undefined;
    else if (reader.text(index) === "namespace") names.push(reader.text(reader.afterAttributes(index + 1)));
    else if (reader.text(index + 1) !== "namespace" && brace !== index + 2) return undefined;
    opens = true;
    index = shape ? reader.afterMacro(index) : brace + 1;
  }
  return opens ? names : undefined;
}

function followsNamespaceOpener({ directive, file }: MacroDefinition, shapes: MacroShapes): boolean {
  const before = file.directivesIn({ start: Math.max(directive.start - 400, 0), end: directive.start }).at(-1);
  return before?.name === "define" && shapes(before.subject)?.role === "open-namespace";
}

function endsStatement(body: readonly Token[], reader: TokenReader): boolean {
  const last = body.length - 1;
  const text = reader.text(last);
  if (text === ";" || text === ":") return true;
  if (text === "}")
    return (
      reader.text(0) !== "[" &&
      (body.some((token) => token.text === ";") || reader.text(reader.partner(last) - 1) === ")")
    );
  const role = reader.shapes(reader.text(text === ")" ? reader.partner(last) - 1 : last))?.role;
  return role === "statement" || role === "close-namespace";
}

/** `undefined` for an empty body, which fits any role. */
function shapeOfOne(
  definition: MacroDefinition,
  { parameters, body }: MacroParts,
  shapes: MacroShapes,
): MacroShape | undefined {
  if (body.length === 0) return undefined;
  const shape = (role: MacroShape["role"], braces = 0): MacroShape => ({
    takesArguments: parameters !== undefined,
    role,
    braces,
  });
  const reader = new TokenReader(definition.file.text, body, (name) =>
    parameters?.includes(name) ? undefined : shapes(name),
  );
  if (isAllSpecifiers(reader, parameters ?? []) || (reader.text(0) === "#" && reader.text(1) === "pragma"))
    return shape("specifier");
  const namespaces = openedNamespaces(reader);
  if (namespaces) return { ...shape("open-namespace"), namespaces };
  const roles = body.map(({ text }) => reader.shapes(text)?.role);
  const onlyCloses = body.every(
    ({ text }, index) => text === "}" || roles[index] === "close-namespace" || roles[index] === "specifier",
  );
  if (
    onlyCloses &&
    (NAMES_A_NAMESPACE.test(definition.name) ||
      roles.includes("close-namespace") ||
      followsNamespaceOpener(definition, shapes))
  )
    return shape("close-namespace");
  const braces = body.reduce(
    (sum, { text }) => sum + (Number(text === "{") - Number(text === "}") || (reader.shapes(text)?.braces ?? 0)),
    0,
  );
  if (braces !== 0)
    return shape(
      NAMES_A_NAMESPACE.test(definition.name) ? `${braces > 0 ? "open" : "close"}-namespace` : "other",
      NAMES_A_NAMESPACE.test(definition.name) ? 0 : braces,
    );
  const introduces = roles[0] === "lambda" || (reader.text(0) === "[" && reader.at(1).kind !== "number");
  if (introduces && reader.afterAttributes(reader.after(0)) === body.length) return shape("lambda");
  return shape(endsStatement(body, reader) ? "statement" : "other");
}

const ROLES_BY_RANK: readonly MacroShape["role"][] = [
  "open-namespace",
  "close-namespace",
  "lambda",
  "statement",
  "other",
  "specifier",
];

function commonKeywords(parts: readonly MacroParts[], shapes: MacroShapes): string[] {
  const [first = [], ...rest] = parts.map(({ body }) =>
    body.flatMap(({ text }) => (STANDARD_SPECIFIERS.has(text) ? text : (shapes(text)?.keywords ?? []))),
  );
  return first.filter((keyword) => rest.every((others) => others.includes(keyword)));
}

/** One shape for all definitions of a name, whichever of them is in force. */
export function classifyMacro(definitions: readonly MacroDefinition[], shapes: MacroShapes): MacroShape {
  const parts = definitions.map((definition) => definition.read());
  const takesArguments = parts.some(({ parameters }) => parameters !== undefined);
  const each = definitions
    .map((definition, index) => shapeOfOne(definition, parts[index] as MacroParts, shapes))
    .filter((shape) => shape !== undefined);
  const [best] = each.toSorted(
    (a, b) =>
      ROLES_BY_RANK.indexOf(a.role) - ROLES_BY_RANK.indexOf(b.role) ||
      (a.namespaces?.length ?? 0) - (b.namespaces?.length ?? 0),
  );
  if (!best) return { takesArguments, role: "specifier", braces: 0, namespaces: undefined };
  // A namespace that only some builds add is no part of a name.
  const namespaces = each.length < definitions.length ? [] : best.namespaces;
  const hidesBraces = mayHideBraces(definitions[0]?.name ?? "") && each.every(({ braces }) => braces === best.braces);
  const keywords = best.role === "specifier" ? commonKeywords(parts, shapes) : undefined;
  return { takesArguments, role: best.role, braces: hidesBraces ? best.braces : 0, namespaces, keywords };
}
