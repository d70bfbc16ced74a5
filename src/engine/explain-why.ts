import type { CallGraph } from "../project/call-graph/call-graph.ts";
import type { Callable, Doubt } from "../project/call-graph/types.ts";
import type { Finding } from "./change-set.ts";
import { migrate } from "./migration.ts";
import type { MigrationSettings } from "./settings.ts";
import type { ProjectContext } from "./transform.ts";

export const WHY = "why";
const DOUBTS: Record<Doubt, string> = {
  condition: "is device code in some configurations",
  overload: "may be device code: a call on the way may mean another function",
  receiver: "may be device code: it is called on an object of unknown type",
};

function describe(callable: Callable, graph: CallGraph, context: ProjectContext): void {
  const say = (verdict: string, related: readonly { at: Callable["place"]; message: string }[] = []): void =>
    context.report(callable.place, `${callable.name} ${verdict}`, { related });
  const code = graph.deviceCode.get(callable);
  if (code) {
    say(code.doubt ? DOUBTS[code.doubt] : "is device code", code.chain);
    return;
  }
  const name = callable.declarations[0]?.name;
  for (const { uses, chain, callable: caller } of graph.deviceCode.values()) {
    const use = uses.find(
      (each) => (each.doubt === "overload" || (each.doubt && each.name === name)) && each.callees.includes(callable),
    );
    if (!use?.doubt) continue;
    say(DOUBTS[use.doubt], [...chain, { at: use.at, message: `${caller.name} may call ${callable.name}` }]);
    return;
  }
  const isSyclUnasked =
    context.options.target !== "sycl" &&
    graph.deviceCode.size === 0 &&
    context.files.some(({ text }) => text.includes("sycl::"));
  say(`is not device code: no kernel is seen to reach it${isSyclUnasked ? "; for SYCL, add --target sycl" : ""}`);
}

/** For each function of that name, the chain of calls that makes it device code. The name may be partly qualified. */
export async function explainWhy(name: string, settings: MigrationSettings): Promise<readonly Finding[]> {
  const wanted = `::${name.replace(/^::/, "").replace(/(?<!operator)\(\)$/, "")}`;
  const runProject = (context: ProjectContext): void => {
    const { project } = context;
    const graph = project.callGraph({ ...context.options, isThorough: true });
    const namesakes = project.declarations.functionsNamed(wanted.slice(wanted.lastIndexOf("::") + 2));
    const callables = namesakes
      .filter(({ outline }) => outline.form !== "instantiation")
      .map((each) => graph.callableOf(each));
    // Units that declare a function for themselves each have a callable, with one definition between them.
    const byDefinition = new Map<object, Callable>();
    for (const each of callables)
      if (graph.deviceCode.has(each) || !byDefinition.has(each.definition ?? each))
        byDefinition.set(each.definition ?? each, each);
    for (const callable of byDefinition.values())
      if (`::${callable.name}`.endsWith(wanted) && (!name.startsWith("::") || `::${callable.name}` === wanted))
        describe(callable, graph, context);
  };
  return (await migrate({ ...settings, transforms: [{ name: WHY, summary: "", runProject }] })).findings;
}
