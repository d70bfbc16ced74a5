import * as z from "zod/mini";
import { SYCL_VERSIONS } from "../engine/transform.ts";
import { TARGETS } from "../project/passes.ts";

const key = <T extends z.ZodMiniType>(type: T, description: string): z.ZodMiniOptional<T> =>
  z.optional(type).check(z.describe(description));

const text = (): z.ZodMiniString<string> => z.string("must be a string").check(z.minLength(1, "must not be empty"));
const texts = (): z.ZodMiniArray<z.ZodMiniString<string>> => z.array(text(), "must be a list of strings");
const flag = (): z.ZodMiniBoolean<boolean> => z.boolean("must be true or false");
const oneOf = (values: readonly string[]): string => `must be one of ${values.map((each) => `"${each}"`).join(", ")}`;

/** `npm run docs` writes clangify.schema.json from this. */
export const CONFIG_SCHEMA = z.strictObject(
  {
    $schema: key(text(), "Where editors find this schema."),
    paths: key(texts(), "The files and folders to migrate when the command line names none."),
    exclude: key(texts(), "What to leave unchanged, in the syntax of .gitignore."),
    gitignore: key(flag(), "Whether to leave out what git ignores. True by default."),
    target: key(z.enum(TARGETS, oneOf(TARGETS)), "The language that clang will compile."),
    only: key(texts(), "Run these rules alone."),
    skip: key(texts(), "Do not run these rules."),
    transforms: key(texts(), "Files with your own transforms, which run after the built-in rules."),
    dropNvcc: key(flag(), "Write code for clang alone, without guards for nvcc."),
    unsafeFixes: key(flag(), "Also make the changes that are marked unsafe."),
    minimal: key(flag(), "Make only the changes that clang needs to build the same program."),
    hipstdpar: key(flag(), "Callables of par_unseq algorithms run on the device."),
    syclVersion: key(z.enum(SYCL_VERSIONS, oneOf(SYCL_VERSIONS)), "The SYCL specification to follow."),
  },
  "must be an object",
);

export type ConfigValues = z.infer<typeof CONFIG_SCHEMA>;

export function jsonSchema(): object {
  return { title: "clangify.config.json", ...z.toJSONSchema(CONFIG_SCHEMA, { target: "draft-07" }) };
}

/** Each problem names its key. */
export function problemsIn(json: unknown): string[] {
  const known = Object.keys(CONFIG_SCHEMA.shape).join(", ");
  return (CONFIG_SCHEMA.safeParse(json).error?.issues ?? []).flatMap((issue) => {
    if (issue.code === "unrecognized_keys")
      return issue.keys.map((name) => `"${name}" is not a key. The keys: ${known}`);
    const [name, index] = issue.path.map(String);
    return `${name ? `"${name}"` : "the top level"}${index ? `[${index}]` : ""} ${issue.message}`;
  });
}
