import { memo } from "../../memo.ts";
import type { Truth } from "../../syntax/evaluate.ts";
import type { Branch, FunctionDeclaration, Place, SourceFile } from "../../syntax/model.ts";
import type { Side } from "../passes.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Closure } from "./frame.ts";
import { type Edge, type Frame, MOST_CANDIDATES } from "./frame.ts";
import { ANY_ARGUMENTS } from "./frames.ts";
import { hostCode, markedCode, mayHoldLambda } from "./roots.ts";
import type { Callable, Doubt } from "./types.ts";
import { unusedHeaders } from "./unused-headers.ts";
import { closuresIn } from "./values.ts";

/** Where device code starts. */
export interface Root {
  readonly frame: Frame;
  /** The launch, for a frame that host code starts. */
  readonly edge?: Edge;
  readonly doubt: Doubt | undefined;
}

const DOUBTS = [undefined, "condition", "overload", "receiver"] as const;
export const rankOf = (doubt: Doubt | undefined): number => DOUBTS.indexOf(doubt);
export const worseOf = (a: Doubt | undefined, b: Doubt | undefined): Doubt | undefined =>
  rankOf(a) > rankOf(b) ? a : b;
export const placeOf = ({ word }: Edge): Place => word.use ?? word;
export const startsDevice = ({ kind }: Edge): boolean => kind === "launch" || kind === "offload";

/** Finds all frames that the device may run, and the host frames that hand callables over. */
export class Exploration {
  readonly launched: Root[] = [];
  readonly marked: Root[] = [];
  /** The roots that are sure, or depend on the configuration alone. */
  readonly roots = new Set<Callable>();
  /** The lambdas that host code hands over, and those that they capture. */
  readonly handedOver = new Set<Closure>();
  readonly #onDevice = new Set<Frame>();
  /** For each lambda, a place where the host needs it. */
  readonly hostUses = new Map<Callable, Place>();
  /** The launches of host code, with the doubt of the way to them. */
  readonly launches: { readonly edge: Edge; readonly doubt: Doubt | undefined }[] = [];
  #launching: ReadonlySet<FunctionDeclaration> = new Set();
  readonly #onHost = new Map<Frame, Doubt | undefined>();
  readonly #hostQueue: Frame[] = [];
  readonly #deviceQueue: Frame[] = [];
  readonly #lambdas: [Frame, Doubt | undefined][] = [];

  readonly #truths = { host: new Map<Branch, Truth>(), device: new Map<Branch, Truth>() };

  constructor(private readonly evaluator: Evaluator) {}

