import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Transform } from "../engine/transform.ts";
import * as stable from "../index.ts";
import { TARGETS } from "../project/passes.ts";
import * as unstable from "../unstable.ts";
import { UserError } from "../user-error.ts";

const HOOKS = ["run", "runProject", "repair"] as const;
const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every((each) => typeof each === "string");

/** Types are not checked when a file is loaded, so the mistakes that would fail silently are caught here. */
function problemWith(transform: Partial<Transform> | undefined): string | undefined {
  if (typeof transform !== "object" || transform === null) return "its default export must be defineTransform({ … })";
  const hooks = HOOKS.filter((hook) => typeof transform[hook] === "function");
  if (hooks.length === 0) return "its default export needs a function named run, runProject or repair";
  if (!/^\w[\w-]*$/.test(transform.name ?? "")) return '"name" must be letters, digits and hyphens';
  if (typeof transform.summary !== "string") return '"summary" must be a string';
  const notAList = (["triggers", "targets"] as const).find((key) => transform[key] && !isTextList(transform[key]));
  if (notAList) return `"${notAList}" must be a list of strings`;
  const waiting = hooks.find((hook) => transform[hook]?.constructor.name === "AsyncFunction");
  return waiting && `"${waiting}" must not be async`;
}

/** Mistakes that do not keep a transform from running are named, and what cannot be shown is left out. */
function withoutFlaws(transform: Transform, path: string): Transform {
  const warn = (flaw: string): void => console.error(`clangify: ${path}: ${flaw}`);
  const { targets, explanation = "", example } = transform;
  if (targets?.some((target) => !TARGETS.includes(target))) warn('"targets" may hold only "cuda", "hip" and "sycl"');
  if (typeof explanation === "string" && (!example || typeof example.before === "string")) return transform;
  warn('"explanation" must be a string, and "example" must be { before, after }');
  return Object.create(transform, { explanation: { value: undefined }, example: { value: undefined } });
}

/** The default export of a TypeScript or JavaScript file. Its imports of `clangify` get the running copy. */
export async function loadTransform(path: string): Promise<Transform> {
  if (!existsSync(path)) throw new UserError(`${path}: no such transform file`);
  const { createJiti } = await import("jiti");
  const virtualModules = { clangify: stable, "clangify/unstable": unstable };
  const jiti = createJiti(import.meta.url, { fsCache: false, virtualModules });
  const transform = await jiti.import<Transform>(resolve(path), { default: true }).catch((error: unknown) => {
    throw new UserError(`${path} cannot be loaded: ${error instanceof Error ? error.message : error}`);
  });
  const problem = problemWith(transform);
  if (problem) throw new UserError(`${path}: ${problem}`);
  return withoutFlaws(transform, path);
}
