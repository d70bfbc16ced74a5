import { isUtf8 } from "node:buffer";
import { resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Sarif from "sarif";
import type { ChangeSet, FileEdit, FileResult, Finding, Location, RuleText } from "../engine/change-set.ts";
import { withoutNumbers } from "../engine/change-set.ts";
import { memo } from "../memo.ts";
import { VERSION } from "../package.ts";
import { displayText } from "../text/layout.ts";
import { digest, Original } from "../text/original.ts";
import { rulesOf } from "./rule-page.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ROOT = "%SRCROOT%";
/** The limits of GitHub's code scanning. */
const MOST_RESULTS = 25_000;
const LONGEST_DESCRIPTION = 1024;

/** In a SARIF message braces are placeholders, and a lambda such as `[x](y)` reads as a link. */
const literal = (text: string): string => text.replace(/[{}]/g, "$&$&").replace(/\](?=\([^\s()]+\))/g, "] ");

function artifact(path: string): Sarif.ArtifactLocation {
  if (path.startsWith("../")) return { uri: pathToFileURL(resolve(path)).href };
  return { uri: path.split("/").map(encodeURIComponent).join("/"), uriBaseId: ROOT };
}

/** A place with no known end is one character long. */
function location({
  file,
  line,
  column,
  endLine,
  endColumn,
}: Location & Pick<Finding, "endLine" | "endColumn">): Sarif.Location {
  const end = { endLine: endLine ?? line, endColumn: endColumn ?? column + 1 };
  return {
    physicalLocation: { artifactLocation: artifact(file), region: { startLine: line, startColumn: column, ...end } },
  };
}

/** Code scanning matches alerts by this key alone. It leaves out positions, so that it lasts while lines move. */
function fingerprints(files: readonly FileResult[]): (finding: Finding) => Record<string, string> {
  const originals = new Map(
    files.map(({ path, absolutePath, before }) => [path, new Original(absolutePath, before, "given")]),
  );
  const seen = new Map<string, { count: number }>();
  return ({ rule, file, line, reason, message }) => {
    const hash = digest(rule, file, reason ?? withoutNumbers(message), originals.get(file)?.identityOf(line).hash);
    return { primaryLocationLineHash: `${hash}:${++memo(seen, hash, () => ({ count: 0 })).count}` };
  };
}

export function sarifWarning({ findings: { length } }: ChangeSet): string | undefined {
  if (length <= MOST_RESULTS) return undefined;
  return `This log has ${length} results, and GitHub's code scanning refuses more than ${MOST_RESULTS} in one run. Check fewer paths or rules at a time, and upload each log under its own category.`;
}

/** Lines and columns, which viewers prefer, where the file is UTF-8. Bytes are exact in any other encoding. */
function replacementsIn({ absolutePath, before, after }: FileResult): (edit: FileEdit) => Sarif.Replacement {
  if (!isUtf8(Buffer.from(before + after, "latin1")))
    return ({ start, end, text }) => ({
      deletedRegion: { byteOffset: start, byteLength: end - start },
      insertedContent: { binary: Buffer.from(text, "latin1").toString("base64") },
    });
  const original = new Original(absolutePath, before, "given");
  return ({ start, end, text }) => {
    const [from, to] = [original.locate(start), original.locate(end)];
    return {
      deletedRegion: { startLine: from.line, startColumn: from.column, endLine: to.line, endColumn: to.column },
      insertedContent: { text: displayText(text) },
    };
  };
}

function descriptor({ name, summary, explanation, safety, hidesCode }: RuleText): Sarif.ReportingDescriptor {
  const help = literal(explanation?.trim() || summary);
  const [opening = ""] = help.split("\n\n");
  const standsAlone = opening.length <= LONGEST_DESCRIPTION && !opening.endsWith(":");
  return {
    id: name,
    shortDescription: { text: literal(summary) },
    fullDescription: { text: standsAlone ? opening : literal(summary) },
    help: { text: help, markdown: help },
    properties: { safety, hidesCode },
  };
}

export function sarifReport(changes: ChangeSet, transforms: readonly RuleText[]): string {
  const { files, findings } = changes;
  const fingerprintsOf = fingerprints(files);
  const warning = sarifWarning(changes);
  const rules = rulesOf(findings, transforms);
  const created = files.filter(({ isNew }) => isNew);
  const edited = new Set(findings.flatMap(({ edits = [] }) => edits.map(({ file }) => file)));
  const replacements = new Map(
    files.filter(({ path }) => edited.has(path)).map((file) => [file.path, replacementsIn(file)]),
  );

  const fix = (edits: readonly FileEdit[], message: string): Sarif.Fix => ({
    description: { text: literal(message) },
    artifactChanges: [...new Set(edits.map(({ file }) => file))].map((path) => ({
      artifactLocation: artifact(path),
      replacements: edits.flatMap((edit) => (edit.file === path && replacements.get(path)?.(edit)) || []),
    })),
  });
  const result = (finding: Finding): Sarif.Result => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ name }) => name === finding.rule),
    level: finding.severity,
    message: {
      text: literal(finding.help ? `${finding.message.replace(/\.$/, "")}. ${finding.help}` : finding.message),
    },
    locations: [location(finding)],
    partialFingerprints: fingerprintsOf(finding),
    relatedLocations: finding.related?.map((step, id) => ({
      id,
      ...location(step),
      message: { text: literal(step.message) },
    })),
    fixes: finding.edits?.length ? [fix(finding.edits, finding.message)] : undefined,
    properties: {
      fixed: finding.fixed,
      reason: finding.reason,
      safety: finding.safety,
      hidesCode: finding.hidesCode,
      isStyle: finding.isStyle,
    },
  });

  const log: Sarif.Log = {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "clangify", version: VERSION, rules: rules.map(descriptor) } },
        invocations: warning
          ? [
              {
                executionSuccessful: true,
                toolExecutionNotifications: [{ level: "warning", message: { text: warning } }],
              },
            ]
          : undefined,
        originalUriBaseIds: { [ROOT]: { uri: pathToFileURL(process.cwd() + sep).href } },
        defaultEncoding: "utf-8",
        columnKind: "utf16CodeUnits",
        artifacts:
          created.length > 0 ? created.map(({ path }) => ({ location: artifact(path), roles: ["added"] })) : undefined,
        results: findings.map(result),
      },
    ],
  };
  return `${JSON.stringify(log, undefined, 2)}\n`;
}
