// Turns host declarations into the C++ text of their device counterparts.
import { DEVICE_BODIES, DEVICE_CONSTANTS, type DeviceBody, PARAMETER_NAMES, RIVALLED_BY_CLANG } from "./bodies.ts";
import type { Conditional, HostFunction, HostHeader, Named } from "./model.ts";

export const DEVICE_PASS = "defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)";

/** `PREFERRED` also wins over a device function that is there already. */
export type Marker = "__CLANGIFY_DEVICE" | "__CLANGIFY_PREFERRED";

export function under(condition: string | undefined, text: string): string {
  return condition && text ? `#if ${condition}\n${text}\n#endif` : text;
}

/** Neighbours with one condition share an `#if`. */
export function conditionally<Item extends Conditional>(items: readonly Item[], print: (item: Item) => string): string {
  const runs: { condition: string | undefined; texts: string[] }[] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last && last.condition === item.condition) last.texts.push(print(item));
    else runs.push({ condition: item.condition, texts: [print(item)] });
  }
  return runs.map(({ condition, texts }) => under(condition, texts.join("\n"))).join("\n");
}

export function inNamespace(name: string, text: string): string {
  return text && `namespace ${name} {\n${text}\n}`;
}

/** The declaration of a function of the table where no header's is at hand. */
export function plainDeclaration(named: Named): HostFunction {
  const { returnType, parameterTypes } = DEVICE_BODIES.get(named.name) as DeviceBody;
  return { ...named, returnType, parameterTypes, namespaces: [], hasCLinkage: true, convention: "", exceptions: "" };
}

export function overload(host: HostFunction, marker: Marker): string {
  const { expression } = DEVICE_BODIES.get(host.name) as DeviceBody;
  const parameters = host.parameterTypes.map((type, at) => `${type} ${PARAMETER_NAMES[at]}`).join(", ");
  const head = [marker, host.returnType, host.convention, `${host.name}(${parameters})`, host.exceptions];
  const definition = `${head.filter(Boolean).join(" ")} {\n  return ${expression};\n}`;
  const scoped = host.namespaces.reduceRight((text, name) => inNamespace(name, text), definition);
  // Several headers may declare one function.
  const guard = `__CLANGIFY_HAS_${[...host.namespaces, host.name].join("_")}`;
  return `#ifndef ${guard}\n#define ${guard}\nextern "${host.hasCLinkage ? "C" : "C++"}" {\n${scoped}\n}\n#endif`;
}

function constant({ name }: Named): string {
  const { member, value } = DEVICE_CONSTANTS.get(name) as { member: string; value: string };
  const copy = `static __attribute__((device)) _Dconst __clangify${name} = {.${member} = ${value}};`;
  return `#ifndef ${name}\n${copy}\n#define ${name} __clangify${name}\n#endif`;
}

function calleesOf(functions: readonly HostFunction[]): string {
  const callees = [...new Set(functions.flatMap(({ name }) => DEVICE_BODIES.get(name)?.callee ?? []))];
  if (callees.length === 0) return "";
  const declarations = `extern "C++" {\n${callees.map((callee) => `__CLANGIFY_DEVICE ${callee};\n`).join("")}}`;
  const isEarly = "!defined(__CLANG_CUDA_MATH_H__) && !defined(__CLANG_HIP_MATH_H__)";
  return `// This header may arrive before the GPU's math library.\n${under(isEarly, declarations)}`;
}

export function overloadsOf({ functions, constants }: HostHeader, marker: Marker): string {
  const copies = under(DEVICE_PASS, conditionally(constants, constant));
  return [
    calleesOf(functions),
    conditionally(functions, (host) =>
      overload(host, RIVALLED_BY_CLANG.has(host.name) ? "__CLANGIFY_PREFERRED" : marker),
    ),
    copies &&
      `// A variable has no overloads, so in the device pass, which emits no host code, each name means a copy.\n${copies}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
