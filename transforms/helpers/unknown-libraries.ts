// What a library outside the paths declares is out of sight.
import { includesOf, type Project, type SourceFile } from "../../src/unstable.ts";

/** The headers of C++, C and POSIX, of the GPU runtimes, and of some libraries that are plain C. */
const KNOWN_HEADER = new RegExp(
  `^(?:${[
    "[a-z_]+|(?:assert|ctype|errno|fcntl|float|getopt|inttypes|limits|malloc|math|memory|pthread|signal|std\\w+|strings?|time|unistd)\\.h",
    "(?:sys|hip|sycl|SYCL|CL|dpct|GL|GLFW|GLUT|OpenGL)/.*|hc(?:_\\w+)?\\.h(?:pp)?|(?:omp|mpi|windows|\\w+intrin)\\.h",
    "(?:cu(?:da|blas|fft|rand|sparse|solver|Complex)\\w*|(?:device|vector|math|helper)_\\w+|cooperative_groups)\\.h",
  ].join("|")})$`,
);

const unknownIncludes = (project: Project): { file: SourceFile; name: string }[] =>
  project.files
    .flatMap(includesOf)
    .filter((include) => !KNOWN_HEADER.test(include.name) && project.resolve(include).length === 0)
    .map(({ name, directive }) => ({ name, file: directive.file }));

/** The names of the other headers that a unit with the file includes. They may declare any class or template. */
export const unknownHeadersNear = (file: SourceFile, project: Project): string[] =>
  project.includes.inSight(project.derive(unknownIncludes), file).map(({ name }) => name);
