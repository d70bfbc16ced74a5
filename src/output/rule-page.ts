import { type Finding, REVIEW, type RuleText, SKIPPED_FILE, SUPPRESSION } from "../engine/change-set.ts";

/** Findings that no transform makes. */
export const ENGINE_RULES: readonly RuleText[] = [
  {
    name: SKIPPED_FILE,
    summary: "A file was passed over, or a rule failed on it",
    explanation:
      "The finding names the cause, and the run goes on. To silence it, list the file under `exclude` in `clangify.config.json`.",
  },
  {
    name: "clang",
    summary: "An error of clang's that no rule repairs",
    explanation: "With `-p`, each error that is left after all changes is reported in clang's own words.",
  },
  {
    name: REVIEW,
    summary: "A reviewer's mark is for code that has changed since",
    explanation:
      "`--review` makes a change only while its lines read as they did in the report. Make a new report, and review that change again.",
  },
  {
    name: SUPPRESSION,
    summary: "A clangify comment is misspelt, or names an unknown rule",
    explanation:
      "The comments are `// clangify off`, `// clangify on` and `// clangify ignore`. Names of rules may follow, and then `--` and a remark.",
  },
];

/** The rules that have findings, by name. */
export function rulesOf(findings: readonly Finding[], transforms: readonly RuleText[]): RuleText[] {
  const known = [...transforms, ...ENGINE_RULES];
  return [...new Set(findings.map(({ rule }) => rule))]
    .sort()
    .map((name) => known.find((rule) => rule.name === name) ?? { name, summary: name });
}

export function needsCompiler({ run, runProject, repair, example }: RuleText): boolean {
  return (repair !== undefined && !(run || runProject)) || (example?.options?.includes("-p") ?? false);
}

const SAFETY = { safe: "safe", unsafe: "unsafe, on request", "report-only": "reports only" };

export function whenItRuns(rule: RuleText): string {
  return [
    rule.targets?.join(", ") ?? "all targets",
    needsCompiler(rule) && "needs -p",
    rule.safety && SAFETY[rule.safety],
    rule.hidesCode && "hides code",
  ]
    .filter(Boolean)
    .join("; ");
}

/** A summary is plain text, in which Markdown would take `__device__` for bold and `<cmath>` for a tag. */
const prose = (text: string): string =>
  text.replace(/`[^`]*`|\b__\w+|<<<.*?>>>|<[\w./]+>/g, (word) => (word.startsWith("`") ? word : `\`${word}\``));

const codeBlock = (title: string, code: string, file = ""): string =>
  `## ${title}\n\n\`\`\`${/CMake/.test(file) ? "cmake" : "cpp"}\n${code.trim()}\n\`\`\``;

/** A rule's own documentation as Markdown. */
export function rulePage(rule: RuleText): string {
  const { name, summary, explanation, example } = rule;
  const options = example?.options ? ` \`${example.options.join(" ")}\`` : "";
  const parts = [
    `# ${name}`,
    `${prose(summary)} (${whenItRuns(rule)}).`,
    explanation?.trim(),
    example && codeBlock(example.after ? "Before" : "Reported", example.before, example.file),
    example?.after && codeBlock(`After${options}`, example.after, example.file),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** The table of the rules' pages, as Markdown. */
export function ruleIndex(rules: readonly RuleText[]): string {
  const rows = rules.map((rule) => {
    const cells = [`[${rule.name}](${rule.name}.md)`, prose(rule.summary).replaceAll("|", "\\|"), whenItRuns(rule)];
    return `| ${cells.join(" | ")} |\n`;
  });
  const intro = "Rules run in this order. `clangify explain RULE` prints the same pages.";
  return `# Rules\n\n${intro}\n\n| Rule | What it does | When |\n|---|---|---|\n${rows.join("")}`;
}
