// Finds what a host header declares, and sorts it into what has a device body and what has none.
import type { FunctionDeclaration, Place, SourceFile } from "../src/unstable.ts";
import { DEVICE_BODIES, DEVICE_CONSTANTS, type DeviceBody, isSuppliedByClang } from "./bodies.ts";
import type { HeaderSet } from "./header-set.ts";
import type { Gap, HostFunction, HostHeader, Named } from "./model.ts";
import { conditionAt, gapAt, isDisabled } from "./places.ts";
import { signatureReader } from "./signature.ts";

/** Whether the function belongs to no class and only the host may call it. */
export function isHostOnly(declaration: FunctionDeclaration, { macros }: HeaderSet): boolean {
  const onDevice = (word: string): boolean =>
    word === "constexpr" || macros.expandingTo(["__device__", "__global__"]).has(word);
  return declaration.owners.every(({ kind }) => kind === "namespace") && !declaration.outline.words.some(onDevice);
}

/** The variables that the file declares `extern`, each with its declaration. */
export function externVariables(file: SourceFile): (Place & { name: string })[] {
  return file.outline.others
    .filter((other) => other.kind === "variable" && file.tokensIn(other).some(({ text }) => text === "extern"))
    .flatMap(({ names, start, end }) => names.map((name) => ({ name, file, start, end })));
}

const typeOf = ({ returnType, parameterTypes }: DeviceBody | HostFunction): string =>
  `${returnType}(${parameterTypes.join(", ")})`;

function whyNoBody(host: HostFunction): string | undefined {
  const body = DEVICE_BODIES.get(host.name);
  if (!body) return `${host.name} has no known device body`;
  // The functions of one parameter only read through a pointer.
  const declared = body.parameterTypes.length === 1 ? typeOf(host).replace(/const | const/, "") : typeOf(host);
  if (typeOf(body) === declared) return undefined;
  return `${host.name} is declared as ${typeOf(host)}, but its device body is for ${typeOf(body)}`;
}

/** `needed` holds the names that device code is known to reach. */
export function readHeader(
  name: string,
  headers: HeaderSet,
  needed: ReadonlySet<string>,
): { header: HostHeader; gaps: Gap[] } {
  const { root } = headers;
  const gaps = root.gaps.map((span) =>
    gapAt(root.place(span), "warning", "cannot read this, so it gets no device overload"),
  );
  const leave = (place: Place, subject: string, cause: string): void => {
    if (needed.has(subject)) gaps.push(gapAt(place, "warning", `${cause}, and <complex> uses it`));
    else gaps.push(gapAt(place, "note", `${cause}; it stays host-only`));
  };

  const signatureOf = signatureReader(headers);
  const functions: HostFunction[] = [];
  const onDevice = new Set(
    root.functions.items.filter((it) => !it.isInClass && !isHostOnly(it, headers)).map((it) => it.qualifiedName),
  );
  for (const declaration of root.functions) {
    if (isDisabled(declaration) || !isHostOnly(declaration, headers) || isSuppliedByClang(declaration.name)) continue;
    if (onDevice.has(declaration.qualifiedName)) continue;
    const host = signatureOf(declaration);
    const cause = declaration.templateParameters.length > 0 ? `${host.name} is a template` : whyNoBody(host);
    if (cause) leave(declaration.namePlace, host.name, cause);
    else functions.push(host);
  }

  const constants: Named[] = [];
  for (const variable of externVariables(root).filter((place) => !isDisabled(place))) {
    const isKnown =
      DEVICE_CONSTANTS.has(variable.name) && root.tokensIn(variable).some(({ text }) => text === "_Dconst");
    if (isKnown) constants.push({ name: variable.name, condition: conditionAt(variable) });
    else leave(variable, variable.name, `${variable.name} has no known value`);
  }
  return { header: { name, functions, constants }, gaps };
}
