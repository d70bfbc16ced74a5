// The script of the report's page. It runs in the browser.
import type { ReportData, ReportFinding } from "../data.ts";
import { addressOf, isFiltered, OVERVIEW, type View, viewAt } from "./address.ts";
import type { Page } from "./card.ts";
import { Filters, header, ReviewPanel } from "./controls.ts";
import { button, count, element, number } from "./dom.ts";
import { FileView } from "./file-view.ts";
import { Marks, type Verdict } from "./marks.ts";
import { overview } from "./overview.ts";
import { namedFile, type Selection, Selector, type ShownFile } from "./selection.ts";
import { FileTree } from "./tree.ts";

const data: ReportData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const marks = new Marks(data.findings);
const selector = new Selector(data, marks);

let view = OVERVIEW;
let selection: Selection | undefined;
let openFile: ShownFile | undefined;
let isTyping = false;

const page: Page = { data, marks, explain, toggle, addressWith: (change) => addressOf({ ...view, ...change }) };
const main = element("main", { tabindex: "0", "aria-label": "Changes and findings" });
const fileView = new FileView(main, page);
const tree = new FileTree(({ file }) => go({ file: file.path, finding: "" }));
const filters = new Filters(data, (filter) => go({ ...filter, ...(filter.text && { file: "" }), finding: "" }));
const review = new ReviewPanel(marks, data.run, acceptShown);
const matches = element("p", { class: "matches", role: "status" });
const explanation = element("div");
const dialog = element("dialog", { "aria-label": "About the rule" }, [
  button({ class: "action close" }, ["Close"], () => dialog.close()),
  explanation,
]);

const position = (): number => (view.finding ? (selection?.steps.indexOf(Number(view.finding)) ?? -1) : -1);
/** None if the filter has dropped the one in the address, as "Not yet seen" does once it is marked. */
const chosen = (): ReportFinding | undefined => (position() >= 0 ? data.findings[Number(view.finding)] : undefined);

/** The finding that a key acts on: the one whose card has the focus comes first. */
function keyed(): ReportFinding | undefined {
  const index = document.activeElement?.closest<HTMLElement>("[data-finding]")?.dataset.finding;
  return index ? data.findings[Number(index)] : chosen();
}

/** The letters of one search are one step back. */
function go(change: Partial<View>, movesFocus = true): void {
  const address = page.addressWith(change);
  const types = document.activeElement === filters.search && change.text !== undefined;
  if (address !== addressOf(view)) history[types && isTyping ? "replaceState" : "pushState"](null, "", address);
  isTyping = types;
  show(viewAt(address), movesFocus);
}

function show(next: View, movesFocus = true): void {
  const isNewFilter = !selection || (["rule", "status", "text"] as const).some((key) => next[key] !== view[key]);
  view = next;
  if (isNewFilter || !selection) {
    selection = selector.select(view);
    tree.show(selection.files);
    filters.show(view);
  }
  const { files, steps } = selection;
  const at = (path?: string): ShownFile | undefined => files.find((each) => each.file.path === path);
  const isOverview = !view.file && !view.finding && !isFiltered(view);
  const file = isOverview
    ? undefined
    : (at(view.file) ?? at(chosen()?.file) ?? namedFile(files, view.text) ?? files[0]);
  if (!file || file !== openFile) showMain(file, isOverview);
  fileView.showReason(chosen() && Number(view.finding));
  if (chosen() && movesFocus) fileView.focusFinding(Number(view.finding));
  const place = position() >= 0 ? `${number(position() + 1)} of ` : "";
  matches.textContent = `${place}${count(steps.length, "finding")} in ${count(files.length, "file")}`;
}

function showMain(file: ShownFile | undefined, isOverview: boolean): void {
  const hadFocus = main.contains(document.activeElement);
  openFile = file;
  tree.mark(file);
  if (file) fileView.show(file);
  else
    main.replaceChildren(
      isOverview ? overview(data) : element("p", { class: "empty" }, ["Nothing matches the filters."]),
    );
  if (hadFocus) main.focus();
}

function stepFinding(step: 1 | -1): void {
  const { steps = [] } = selection ?? {};
  const [firstHere] = openFile?.findings.keys() ?? [];
  const start = firstHere === undefined ? 0 : steps.indexOf(firstHere);
  const index = steps[position() >= 0 ? position() + step : step > 0 ? start : start - 1];
  if (index === undefined) return;
  const staysHere = openFile && position() < 0 && index === firstHere;
  go({ finding: String(index), file: staysHere ? openFile?.file.path : data.findings[index]?.file });
}

function stepFile(step: 1 | -1): void {
  const { files = [] } = selection ?? {};
  const next = files[(openFile ? files.indexOf(openFile) : -1) + step];
  if (next) go({ file: next.file.path, finding: "" });
}

function explain(name: string | undefined): void {
  const rule = data.rules.find((each) => each.name === name);
  if (!rule) return;
  explanation.innerHTML = rule.html;
  dialog.showModal();
}

function showMarks(): void {
  review.update();
  for (const each of main.querySelectorAll<HTMLElement>("[data-verdict]"))
    each.ariaPressed = String(
      marks.of(data.findings[Number(each.dataset.of)] as ReportFinding) === each.dataset.verdict,
    );
}

function toggle(finding: ReportFinding | undefined, verdict: Verdict): void {
  if (finding) marks.set(finding, marks.of(finding) === verdict ? undefined : verdict);
  showMarks();
}

function acceptShown(): void {
  for (const finding of selection?.steps.map((index) => data.findings[index] as ReportFinding) ?? [])
    if (!marks.of(finding)) marks.set(finding, "accepted");
  showMarks();
}

const KEYS: Record<string, () => void> = {
  j: () => stepFinding(1),
  k: () => stepFinding(-1),
  n: () => stepFile(1),
  p: () => stepFile(-1),
  a: () => toggle(keyed(), "accepted"),
  r: () => toggle(keyed(), "rejected"),
  e: () => explain((keyed() ?? openFile?.findings.values().next().value)?.rule),
  "/": () => filters.search.focus(),
};

document.addEventListener("keydown", (event) => {
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = event.target === filters.search ? event.key === "Enter" && (() => main.focus()) : KEYS[event.key];
  // In a menu these two are the start of "Accepted" and "Rejected".
  if (!action || (event.target instanceof HTMLSelectElement && "ar".includes(event.key))) return;
  // A menu would take the letter for the start of a choice.
  event.preventDefault();
  if (event.target instanceof HTMLSelectElement) main.focus();
  action();
});
main.addEventListener("click", ({ target }) => {
  const finding = (target as Element).closest<HTMLElement>("[data-finding]:not(.outside)")?.dataset.finding;
  if (finding && !(target as Element).closest("a")) go({ file: openFile?.file.path, finding }, false);
});
// Another tab has set a mark.
window.addEventListener("storage", () => {
  marks.load();
  showMarks();
});
// Links lead to views too.
window.addEventListener("popstate", () => {
  isTyping = false;
  show(viewAt(location.hash));
});

const stepper = element("div", { class: "stepper" }, [
  matches,
  button({ class: "action previous", "aria-label": "Previous finding" }, ["↑"], () => stepFinding(-1)),
  button({ class: "action next", "aria-label": "Next finding" }, ["↓"], () => stepFinding(1)),
]);
const nav = element("nav", {}, [filters.element, stepper, tree.element, review.element]);
nav.hidden = data.files.length === 0;
document.title = `${data.run.project}: clangify report`;
document.body.append(header(data.run), nav, main, dialog);
show(viewAt(location.hash));
