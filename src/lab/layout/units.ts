import { memoised } from "../../common/cache";
import type { Measures } from "../mapping";
import { FORCE_UNITS, LENGTH_UNITS, STRESS_UNITS, TENSION_UNITS } from "../measures";

/** What a header says about units, and the header without them. */
export interface SpeltUnits extends Pick<
  Measures,
  "unit" | "forceUnit" | "tensionUnit" | "lengthUnit" | "percent"
> {
  /** How many of that unit the header's own is, as in "10⁵ Pa" or "bar". */
  scale?: number;
  /** The size of a unit of area. */
  squareMillimetres?: number;
  /** Text that belongs to the unit and is not understood. */
  unread?: string;
  rest: string;
}
type Units = Omit<SpeltUnits, "rest">;

const PER = String.raw`(?:\s*/\s*|[_ ]per[_ ])`;
const FORCES: [string, number][] = [
  ["mn|millinewtons?", 1],
  ["kn", 1e6],
  ["[uμ]n", 1e-3],
  ["cn", 10],
  ["newtons?", 1e3],
  ["gf|grams?|gms?", FORCE_UNITS.gf],
  ["kgf?", 1e3 * FORCE_UNITS.gf],
  ["lbf|lbs?", 4448.2216152605],
  ["dyne?s?", 0.01],
];
const LENGTHS: [string, number][] = [
  ["mm|millimet(?:er|re)s?", 1],
  ["[uμ]m|microns?|micromet(?:er|re)s?", 1e-3],
  ["cm", 10],
  ["inch(?:es)?", 25.4],
];
/** These are units only as part of a longer one. */
const NUMERATORS: [string, number][] = [...FORCES, ["n", 1e3], ["g", FORCE_UNITS.gf]];
const DENOMINATORS: [string, number][] = [...LENGTHS, ["m", 1e3], ["in", 25.4]];
const STRESSES: [string, number][] = [
  ["mpa|megapascals?", 1e3],
  ["kpa|kilopascals?", 1],
  ["pa|pascals?", 1e-3],
  ["gpa", 1e6],
  ["hpa|mbar", 0.1],
  ["bar", 100],
  ["psi", STRESS_UNITS.psi],
  ["ksi", 1e3 * STRESS_UNITS.psi],
  ["mm ?hg|torr", STRESS_UNITS.mmHg],
  ["cm ?h2o", 0.0980665],
];

export const UNIT_SIZES = {
  unit: STRESS_UNITS,
  forceUnit: FORCE_UNITS,
  tensionUnit: TENSION_UNITS,
  lengthUnit: LENGTH_UNITS,
};
type UnitKey = keyof typeof UNIT_SIZES;

/** The listed unit of this size, or else a multiple of the unit used inside. */
function sized(key: UnitKey, size: number): Units {
  const listed = Object.entries(UNIT_SIZES[key]);
  const same = listed.find(([, other]) => Math.abs(other / size - 1) < 1e-9);
  return same ? { [key]: same[0], scale: 1 } : { [key]: listed[0][0], scale: size };
}

const anyOf = (units: [string, number][]): string => units.map(([pattern]) => pattern).join("|");
const sizeOf = (units: [string, number][], text: string): number =>
  units.find(([pattern]) => new RegExp(`^(?:${pattern})$`, "i").test(text))![1];
const word = (pattern: string): RegExp => new RegExp(`(?<![a-zμ])(?:${pattern})(?![a-z\\d])`, "i");

/** A long pattern is slow to compile, so it is tried only on text that has its `sign`. */
type Spelling = [pattern: RegExp, read: (match: string[], factor: number) => Units, sign?: RegExp];
const [QUOTIENT, SQUARE] = [/\/|per/i, /2/];
const simple = (key: UnitKey, units: [string, number][], pattern = word(`(${anyOf(units)})`)): Spelling => [
  pattern,
  ([, name], factor) => sized(key, factor * sizeOf(units, name)),
];
const forceOver = (key: UnitKey, pattern: string, power: number): Spelling => [
  word(`(${anyOf(NUMERATORS)})${pattern}`),
  ([, force, length], factor) =>
    sized(key, (factor * sizeOf(NUMERATORS, force)) / sizeOf(DENOMINATORS, length) ** power),
  power === 2 ? SQUARE : QUOTIENT,
];
const ratio = (size: number, factor: number): Units =>
  size === 0.01 && factor === 1 ? { percent: true } : { percent: false, scale: size * factor };
/** One letter is a unit only in brackets, alone in its cell, or at the end of a longer name, but "lambda_n" is a direction. */
const letter = (letters: string): RegExp =>
  new RegExp(
    String.raw`(?<=[([]\s*|^|\w\w[_ /](?<!(?:lam|lambda|stretch|strain|eps|sigma|stress)_)(?=\w+$)|\w\w, (?=\w+$))(${letters})(?=\s*[)\]}]|$)`,
    "i",
  );

