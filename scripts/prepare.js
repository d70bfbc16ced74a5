// Fetches the build tools where npm has not: for `npm install -g --install-links GIT_URL`, which pre-commit runs too.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/typescript"))
  execSync("npm ci --global=false --location=project --include=dev --ignore-scripts --no-audit", { stdio: "inherit" });
