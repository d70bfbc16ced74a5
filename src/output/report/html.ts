import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import markdownIt from "markdown-it";
import type { ChangeSet, Finding, RuleText } from "../../engine/change-set.ts";
import { memo } from "../../memo.ts";
import { packageFile } from "../../package.ts";
import { Original } from "../../text/original.ts";
import { isChanged } from "../diff.ts";
import { rulePage, rulesOf } from "../rule-page.ts";
import type { ReportData, ReportFinding } from "./data.ts";
import { hunksOf, type Marks } from "./hunks.ts";

/** Within a folder, its files come before its folders. */
const treeKey = (path: string): string => path.replace(/([^/]*)\//g, "\uffff$1\0");

export function reportData(
  { files, findings, units }: ChangeSet,
  transforms: readonly RuleText[],
): Omit<ReportData, "run"> {
  const marks = new Map<string, Marks>();
  const marksOf = (path: string): Marks => memo(marks, path, () => ({ findings: [], edits: [] }));
  for (const { path } of files.filter(isChanged)) marksOf(path);
  findings.forEach(({ file, line, touches = [] }, finding) => {
    marksOf(file).findings.push({ finding, line });
    for (const touch of touches) marksOf(touch.file).edits.push({ finding, start: touch.start, end: touch.end });
  });

  const byPath = new Map(files.map((file) => [file.path, file]));
  const originals = new Map(files.map(({ path, before }) => [path, new Original(path, before, "given")]));
  const shown = ({ edits: _, touches = [], ...finding }: Finding): ReportFinding => {
    const starts = new Map(touches.toReversed().map(({ file, start }) => [file, start]));
    starts.delete(finding.file);
    const elsewhere = [...starts].map(([file, start]) => ({
      file,
      line: originals.get(file)?.locate(start).line ?? 1,
    }));
    return elsewhere.length > 0 ? { ...finding, elsewhere } : finding;
  };
  // Pictures would be fetched from elsewhere, and links to other pages of the manual lead nowhere.
  const markdown = markdownIt({ html: false }).disable(["image", "link", "autolink"]);
  return {
    units,
    filesRead: files.length,
    rules: rulesOf(findings, transforms).map((rule) => ({ name: rule.name, html: markdown.render(rulePage(rule)) })),
    findings: findings.map(shown),
    files: [...marks.keys()]
      .sort((a, b) => (treeKey(a) < treeKey(b) ? -1 : 1))
      .map((path) => {
        const file = byPath.get(path);
        return {
          path,
          isChanged: file !== undefined && isChanged(file),
          isNew: file?.isNew ?? false,
          hunks: hunksOf(file, marksOf(path)),
        };
      }),
  };
}

/** One page that needs no other file. Source text reaches it as JSON, and its script puts that in text nodes. */
export function htmlReport(data: ReportData): string {
  const dist = packageFile("dist/report");
  const built = (name: string): string => readFileSync(join(dist, name), "utf8");
  const script = built("main.js");
  const hash = createHash("sha256").update(script).digest("base64");
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>clangify report</title>
<style>${built("style.css")}</style>
<body>
<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="data">${json}</script>
<script>${script}</script>
</html>
`;
}
