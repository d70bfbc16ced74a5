// HIP takes an inline wrapper of PTX until something calls it. This finds all that may lead to such a call.
import {
  contains,
  type FunctionDeclaration,
  memo,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isLocal, localsFor } from "../../helpers/locals.ts";
import { cursorAt } from "../../helpers/places.ts";
import { classNamesBehind } from "../../helpers/type-spellings.ts";
import { CUDA_ONLY } from "./blockers.ts";
import { isSeenByCuda, isSeenByHip } from "./library-headers.ts";
import { namesDependingOn, occurrencesOf } from "./occurrences.ts";

interface Way {
  readonly code: Place;
  /** How many names on the way to that code have other meanings too. */
  readonly guesses: number;
}

/** A name by which code may get to PTX. */
interface Lead extends Way {
  /** Of the declaration. */
  readonly file: Place["file"];
  readonly kind: "function" | "member" | "other";
}

/** Without a limit, names such as `get` would tie every function of a library to PTX. */
const MOST_GUESSES = 1;
const ASM_OR_INTRINSIC = /\b(?:(?:__)?asm(?:__)?\b[\w\s]*\((?!\s*""\s*[:)])|(__\w+)(?=\s*\())/g;

/** What CUDA does not see is not written for it. */
const isSeenByBoth = (place: Place, project: Project): boolean =>
  isSeenByHip(place, project) && isSeenByCuda(place, project);

/** PTX, and the intrinsics that HIP lacks. Outside templates and macros, it would refuse those without any call. */
function wrappedCodeIn(file: Place["file"]): Place[] {
  return [...file.code.matchAll(ASM_OR_INTRINSIC)].flatMap(({ 0: text, 1: name, index }) => {
    if (name && (!CUDA_ONLY.test(name) || name.includes("asm"))) return [];
    if (name && !file.directiveAt(index) && !file.functionAt(index)?.templateParameters.length) return [];
    return file.place({ start: index, end: index + text.search(/\W|$/) });
  });
}

const wrappedCode = new WeakMap<Place["file"], readonly Place[]>();

/** Names are not resolved: an overload or a namesake in sight may be the one. */
class PtxUsers {
  readonly #leads = new Map<string, Lead[]>();
  readonly #functions = new Map<FunctionDeclaration, Place>();
  readonly #namespaces = new Map<string, Place>();
  #fresh = new Set<string>();

  constructor(private readonly project: Project) {
    for (const file of project.files)
      for (const code of memo(wrappedCode, file, () => wrappedCodeIn(file)))
        this.spread(code, () => ({ code, guesses: 0 }));
    while (this.#fresh.size > 0) {
      const names = [...this.#fresh];
      this.#fresh = new Set();
      for (const use of occurrencesOf(names, project)) this.spread(use, () => this.leadAt(use));
    }
  }

  get isEmpty(): boolean {
    return this.#functions.size + this.#leads.size === 0;
  }

  ofFunction(declaration: FunctionDeclaration): Place | undefined {
    return this.#functions.get(declaration);
  }

  among(tokens: readonly Token[]): Place | undefined {
    const words = withMacroBodies(tokens, this.project).filter(({ kind }) => kind === "word");
    const types = words.flatMap(localsFor).flatMap(({ type, rest }) => (type.some(isAuto) ? rest : type));
    const opensNamespace = words.some(({ text }, index) => text === "using" && words[index + 1]?.text === "namespace");
    return [...words, ...types]
      .map((word) => this.leadAt(word)?.code ?? (opensNamespace ? this.#namespaces.get(word.text) : undefined))
      .find(Boolean);
  }

  private leadAt(word: Place): Lead | undefined {
    const { file, start, end } = word;
    const leads = this.#leads.get(file.text.slice(start, end));
    if (!leads) return undefined;
    const isCall = /^\s*[(<]/.test(file.text.slice(end, end + 16)) || file.directiveAt(start) !== undefined;
    const isAccessed = /(?:\.|->)\s*$/.test(file.text.slice(Math.max(start - 8, 0), start));
    // A free function may be passed as well as called.
    const fits = ({ kind }: Lead): boolean => kind === "other" || (kind === "member" ? isCall : !isAccessed);
    const lead = leads.find((each) => fits(each) && this.project.includes.shareAUnit(each.file, file));
    const token = lead && !isAccessed && !isCall ? cursorAt(word)?.token : undefined;
    return token && isLocal(token) ? undefined : lead;
  }

  /** Takes in what holds the place, if that leads to PTX. */
  private spread(use: Place, wayOf: () => Way | undefined): void {
    const { project } = this;
    const { file, start } = use;
    const directive = file.directiveAt(start);
    const owner = directive ? undefined : file.functionAt(start);
    if (directive && directive.name !== "define") return;
    if (owner && (this.#functions.has(owner) || !this.runsOnDevice(owner) || contains(owner.namePlace, use))) return;
    const names = directive ? [directive.subject] : owner ? [] : namesDependingOn(use, project);
    const way = owner || names.length > 0 ? wayOf() : undefined;
    if (!way || !isSeenByBoth(use, project)) return;
    for (const name of names) this.add(name, { ...way, file, kind: "other" });
    if (owner) this.addFunction(owner, way);
  }

  private runsOnDevice(each: FunctionDeclaration): boolean {
    const { declarations, spaces } = this.project;
    const isMarked = (declaration: FunctionDeclaration): boolean => /device|kernel/.test(spaces.of(declaration).space);
    if (!each.body) return false;
    return isMarked(each) || (!each.isInClass && declarations.redeclarationsOf(each).same.some(isMarked));
  }

  private addFunction(each: FunctionDeclaration, way: Way): void {
    const { file, name, owners, parameters, isConstructor, isDestructor } = each;
    const { declarations, spaces } = this.project;
    this.#functions.set(each, way.code);
    if (spaces.of(each).space === "kernel") return;
    for (const scope of owners) if (scope.kind !== "class") this.#namespaces.set(scope.name, way.code);
    if (!isConstructor && !isDestructor && !/^operator\b/.test(name)) {
      this.add(name, { ...way, file, kind: each.isInClass ? "member" : "function" });
      return;
    }
    // No call names these, so their classes stand for them.
    const isClass = (word: string): boolean => declarations.classesNamed(word).length > 0;
    const own = each.isFriend ? undefined : owners.at(-1)?.name;
    const types = own && isClass(own) ? [own] : parameters.flatMap(({ type }) => type.map(({ text }) => text));
    for (const type of types.flatMap((word) => classNamesBehind(word, this.project)))
      this.add(type, { ...way, file, kind: "other" });
  }

  private add(name: string, lead: Lead): void {
    const guesses = lead.guesses + Number(this.hasOtherMeanings(name, lead.file));
    if (!name || guesses > MOST_GUESSES) return;
    const leads = memo(this.#leads, name, () => []);
    if (leads.some(({ file, kind }) => file === lead.file && kind === lead.kind)) return;
    leads.push({ ...lead, guesses });
    this.#fresh.add(name);
  }

  private hasOtherMeanings(name: string, file: Place["file"]): boolean {
    const { declarations, includes } = this.project;
    const functions = includes.inSight(declarations.functionsNamed(name), file);
    return (
      functions.filter(({ isDefinition, isConstructor }) => isDefinition && !isConstructor).length +
        includes.inSight(declarations.classesNamed(name), file).length +
        includes.inSight(declarations.othersNamed(name), file).length >
      1
    );
  }
}

const isAuto = ({ text }: Token): boolean => text === "auto";

export const ptxUsers = (project: Project): PtxUsers => new PtxUsers(project);