/** Longest first. Letter case is ignored: nobody tests tissue in meganewtons or millipascals. */
const SPELLINGS: Spelling[] = [
  forceOver("unit", `${PER}(${anyOf(DENOMINATORS)})\\^?2`, 2),
  forceOver("unit", `[ ·.*]?(${anyOf(DENOMINATORS)})\\^?-2`, 2),
  simple("unit", STRESSES),
  forceOver("tensionUnit", `${PER}(${anyOf(DENOMINATORS)})`, 1),
  [word("n[_ ]m"), (_, factor) => sized("tensionUnit", factor)],
  [
    word(`(${anyOf(DENOMINATORS)})${PER}(${anyOf(DENOMINATORS)})`),
    ([, above, below], factor) => ratio(sizeOf(DENOMINATORS, above) / sizeOf(DENOMINATORS, below), factor),
    QUOTIENT,
  ],
  // Any other quotient is a speed, or a unit that must be asked for.
  [word(`[a-zμ]+${PER}(?:[a-zμ]+\\^?2|[a-zμ]?m|s|min|in)`), () => ({}), QUOTIENT],
  [
    word(`(${anyOf(DENOMINATORS)})\\^?2`),
    ([, name]) => ({ squareMillimetres: sizeOf(DENOMINATORS, name) ** 2 }),
    SQUARE,
  ],
  simple("forceUnit", FORCES),
  simple("lengthUnit", LENGTHS),
  [/%|(?<![a-z])(?:pct|per ?cent(?:age)?)(?![a-z])/i, (_, factor) => ratio(0.01, factor)],
  [/‰|per ?mille/i, (_, factor) => ratio(1e-3, factor)],
  [/(?:μ|micro ?|(?<![a-z])u)(?=ε|strain)/i, (_, factor) => ratio(1e-6, factor)],
  [/[([]\s*(?:-|1|fraction|unitless|dimensionless)\s*[)\]}]|^-$/i, (_, factor) => ratio(1, factor)],
  simple("forceUnit", NUMERATORS, letter("n|g")),
  simple("lengthUnit", DENOMINATORS, letter("m|in")),
];

/** "×10^3", "10^-3", "1e3", "x1000", or a plain power of ten that opens a bracket. */
const MULTIPLIER =
  /(?:(?:[×*·]|(?<![a-z_])x)\s*)?(?<![\d.])(?:10\s*(?:\^|\*\*)\s*[({]?([+-]?\d+)(?:(?<=[({][+-]?\d+)[)}])?|(?<![a-z])(?:1(?:\.0)?|10)e([+-]?\d+))|(?:(?:[×*·]|(?<![a-z_])x)\s*|(?<=[([]\s*)(?=[\d.]+\s*[a-zμ]))(10+|0\.0*1)(?![\d.:])/i;

function plainText(header: string): string {
  return header
    .replace(/(?<=10)[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^$&")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/(?<![a-z])([kmg]) (?=pa(?![a-z]))|(?<=[([])([km]) (?=n[)\]])/gi, "$1$2")
    .replace(/(?<=[A-Za-z\d])(?=kPa|MPa)/, " ");
}

function unitsIn(text: string, factor: number): SpeltUnits & { at?: number } {
  for (const [pattern, read, sign] of SPELLINGS) {
    const match = (!sign || sign.test(text)) && pattern.exec(text);
    if (!match) continue;
    const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
    // Arithmetic on the unit, as in "kPa/2" or "(2.5 kPa)".
    const unread =
      /^\s*(?:[*×^]\s*[-\w.]+|\/\s*(?:[\d.]+|[μcm]?m|s)\b)/.exec(after) ??
      /(?<=[([])\s*[x×]?[\d.]+\s*$/.exec(before);
    return {
      ...read(match, factor),
      ...(unread && { unread: unread[0].trim() }),
      at: match.index,
      rest: `${before} ${after}`,
    };
  }
  return { rest: text };
}

export const speltUnits = memoised((header: string): SpeltUnits => {
  const text = plainText(header);
  const found = MULTIPLIER.exec(text);
  const factor = found ? Number(found[3] ?? `1e${found[1] ?? found[2]}`) : 1;
  const after = found ? text.slice(found.index + found[0].length).replace(/^[\s*×·]+/, "") : "";
  const { at, ...units } = unitsIn(found ? text.slice(0, found.index) + after : text, factor);
  if (!found) return units;
  // Before its unit a multiplier is part of it. Anywhere else, "Stress ×1000" may have been multiplied or divided.
  const isBracketed = /[([]\s*$/.test(text.slice(0, found.index));
  const isClear = !/^10e/i.test(found[0].replace(/^\D+/, ""));
  if (isClear && at === found.index) return units;
  if (isClear && at === undefined && isBracketed && factor < 1) return { ...units, ...ratio(1, factor) };
  return { ...units, unread: found[0].trim() };
});
