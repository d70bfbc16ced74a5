// C for the PTX instructions that touch memory, jump, or meet other threads.
import { bitsOf, cType, isFloat, members, Unsupported } from "./operands.js";

const raw = (type) => (isFloat(type) ? `b${bitsOf(type)}` : type);
/** Another thread may wait for this access, so it gets its turn. */
const turn = (it) => (it.has("volatile", "relaxed", "acquire", "release", "cv") ? "give_way();" : "");

function load(it) {
  const [targets, type] = [members(it.operands[0]), raw(it.type)];
  const moves = targets.map((each, at) => it.write(each, `from[${at}]`, type));
  return `{ ${turn(it)} ${cType(type)}* from = ${it.pointer(1, type, targets.length)}; ${moves.join(" ")} }`;
}

function store(it) {
  const [sources, type] = [members(it.operands[1]), raw(it.type)];
  const moves = sources.map((each, at) => `to[${at}] = ${it.read(each, type)};`);
  return `{ ${turn(it)} ${cType(type)}* to = ${it.pointer(0, type, sources.length)}; ${moves.join(" ")} }`;
}

const COMBINED = {
  add: (old, a) => `${old} + ${a}`,
  and: (old, a) => `${old} & ${a}`,
  or: (old, a) => `${old} | ${a}`,
  xor: (old, a) => `${old} ^ ${a}`,
  min: (old, a) => `${old} < ${a} ? ${old} : ${a}`,
  max: (old, a) => `${old} > ${a} ? ${old} : ${a}`,
  inc: (old, a) => `${old} >= ${a} ? 0 : ${old} + 1`,
  dec: (old, a) => `${old} == 0 || ${old} > ${a} ? ${a} : ${old} - 1`,
  exch: (_, a) => a,
  cas: (old, a, b) => `${old} == ${a} ? ${b} : ${old}`,
};
const combiner = (it) => COMBINED[it.has(...Object.keys(COMBINED))];

/** One thread runs at a time, so a plain update is atomic. */
function atomic(it) {
  const isPair = it.type.endsWith("x2");
  const type = isPair ? it.type.slice(0, -2) : it.type;
  const at = it.opcode === "atom" ? 1 : 0;
  const [results, values] = [at ? members(it.operands[0]) : [], members(it.operands[at + 1])];
  const combined = (old, value) => combiner(it)(old, value, it.has("cas") && it.read(at + 2));
  const asFloat = (old, value) => `to_${type}(${combined(`from_${type}(${old})`, value)})`;
  const half = (value, shift) => `(u32)${asFloat(`old >> ${shift}`, `from_${type}(${value} >> ${shift})`)} << ${shift}`;
  const next = (value) =>
    isPair ? `${half(value, 0)} | ${half(value, 16)}` : (isFloat(type) ? asFloat : combined)("old", value);
  const updates = values.map(
    (value, index) =>
      `old = place[${index}]; place[${index}] = ${next(it.read(value))}; ${it.write(results[index] ?? "_", "old", raw(it.type))}`,
  );
  const place = it.pointer(at, raw(it.type), values.length);
  return `{ ${at ? "give_way();" : ""} ${cType(raw(it.type))} old, *place = ${place}; ${updates.join(" ")} }`;
}

const barrierAt = (it, operand) => `(MemoryBarrier*)${it.pointer(operand, "b64")}`;

/** What an arrival returns is the number of its phase. */
function memoryBarrier(it) {
  if (it.has("init")) return `*${barrierAt(it, 0)} = (MemoryBarrier){${it.read(1, "u32")}};`;
  if (it.has("inval")) return "";
  if (it.has("test_wait", "try_wait")) {
    const isOver = `((${barrierAt(it, 1)})->phase ^ ${it.read(2, "u32")}) ${it.has("parity") ? "& 1" : ""}`;
    return `give_way(); ${it.write(0, isOver, "pred")}`;
  }
  if (!it.has("arrive", "arrive_drop") || it.has("expect_tx")) throw new Unsupported();
  const count = it.operands[2] ? it.read(2, "u32") : 1;
  return `{ u32 phase = arrive(${barrierAt(it, 1)}, ${count}, ${+!it.has("arrive")}); ${it.write(0, "phase")} }`;
}

