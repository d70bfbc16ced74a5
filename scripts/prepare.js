// Fetches the build tools where npm has not: for `npm install -g GIT_URL`, which pre-commit runs too.
// npm prepares its clone with an inner `npm install`. That inherits --global, and so leaves node_modules empty.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync, renameSync, unlinkSync } from "node:fs";
import { join } from "node:path";

/** Without --install-links, the inner install also moves the package's folder aside for a link to the doomed clone. */
function putFolderBack() {
  const root = execSync("npm root --global", { encoding: "utf8" }).trim();
  const place = join(root, "clangify");
  if (!existsSync(place) || realpathSync(place) !== realpathSync(".")) return;
  const movedAside = readdirSync(root).find((name) => name.startsWith(".clangify-"));
  if (!movedAside) return;
  unlinkSync(place);
  renameSync(join(root, movedAside), place);
}

if (!existsSync("node_modules/esbuild")) {
  // npm sets this variable while it prepares a clone.
  if (process.env._PACOTE_NO_PREPARE_) putFolderBack();
  execSync("npm ci --global=false --location=project --include=dev --ignore-scripts --no-audit", { stdio: "inherit" });
}
