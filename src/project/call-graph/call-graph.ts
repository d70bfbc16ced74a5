import { memo } from "../../memo.ts";
import type { FunctionDeclaration } from "../../syntax/model.ts";
import { nodesOnCycles } from "./cycles.ts";
import { Evaluator } from "./evaluator.ts";
import { Exploration, placeOf, type Root, rankOf, worseOf } from "./exploration.ts";
import type { Closure, Edge, Frame } from "./frame.ts";
import { ANY_ARGUMENTS } from "./frames.ts";
import type { Program } from "./program.ts";
import type { Callable, Capture, Crossing, DeviceCode, Doubt, Step, Use } from "./types.ts";
import { closuresIn } from "./values.ts";

/** The best way to a frame. */
interface Arrival extends Root {
  readonly from?: Arrival;
}

const isAmbiguous = ({ doubt }: Arrival): boolean => rankOf(doubt) > rankOf("condition");

/** A longer chain loses its middle. */
const LONGEST_CHAIN = 64;

function stepOf({ frame: { callable }, edge, from }: Arrival): Step {
  const { name, place, marking } = callable;
  const at = edge ? placeOf(edge) : place;
  if (!from && edge)
    return {
      callable,
      at,
      message:
        edge.kind === "launch" && !callable.lambda
          ? `the kernel ${name} is launched here`
          : `${edge.name} runs ${name} on the device`,
    };
  if (!from) return { callable, at, message: `${name} is ${marking.space === "kernel" ? "a kernel" : "device code"}` };
  const verb =
    edge?.kind === "lambda" ? "defines" : edge?.kind === "launch" ? "launches" : edge?.doubt ? "may call" : "calls";
  return {
    callable,
    at,
    message: `${from.frame.callable.name} ${verb} ${edge?.kind === "lambda" ? "a lambda" : name}`,
  };
}

/** Which functions and lambdas run on the device, and why. It is built on first use. */
export class CallGraph {
  readonly #evaluator: Evaluator;
  readonly #exploration: Exploration;
  readonly #arrivals = new Map<Frame, Arrival>();
  readonly #frames = new Map<Callable, Frame[]>();
  readonly #uses = new Map<Callable, readonly Use[]>();
  /** The frames of lambdas in functions that are no device code. */
  readonly #unreached = new Map<Callable, Frame[]>();
  readonly #origins = new Map<Arrival, Arrival>();
  #deviceCode: Map<Callable, DeviceCode> | undefined;
  #crossings: Crossing[] | undefined;
  #recursive: Set<Callable> | undefined;

  constructor(project: Program, hipstdpar: boolean, isThorough: boolean) {
    this.#evaluator = new Evaluator(project, { target: project.target, hipstdpar, isThorough });
    this.#exploration = new Exploration(this.#evaluator);
  }

  callableOf(declaration: FunctionDeclaration): Callable {
    return this.#evaluator.callables.of(declaration);
  }

  /** Its own definition, and those that other programs have for the same declaration. */
  definitionsOf(callable: Callable): readonly FunctionDeclaration[] {
    return this.#evaluator.callables.definitionsOf(callable);
  }

  /** For a virtual function, all that it overrides or is overridden by, itself included. */
  virtualFamily(callable: Callable): readonly Callable[] | undefined {
    return this.#evaluator.callables.virtualFamily(callable);
  }

