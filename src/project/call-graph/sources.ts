import { memo } from "../../memo.ts";
import type { Directive, FunctionDeclaration, Place, SourceFile } from "../../syntax/model.ts";
import { between } from "../../syntax/tokens.ts";
import type { OtherDeclaration } from "../declarations.ts";
import { BodyReader } from "./body-reader.ts";
import { type Code, type Declaration, type Local, type Type, UNKNOWN_TYPE } from "./code.ts";
import { type ChooseMacro, expandMacros, macroChooser } from "./expand-macros.ts";
import type { Program } from "./program.ts";

interface Reading {
  readonly value: unknown;
  /** The definitions that it was read with. */
  readonly macros: readonly (readonly [string, Directive | undefined])[];
}

/** Outlives a version of the project, since most files and macros stay the same from one to the next. */
const readings = new WeakMap<SourceFile, Map<string, Reading>>();

/** Reads bodies and types on demand. */
export class Sources {
  readonly #choosers = new Map<SourceFile, ChooseMacro>();

  readonly #code = new Map<FunctionDeclaration, Code>();
  readonly #parameters = new Map<FunctionDeclaration, readonly Local[]>();
  readonly #types = new Map<OtherDeclaration, Type>();
  readonly #results = new Map<FunctionDeclaration, Type>();

  constructor(private readonly project: Program) {}

  codeOf(declaration: FunctionDeclaration): Code {
    const { file, outline, end } = declaration;
    return memo(this.#code, declaration, () =>
      this.read("code", file.place({ start: outline.parameterList.start, end }), (reader) => reader.readFunction()),
    );
  }

  parametersOf(declaration: FunctionDeclaration): readonly Local[] {
    const { file, outline } = declaration;
    return memo(this.#parameters, declaration, () =>
      this.read("parameters", file.place(outline.parameterList), (reader) => reader.readFunction().parameters),
    );
  }

  returnTypeOf(declaration: FunctionDeclaration): Type {
    return memo(this.#results, declaration, () => {
      const tokens = declaration.returnType;
      const [first, last] = [tokens[0], tokens.at(-1)];
      return first && last ? this.read("type", between(first, last), (reader) => reader.readWholeType()) : UNKNOWN_TYPE;
    });
  }

  typeOf(declaration: OtherDeclaration, name: string): Type {
    const read = (): Type => this.read(`${name} `, declaration, (reader) => reader.readTypeOf(name));
    return declaration.names.length === 1 ? memo(this.#types, declaration, read) : read();
  }

  variablesAt(place: Place): readonly Declaration[] {
    return this.read("variables", place, (reader) => reader.readVariables());
  }

  private read<T>(what: string, place: Place, read: (reader: BodyReader) => T): T {
    const { file } = place;
    const choose = memo(this.#choosers, file, () => macroChooser(this.project, file));
    const ofFile = memo(readings, file, () => new Map<string, Reading>());
    const key = what + place.start;
    const known = ofFile.get(key);
    if (known?.macros.every(([name, directive]) => choose(name)?.definition.directive === directive))
      return known.value as T;
    const macros = new Map<string, Directive | undefined>();
    const words = expandMacros(place, (name) => {
      const choice = choose(name);
      macros.set(name, choice?.definition.directive);
      return choice;
    });
    const value = read(new BodyReader(words));
    ofFile.set(key, { value, macros: [...macros] });
    return value;
  }
}
