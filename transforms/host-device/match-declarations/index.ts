import { defineTransform, type FunctionDeclaration } from "../../../src/unstable.ts";
import { areInOtherNamespaces } from "../helpers/macro-namespaces.ts";
import { clangSpace, match } from "./match.ts";
import {
  gpuSources,
  isFriendInstance,
  isInstantiation,
  matchInstantiationMacro,
  withPrimaryTemplate,
} from "./templates.ts";

export default defineTransform({
  name: "match-declarations",
  summary: "Give all declarations of a function the same host and device attributes",
  safety: "safe",
  targets: ["cuda", "hip"],
  explanation: `
nvcc merges the attributes of a function's declarations. clang takes declarations that differ for two overloads, and refuses them or leaves one undefined. This rule gives each declaration, in any file, the merged attributes. Friends count as declarations, and an unmarked \`template <>\`, explicit instantiation or \`friend f<>\` in GPU code gets the attributes of its template.

It copies the macro that the other declaration uses, if that macro adds nothing else and is defined at that point, with no \`#undef\` that may come between. Otherwise it takes another of the project's macros, or the plain attributes in code that only GPU compilers read. In a header that g++ may include, or a \`.cu\` file that is written to build without a GPU too, it defines a macro that is empty there. With \`-p\`, a definition whose prototype has plain attributes under a switch of the build, such as \`#ifdef USE_GPU\`, gets them under the same test.

It leaves a deliberate pair of a host and a device overload, overloads that only read alike, as where \`const\` stands before an alias of an array or a macro is redefined between them, a second definition in a source without GPU code, and declarations that no compiler sees together, such as those in headers that different branches of one \`#if\` include. It reports a mismatch behind a macro whose meaning depends on the configuration or that is empty for the target, unless copying that macro settles it, one that any other \`#if\` decides, a function that two units define with different attributes, a virtual function whose overriders would then differ, a member that would stop hiding one that \`using Base::f\` brings in, or stop being hidden, a \`__device__\` function that host code calls through an unmarked declaration, be it as an operator, in \`decltype\`, or to initialise or construct a member or a global, and one whose device side another unit would then need to link. Without \`-p\` it also reports a free function that is \`__host__\` in one declaration and \`__device__\` in another, unless its body is seen to suit both sides.`,
  example: {
    before: `
struct Ray {
  __host__ __device__ float length() const;
};
float Ray::length() const { return 1; }`,
    after: `
struct Ray {
  __host__ __device__ float length() const;
};
__host__ __device__ float Ray::length() const { return 1; }`,
  },
  triggers: ["__device__", "__global__"],
  runProject(context) {
    const { project } = context;
    for (const file of context.files.filter((each) => project.derive(gpuSources).has(each)))
      for (const directive of file.directives)
        if (directive.name === "define" && directive.text.includes("template"))
          matchInstantiationMacro(directive, context);
    const seen = new Set<FunctionDeclaration>();
    const isMixed = new Map<readonly FunctionDeclaration[], boolean>();
    for (const declaration of project.files.flatMap(({ functions }) => functions.items)) {
      // Two definitions never meet, so every mismatch has a plain declaration or a specialisation in it.
      const isBare =
        (declaration.isSpecialization || isInstantiation(declaration) || isFriendInstance(declaration)) &&
        project.spaces.of(declaration).space === "unmarked";
      if (seen.has(declaration) || (declaration.outline.form !== "declaration" && !isBare)) continue;
      const overloads = project.declarations.overloadsOf(declaration);
      if (!isMixed.has(overloads))
        isMixed.set(overloads, new Set(overloads.map((each) => clangSpace(each, project))).size > 1);
      const withPrimary =
        isBare && isMixed.get(overloads) ? withPrimaryTemplate(declaration, overloads, project) : undefined;
      if (!isMixed.get(overloads) || (declaration.isDefinition && !withPrimary)) continue;
      const same = project.declarations
        .redeclarationsOf(declaration)
        .same.filter((each) => !areInOtherNamespaces(each, declaration));
      for (const each of same) seen.add(each);
      match((same.length === 1 && withPrimary) || same, context);
    }
  },
});
