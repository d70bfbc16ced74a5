import { transformSync } from "esbuild";

export default {
  process: (source, path) => transformSync(source, { loader: "ts", format: "esm", sourcemap: true, sourcefile: path }),
};
