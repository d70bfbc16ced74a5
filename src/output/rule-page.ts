import type { Transform } from "../engine/transform.ts";

export function whenItRuns({ targets, run, runProject }: Transform): string {
  return `${targets?.join(", ") ?? "all targets"}${run || runProject ? "" : "; needs -p"}`;
}

const codeBlock = (title: string, code: string): string => `## ${title}\n\n\`\`\`cpp\n${code.trim()}\n\`\`\``;

/** A rule's own documentation as Markdown. */
export function rulePage(rule: Transform): string {
  const { name, summary, explanation, example } = rule;
  const options = example?.options ? ` \`${example.options.join(" ")}\`` : "";
  const parts = [
    `# ${name}`,
    `${summary} (${whenItRuns(rule)}).`,
    explanation?.trim(),
    example && codeBlock(example.after ? "Before" : "Reported", example.before),
    example?.after && codeBlock(`After${options}`, example.after),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
