// The script of the report's page. It runs in the browser.
import type { ReportData } from "../data.ts";
import { Chart } from "./chart.ts";
import { button, count, element, number, span } from "./dom.ts";
import { FileView } from "./file-view.ts";
import { type ShownFile, select, tally } from "./selection.ts";
import { FileTree } from "./tree.ts";

const data: ReportData = JSON.parse(document.getElementById("data")?.textContent ?? "");

function menu(label: string, choices: readonly (readonly [value: string, text: string])[]): HTMLSelectElement {
  return element(
    "select",
    { "aria-label": label },
    choices.map(([value, text]) => element("option", { value }, [text])),
  );
}

const search = element("input", { type: "search", placeholder: "Search paths and messages", "aria-label": "Search" });
const ruleMenu = menu("Rule", [["", "All rules"], ...data.rules.map(({ name }) => [name, name] as const)]);
const statusMenu = menu("Status", [
  ["", "Any status"],
  ["fixed", "Fixed"],
  ["remaining", "Remaining"],
  ["note", "Notes"],
]);
const matches = element("p", { class: "matches", role: "status" });
const explanation = element("div");
const dialog = element("dialog", { "aria-label": "About the rule" }, [
  button({ class: "close" }, ["Close"], () => dialog.close()),
  explanation,
]);
const chart = new Chart(data, (rule) => {
  ruleMenu.value = rule;
  applyFilter();
});
const tree = new FileTree((file) => openFile(shown.indexOf(file)));
const view = new FileView(explain);

let shown: readonly ShownFile[] = [];
let currentFile = 0;
let currentFinding: number | undefined;

function applyFilter(): void {
  const path = shown[currentFile]?.file.path;
  shown = select(data, { rule: ruleMenu.value, status: statusMenu.value, text: search.value });
  const findings = shown.reduce((sum, file) => sum + file.findings.size, 0);
  matches.textContent = `${count(findings, "finding")} in ${count(shown.length, "file")}`;
  chart.mark(ruleMenu.value);
  tree.show(shown);
  if (shown.length === 0)
    view.showMessage(data.files.length > 0 ? "Nothing matches the filters." : "There is nothing to change.");
  openFile(
    Math.max(
      shown.findIndex(({ file }) => file.path === path),
      0,
    ),
  );
}

function openFile(index: number): void {
  const file = shown[index];
  if (!file) return;
  const hadFocus = view.element.contains(document.activeElement);
  currentFile = index;
  currentFinding = undefined;
  view.show(file);
  tree.mark(file);
  if (hadFocus) view.element.focus();
}

/** Goes on into the next file that has a finding. */
function stepFinding(step: 1 | -1): void {
  for (let file = currentFile; shown[file]; file += step) {
    const indexes = [...(shown[file]?.findings.keys() ?? [])];
    if (step < 0) indexes.reverse();
    const next = indexes[indexes.indexOf(currentFinding ?? -1) + 1];
    if (next === undefined) continue;
    if (file !== currentFile) openFile(file);
    view.focusFinding(next);
    currentFinding = next;
    return;
  }
}

function explain(name: string | undefined): void {
  const rule = data.rules.find((each) => each.name === name);
  if (!rule) return;
  explanation.innerHTML = rule.html;
  dialog.showModal();
}

function ruleAtHand(): string | undefined {
  const [first] = shown[currentFile]?.findings.values() ?? [];
  return (data.findings[currentFinding ?? -1] ?? first)?.rule;
}

const KEYS: Record<string, () => void> = {
  j: () => stepFinding(1),
  k: () => stepFinding(-1),
  n: () => openFile(currentFile + 1),
  p: () => openFile(currentFile - 1),
  e: () => explain(ruleAtHand()),
  "/": () => search.focus(),
};

document.addEventListener("keydown", (event) => {
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = event.target === search || event.target instanceof HTMLSelectElement;
  const action = isTyping
    ? event.key === "Enter" && event.target === search && (() => view.element.focus())
    : KEYS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
view.element.addEventListener("focusin", ({ target }) => {
  const card = (target as Element).closest<HTMLElement>("[data-finding]");
  if (card) currentFinding = Number(card.dataset.finding);
});
for (const control of [search, ruleMenu, statusMenu]) control.addEventListener("input", applyFilter);

function header(): HTMLElement {
  const { fixed, remaining, note } = tally(data.findings);
  const changed = data.files.filter(({ isChanged }) => isChanged).length;
  const keys = [
    ["j", "k", "finding"],
    ["n", "p", "file"],
    ["e", "explain"],
    ["/", "search"],
  ].map((words) =>
    element("span", {}, [...words.slice(0, -1).map((key) => element("kbd", {}, [key])), ` ${words.at(-1)}`]),
  );
  return element("header", {}, [
    element("h1", {}, ["clangify ", span("project", data.title)]),
    element("p", { class: "totals" }, [
      span("fixed", `${number(fixed)} fixed`),
      span("remaining", `${number(remaining)} remaining`),
      span("note", count(note, "note")),
      span("files", `${number(changed)} of ${count(data.filesRead, "file")} changed`),
    ]),
    element("p", { class: "keys" }, keys),
  ]);
}

document.title = `${data.title}: clangify report`;
const filters = element("div", { class: "filters", role: "search" }, [search, ruleMenu, statusMenu]);
document.body.append(
  header(),
  element("nav", {}, [chart.element, filters, matches, tree.element]),
  view.element,
  dialog,
);
applyFilter();
