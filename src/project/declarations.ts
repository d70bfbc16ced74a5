import { memo } from "../memo.ts";
import type { FunctionDeclaration } from "../syntax/model.ts";
import { addTo, type ClassDeclaration, type NameIndex, namesOfClass, type OtherDeclaration } from "./name-index.ts";
import type { PreprocessorFacts } from "./preprocessor-facts.ts";
import { type Redeclarations, Rivals } from "./redeclarations.ts";
import { shapeOf } from "./signature.ts";

export type { ClassDeclaration, OtherDeclaration };

function groupBy(
  functions: readonly FunctionDeclaration[],
  keyOf: (each: FunctionDeclaration) => string,
): Map<string, FunctionDeclaration[]> {
  const groups = new Map<string, FunctionDeclaration[]>();
  for (const each of functions) addTo(groups, keyOf(each), each);
  return groups;
}

const ownerName = ({ owners }: FunctionDeclaration): string => owners.at(-1)?.name ?? "";

/** All declarations of the project by name. */
export class DeclarationIndex {
  readonly #names: NameIndex;
  readonly #byOwner = new Map<string, Map<string, FunctionDeclaration[]>>();
  readonly #rivals = new Map<readonly FunctionDeclaration[], Map<string, Rivals>>();

  constructor(
    private readonly project: PreprocessorFacts,
    names: NameIndex,
  ) {
    this.#names = names.update();
  }

  functionsNamed(name: string): readonly FunctionDeclaration[] {
    return this.#names.functions.get(name) ?? [];
  }

  classesNamed(name: string): readonly ClassDeclaration[] {
    return this.#names.classes.get(name) ?? [];
  }

  /** The name, and those that `typedef struct Tag { … } Name;` gives the same class. */
  synonymsOf(className: string): string[] {
    return [...new Set([className, ...this.classesNamed(className).flatMap(namesOfClass)])];
  }

  /** Variables, data members, aliases, enumerators and using-declarations. */
  othersNamed(name: string): readonly OtherDeclaration[] {
    return this.#names.others.get(name) ?? [];
  }

  /** The functions of the same name whose innermost class or namespace has the same name too. */
  overloadsOf(declaration: FunctionDeclaration): readonly FunctionDeclaration[] {
    const { name } = declaration;
    const namesakes = this.functionsNamed(name);
    if (namesakes.length === 1 && namesakes[0] === declaration) return namesakes;
    return memo(this.#byOwner, name, () => groupBy(namesakes, ownerName)).get(ownerName(declaration)) ?? [];
  }

  /** Explicit instantiations are no declarations here, and a specialisation is a function of its own. */
  redeclarationsOf(declaration: FunctionDeclaration): Redeclarations {
    const overloads = this.overloadsOf(declaration);
    if (overloads.length < 2 || declaration.outline.form === "instantiation")
      return { same: [declaration], doubtful: [] };
    let rivals = this.#rivals.get(overloads);
    if (!rivals) {
      const byShape = groupBy(
        overloads.filter(({ outline }) => outline.form !== "instantiation"),
        shapeOf,
      );
      rivals = new Map([...byShape].map(([shape, all]) => [shape, new Rivals(all, this.project, this)]));
      this.#rivals.set(overloads, rivals);
    }
    return rivals.get(shapeOf(declaration))?.of(declaration) ?? { same: [declaration], doubtful: [] };
  }
}