  explore(): void {
    const { project, offloading, lookup } = this.evaluator;
    const unused = offloading.isThorough ? new Set<SourceFile>() : unusedHeaders(project);
    const { kernels, device, holders } = markedCode(project, offloading, unused);
    const { launching, starts } = hostCode(project, offloading, unused);
    this.#launching = launching;
    for (const [declarations, roots] of [
      [kernels, this.launched],
      [device, this.marked],
    ] as const)
      for (const frame of new Set(
        declarations.filter((each) => lookup.isCompiled(each)).map((each) => this.evaluator.frameOf(each)),
      ))
        if (project.target === "sycl" || frame.callable.marking.space !== "host-device")
          this.addRoot(roots, { frame, doubt: undefined });
    for (const declaration of new Set([...starts, ...holders])) {
      const { space } = project.spaces.of(declaration);
      const isCompiled =
        project.view({ compiler: project.target, side: "host" }, declaration).sees(declaration) !== false;
      if (space !== "device" && space !== "kernel" && isCompiled)
        this.enterHost(this.evaluator.frameOf(declaration), undefined);
    }
    // A lambda that nothing is seen to call is host code, unless it has gone to the device by then.
    for (let next: [Frame, Doubt | undefined] | undefined; ; ) {
      for (let frame = this.#hostQueue.pop(); frame; frame = this.#hostQueue.pop()) this.visitHost(frame);
      for (let frame = this.#deviceQueue.pop(); frame; frame = this.#deviceQueue.pop()) this.visitDevice(frame);
      next = this.#lambdas.pop();
      if (!next) return;
      if (!this.handedOver.has(next[0].closure as Closure)) this.enterHost(...next);
    }
  }

  /** The edges that one side may see, with the doubt that their `#if`s and macros add. */
  edgesOf(frame: Frame, side: Side): Edge[] {
    const seen: Edge[] = [];
    for (const edge of this.evaluator.run(frame).edges) {
      const { word } = edge;
      const truth =
        side === "device" && (word.isHostOnly || edge.isUnevaluated) ? false : this.sees(frame, placeOf(edge), side);
      if (truth !== false)
        seen.push(truth && !word.isConditional ? edge : { ...edge, doubt: worseOf(edge.doubt, "condition") });
    }
    return seen;
  }

  /** The frames that a use leads to, unless it may mean too many. */
  followed(edge: Edge): readonly Frame[] {
    return edge.doubt === "overload" && edge.targets.length > MOST_CANDIDATES ? [] : edge.targets;
  }

  private sees({ callable }: Frame, place: Place, side: Side): Truth {
    let outermost = callable;
    while (outermost.parent) outermost = outermost.parent;
    const { file, start } = outermost.definition ?? place;
    const branch = place.file.branchAt(place.start);
    if (!branch || file !== place.file || branch.start < start) return true;
    const { project } = this.evaluator;
    return memo(this.#truths[side], branch, () => {
      const view = project.view({ compiler: project.target, side }, branch).assuming(file.branchAt(start));
      const truths: Truth[] = [];
      for (let each: Branch | undefined = branch; each && each.start > start; each = each.parent)
        truths.push(view.takes(each));
      return truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;
    });
  }

  private addRoot(roots: Root[], root: Root): void {
    roots.push(root);
    if (rankOf(root.doubt) <= rankOf("condition")) this.roots.add(root.frame.callable);
    this.enterDevice(root.frame);
  }

  private handOver(closure: Closure): void {
    if (this.handedOver.has(closure)) return;
    this.handedOver.add(closure);
    for (const inner of closure.wrapped) this.handOver(inner);
  }

  private enterDevice(frame: Frame): void {
    if (this.#onDevice.has(frame)) return;
    this.#onDevice.add(frame);
    this.#deviceQueue.push(frame);
  }

  private visitDevice(frame: Frame): void {
    for (const edge of this.edgesOf(frame, "device"))
      for (const target of this.followed(edge)) this.enterDevice(target);
  }

  private enterHost(frame: Frame, doubt: Doubt | undefined): void {
    if (this.#onHost.has(frame) && rankOf(this.#onHost.get(frame)) <= rankOf(doubt)) return;
    this.#onHost.set(frame, doubt);
    this.#hostQueue.push(frame);
  }

  /** Whether the function may take a callable nearer to a launch: it leads to one, or wraps what it is given. */
  private leadsOn({ callable: { definition }, isCallableBound, args }: Frame): boolean {
    if (!definition || !(isCallableBound || args.some((arg) => arg?.kind === "instance"))) return false;
    return (
      this.#launching.has(definition) ||
      (isCallableBound && definition.outline.words.includes("auto") && mayHoldLambda(definition))
    );
  }

  private visitHost(frame: Frame): void {
    const { callables, frames } = this.evaluator;
    for (const edge of this.edgesOf(frame, "host")) {
      const doubt = worseOf(this.#onHost.get(frame), edge.doubt);
      const closures = edge.args.flatMap(closuresIn);
      if (startsDevice(edge)) {
        this.launches.push({ edge, doubt });
        for (const target of edge.targets) this.addRoot(this.launched, { frame: target, edge, doubt });
        for (const closure of closures) {
          this.handOver(closure);
          if (edge.targets.length === 0)
            this.addRoot(this.launched, {
              frame: frames.ofClosure(closure, ANY_ARGUMENTS),
              edge,
              doubt,
            });
        }
        continue;
      }
      const targets = this.followed(edge);
      for (const target of targets) {
        const { space } = target.callable.marking;
        if (edge.kind === "lambda") {
          if (space === "device") {
            this.handOver(target.closure as Closure);
            this.addRoot(this.marked, { frame: target, doubt: undefined });
          } else this.#lambdas.push([target, doubt]);
        } else if (target.closure) {
          memo(this.hostUses, target.callable, () => placeOf(edge));
          if (!edge.isUnevaluated) this.enterHost(target, doubt);
        } else if (space !== "device" && this.leadsOn(target)) this.enterHost(target, doubt);
      }
      const isFollowed =
        targets.length > 0 &&
        targets.every((target) => target.isCallableBound && (target.closure || this.leadsOn(target)));
      // A member that is not followed may call what its object holds.
      const held = edge.targets.flatMap(({ self, closure }) => (closure ? [] : closuresIn(self)));
      if (!isFollowed)
        for (const { code, frame } of [...closures, ...held])
          memo(this.hostUses, callables.ofLambda(code, frame.callable), () => placeOf(edge));
    }
  }
}
