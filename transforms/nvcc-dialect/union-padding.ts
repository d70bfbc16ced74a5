import { asKind, defineTransform, placeOf } from "../../src/unstable.ts";

export default defineTransform({
  name: "union-padding",
  summary: "Report a union that loses bytes when clang's device code moves it by value",
  safety: "report-only",
  explanation: `clang describes a union by one of its members, and a device function returns only that member's fields. What another member keeps in the padding between them is lost, with no warning. The same goes for a class that holds such a union, as \`cuda::std::variant\` does. nvcc copies every byte.

An argument loses them too if the function is not inlined, so a type that is only passed gets a note. A kernel's parameters, assignments and references keep all bytes. Every member counts, also one that only sets the size. The rule passes over types of more than 4 KiB, and units whose own files name no \`union\`, \`variant\` or \`expected\`. Needs \`-p\`.`,
  example: {
    before: `struct Sphere { float radius; const float* texture; };
union Shape { Sphere sphere; float3 box; };
__device__ Shape cube(float side) { Shape shape; shape.box = {side, side, side}; return shape; }
__global__ void make(Shape* out) { *out = cube(2); }
`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const { byte, how } = asKind(diagnostic, "lost-byte") ?? {};
    const place = placeOf(context.project, diagnostic.at);
    if (how && place)
      context.report(
        place,
        `With clang, a union's data at byte ${byte} of this type ${how === "returned" ? "is lost where a device function returns it" : "can be lost where a device function takes it by value"}`,
        {
          severity: how === "returned" ? "error" : "note",
          reason: "lost-bytes",
          help: "That byte is padding in another member of the union. Fill the padding with a field, or pass the object by reference.",
        },
      );
  },
});