  /** The roots and all that they reach, surest first. */
  get deviceCode(): ReadonlyMap<Callable, DeviceCode> {
    if (!this.#deviceCode) {
      this.#exploration.explore();
      this.findArrivals();
      this.#deviceCode = new Map(
        [...this.#frames].map(([callable, [best]]) => [
          callable,
          this.describe(this.#arrivals.get(best as Frame) as Arrival),
        ]),
      );
    }
    return this.#deviceCode;
  }

  /** What the device pass may see of a body, whether or not it is device code. */
  usesOf(callable: Callable): readonly Use[] {
    return memo(this.#uses, callable, () => {
      const [declaration] = callable.declarations;
      const frames =
        (this.deviceCode.has(callable) && this.#frames.get(callable)) ||
        (declaration ? [this.#evaluator.frameOf(declaration)] : this.#unreached.get(callable)) ||
        [];
      const bySite = new Map<object, Map<string, Edge[]>>();
      for (const frame of frames)
        for (const edge of this.#exploration.edgesOf(frame, "device")) {
          memo(
            memo(bySite, edge.word, () => new Map()),
            edge.kind + edge.name,
            () => [],
          ).push(edge);
          if (edge.kind === "lambda")
            for (const target of edge.targets) memo(this.#unreached, target.callable, () => [target]);
        }
      return [...bySite.values()].flatMap((sites) => [...sites.values()].map((edges) => this.merge(edges)));
    });
  }

  /** The lambdas that host code makes and the device gets. */
  get crossings(): readonly Crossing[] {
    this.#crossings ??= this.findCrossings();
    return this.#crossings;
  }

  /** One site in all frames. What one frame resolves outweighs what another, with fewer known types, cannot. */
  private merge(all: readonly Edge[]): Use {
    const resolved = all.filter(({ targets }) => targets.length > 0);
    const known = resolved.length > 0 ? resolved : all;
    const best = known.reduce((least, { doubt }) => Math.min(least, rankOf(doubt)), Infinity);
    const edges = known.filter(({ doubt }) => rankOf(doubt) === best);
    const edge = edges[0] as Edge;
    const { kind, name, word, doubt, dispatch, variable } = edge;
    const graph = this;
    const callees = [...new Set(edges.flatMap(({ targets }) => targets.map(({ callable }) => callable)))];
    return {
      kind,
      name,
      at: placeOf(edge),
      spelledAt: word,
      candidates: [
        ...new Set(
          all.flatMap(({ doubt, targets }) => (doubt === "overload" ? targets.map(({ callable }) => callable) : [])),
        ),
      ],
      doubt,
      dispatch,
      variable,
      get callees() {
        return doubt === "receiver" ? graph.membersNamed(edge) : callees;
      },
    };
  }

  private membersNamed({ name, word }: Edge): Callable[] {
    const { project, lookup } = this.#evaluator;
    const members = lookup
      .inSight(project.declarations.functionsNamed(name), (word.use ?? word).file)
      .filter(({ isInClass }) => isInClass);
    return members.map((each) => this.callableOf(each));
  }

  /** Breadth first: sure ways before doubtful ones, and from kernels before other roots. */
  private findArrivals(): void {
    const { launched, marked } = this.#exploration;
    const queues: Arrival[][] = Array.from({ length: 8 }, () => []);
    const enqueue = (arrival: Arrival, isMarked: number): unknown =>
      queues[rankOf(arrival.doubt) * 2 + isMarked]?.push(arrival);
    for (const root of launched) enqueue(root, 0);
    for (const root of marked) enqueue(root, 1);
    queues.forEach((queue, level) => {
      for (const arrival of queue) {
        const { frame } = arrival;
        if (this.#arrivals.has(frame)) continue;
        this.#arrivals.set(frame, arrival);
        this.#origins.set(arrival, (arrival.from && this.#origins.get(arrival.from)) ?? arrival);
        const frames = memo(this.#frames, frame.callable, () => []);
        // Types that come by a doubtful way must not make the calls of a sure function look sure.
        const best = frames[0] && this.#arrivals.get(frames[0]);
        if (!best || isAmbiguous(best) || !isAmbiguous(arrival)) frames.push(frame);
        const edges = this.#exploration.edgesOf(frame, "device");
        // A lambda's call says more than its definition.
        for (const edge of edges.toSorted((a, b) => Number(a.kind === "lambda") - Number(b.kind === "lambda")))
          for (const target of this.#exploration.followed(edge))
            enqueue({ frame: target, edge, from: arrival, doubt: worseOf(arrival.doubt, edge.doubt) }, level % 2);
      }
    });
  }

  private chainTo(last: Arrival): Step[] {
    const steps: Step[] = [];
    let arrival: Arrival | undefined = last;
    for (; arrival && steps.length < LONGEST_CHAIN; arrival = arrival.from) steps.push(stepOf(arrival));
    const origin = arrival && this.#origins.get(arrival);
    return [...(origin ? [stepOf(origin)] : []), ...steps.reverse()];
  }

  private describe(arrival: Arrival): DeviceCode {
    const graph = this;
    const { callable } = arrival.frame;
    return {
      callable,
      doubt: arrival.doubt,
      isRoot: this.#exploration.roots.has(callable),
      get chain() {
        return graph.chainTo(arrival);
      },
      get uses() {
        return graph.usesOf(callable);
      },
      get isRecursive() {
        return graph.recursive.has(callable);
      },
    };
  }

  /** Over frames, so that a helper that is given a lambda that calls it with another is no cycle. */
  private get recursive(): ReadonlySet<Callable> {
    const calls = (frame: Frame): Frame[] =>
      this.#exploration
        .edgesOf(frame, "device")
        .flatMap(({ kind, doubt, targets }) => (kind === "call" && !doubt ? targets : []))
        // A template that calls itself most often does so with other arguments.
        .filter(({ callable }) => !callable.definition?.templateParameters.length);
    this.#recursive ??= new Set(
      [...nodesOnCycles(new Map([...this.#arrivals.keys()].map((frame) => [frame, calls(frame)])))].map(
        ({ callable }) => callable,
      ),
    );
    return this.#recursive;
  }

  private findCrossings(): Crossing[] {
    const { callables, frames } = this.#evaluator;
    const { handedOver, launches, hostUses } = this.#exploration;
    const best = new Map<Callable, { closure: Closure; arrival: Arrival }>();
    const consider = (closure: Closure, arrival: Arrival): void => {
      const callable = callables.ofLambda(closure.code, closure.frame.callable);
      const known = best.get(callable);
      if (handedOver.has(closure) && (!known || rankOf(arrival.doubt) < rankOf(known.arrival.doubt)))
        best.set(callable, { closure, arrival });
    };
    void this.deviceCode;
    for (const [{ closure }, arrival] of this.#arrivals)
      if (closure && (arrival.from || arrival.edge)) consider(closure, arrival);
    for (const { edge, doubt } of launches)
      for (const closure of edge.args.flatMap(closuresIn))
        consider(closure, { frame: frames.ofClosure(closure, ANY_ARGUMENTS), edge, doubt });
    const isInsideDeviceCode = ({ parent }: Callable): boolean =>
      parent !== undefined &&
      (best.has(parent) ||
        parent.marking.space === "device" ||
        parent.marking.space === "kernel" ||
        isInsideDeviceCode(parent));
    return [...best]
      .filter(([callable]) => !isInsideDeviceCode(callable))
      .map(([callable, { closure, arrival }]) => {
        const hostUse = hostUses.get(callable);
        // If no overload keeps it on the host, it does not matter which one is meant.
        const doubt: Doubt | undefined = arrival.doubt === "overload" && !hostUse ? undefined : arrival.doubt;
        return {
          callable,
          lambda: closure.code.lambda,
          chain: this.chainTo(arrival),
          doubt,
          captures: this.capturesOf(closure),
          hostUse,
        };
      });
  }

  private capturesOf({ code, frame }: Closure): Capture[] {
    const { self } = frame;
    const isMember = (name: string): boolean => {
      const found = self && this.#evaluator.lookup.member(self.class, name);
      return (
        (found?.functions.some(({ outline, isConstructor }) => !outline.words.includes("static") && !isConstructor) ||
          found?.others.some(
            ({ kind, file, start, end }) => kind === "variable" && !/\bstatic\b/.test(file.codeIn({ start, end })),
          )) ??
        false
      );
    };
    const member =
      code.captures.has("this") || code.lambda.introducerMacro
        ? undefined
        : code.freeNames.find(({ path, isGlobal, at }) => path.length === 1 && !isGlobal && isMember(at.text));
    const implicit = member
      ? [{ name: "this", at: member.at.use ?? member.at, isByReference: true, isPack: false }]
      : [];
    return [...code.captures.values(), ...implicit];
  }
}