/** A copy is done at once. */
function copy(it) {
  if (it.has("commit_group", "wait_group", "wait_all")) return "";
  if (it.has("mbarrier") && it.has("arrive")) return it.has("noinc") ? `arrive(${barrierAt(it, 0)}, 1, 0);` : "";
  if (!it.has("ca", "cg")) throw new Unsupported();
  const [to, from] = [0, 1].map((at) => it.pointer(at, "b8", it.operands[2]));
  const size = it.read(2, "u32");
  if (it.scope.register(it.operands[3] ?? "")?.isPredicate) throw new Unsupported();
  return `__builtin_memset(${to}, 0, ${size}); __builtin_memcpy(${to}, ${from}, ${it.operands[3] ? it.read(3, "u32") : size});`;
}

let sites = 0;
const together = () => `converge(${++sites})`;
/** Starts a block in which `lanes` have met, and `thread->seen` holds the value of each. */
const meet = (it, value) =>
  `{ u32 lanes = meet(${it.has("sync") ? it.read(it.operands.at(-1), "u32") : together()}, ${value});`;
/** The second target of `d|p`. */
const withFlag = (it, value, flag, type = "b32") => {
  const [target, predicate = "_"] = it.operands[0].split("|");
  return `${it.write(target, value, type)} ${it.write(predicate, flag, "pred")} }`;
};

function barrier(it) {
  if (it.has("warp")) return `meet(${it.read(0, "u32")}, 0);`;
  if (it.has("cluster", "arrive")) throw new Unsupported();
  if (!it.has("red")) return `barrier(${it.read(0, "u32")}, ${it.operands[1] ? it.read(1, "u32") : 0}, 0);`;
  const [negation, count] = [it.has("and") ? "!" : "", it.operands[3] ? it.read(2, "u32") : 0];
  return it.write(
    0,
    `${negation}barrier(${it.read(1, "u32")}, ${count}, ${negation}${it.read(it.operands.at(-1), "pred")})`,
  );
}

function call(it) {
  const callee = it.operands.find((each) => each[0] !== "(");
  const lists = it.operands.filter((each) => each[0] === "(" && each !== "()");
  return `((Function)${it.bits(callee)})((u64[]){${[...lists.flatMap(members).map((each) => it.bits(each)), 0]}});`;
}

const nothing = () => "";

export const EFFECTS = {
  ld: load,
  ldu: load,
  st: store,
  atom: atomic,
  red: atomic,
  cp: copy,
  mbarrier: memoryBarrier,
  isspacep: (it) => {
    const space = it.has("global", "shared", "local")?.toUpperCase();
    if (!space) throw new Unsupported();
    return it.write(0, `space_of(${it.read(1, "u64")}) == ${space}`, "pred");
  },
  membar: nothing,
  fence: nothing,
  prefetch: nothing,
  pmevent: nothing,
  nanosleep: () => "give_way();",
  bra: (it) => `goto ${it.scope.label(it.operands[0])};`,
  brx: (it) => {
    const cases = it.scope.targets(it.operands[1]).map((each, at) => `case ${at}: goto ${it.scope.label(each)};`);
    return `switch (${it.read(0, "u32")}) { ${cases.join(" ")} }`;
  },
  call,
  ret: () => "return;",
  exit: () => "end_thread();",
  trap: () => 'fault("trap");',
  bar: barrier,
  barrier,
  activemask: (it) => it.write(0, together()),
  shfl: (it) => {
    const source = `int lane = source_lane(${it.has("up", "down", "bfly", "idx").toUpperCase()}, ${it.read(2)}, ${it.read(3)});`;
    return `${meet(it, it.read(1))} ${source} ${withFlag(it, "thread->seen[lane < 0 ? thread->index % 32 : lane]", "lane >= 0")}`;
  },
  vote: (it) => {
    const result = { ballot: "yes", any: "yes != 0", all: "yes == lanes", uni: "yes == 0 || yes == lanes" };
    return `${meet(it, it.read(1, "pred"))} u32 yes = having(lanes, 1); ${it.write(0, result[it.has(...Object.keys(result))])} }`;
  },
  match: (it) => {
    const result = it.has("any") ? "same" : "same == lanes ? lanes : 0";
    return `${meet(it, it.read(1))} u32 same = having(lanes, ${it.read(1)}); ${withFlag(it, result, "same == lanes")}`;
  },
  redux: (it) => {
    const seen = `(${cType(it.type)})thread->seen[__builtin_ctz(lanes)]`;
    const fold = `${cType(it.type)} all = ${seen}; while (lanes &= lanes - 1) all = ${combiner(it)("all", seen)};`;
    return `${meet(it, it.read(1))} ${fold} ${it.write(0, "all")} }`;
  },
};
