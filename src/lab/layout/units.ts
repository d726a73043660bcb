import { memoised } from "../../common/memoised";
import type { Measures } from "../mapping";
import type { LengthUnit } from "../measures";

/** What a header says about units, and the header without them. */
export interface SpeltUnits extends Pick<
  Measures,
  "unit" | "forceUnit" | "tensionUnit" | "lengthUnit" | "percent"
> {
  rest: string;
}

/** A µ that was not saved as UTF-8 arrives as the replacement character. */
const MICRO = "[uμ\uFFFD]";
const PER = String.raw`(?:\s*/\s*|[_ ]per[_ ])`;
const SQUARED = String.raw`(?:\^?2|\uFFFD)`;

/** Longest first. Letter case is ignored: nobody tests tissue in meganewtons or millipascals. */
const SPELLINGS: [pattern: string, units: Omit<SpeltUnits, "rest">][] = [
  [`n${PER}mm${SQUARED}|mpa|megapascals?`, { unit: "MPa" }],
  [`mn${PER}mm${SQUARED}|kn${PER}m${SQUARED}|kpa|kilopascals?`, { unit: "kPa" }],
  [`n${PER}m${SQUARED}|pa|pascals?`, { unit: "Pa" }],
  ["gpa", { unit: "GPa" }],
  ["psi", { unit: "psi" }],
  ["mmhg", { unit: "mmHg" }],
  // Any other force over an area is a stress in a unit that must be asked for.
  [`[a-z]+${PER}[a-z]+${SQUARED}`, {}],
  [`mn${PER}mm|n${PER}m|n[_ ]m`, { tensionUnit: "N/m" }],
  [`n${PER}mm|kn${PER}m`, { tensionUnit: "N/mm" }],
  [`n${PER}cm`, { tensionUnit: "N/cm" }],
  [`[a-zμ]+${PER}(?:[a-zμ]?m|s|min|in)`, {}],
  ["mn|millinewtons?", { forceUnit: "mN" }],
  ["kn", { forceUnit: "kN" }],
  [`${MICRO}n`, { forceUnit: "uN" }],
  ["newtons?", { forceUnit: "N" }],
  ["gf|grams?|gms?", { forceUnit: "gf" }],
  ["mm|millimet(?:er|re)s?", { lengthUnit: "mm" }],
  [`${MICRO}m|microns?|micromet(?:er|re)s?`, { lengthUnit: "um" }],
  ["cm", { lengthUnit: "cm" }],
  ["pct|per ?cent(?:age)?", { percent: true }],
];
const PATTERNS = SPELLINGS.map(
  ([pattern, units]) => [new RegExp(`(?<![a-z\uFFFDμ])(?:${pattern})(?![a-z\\d])`, "i"), units] as const,
);

/** One letter is a unit only in brackets, alone in its cell, or at the end of a longer name, but "lambda_n" is a direction. */
const LETTER =
  /[([]\s*([ngm])\s*[)\]}]|^([ngm])$|(?<=\w\w[_ /]|\w\w, )(?<!(?:lam|lambda|stretch|strain|eps|sigma|stress)_)([ngm])$/i;
const LETTERS: Record<string, Omit<SpeltUnits, "rest">> = {
  n: { forceUnit: "N" },
  g: { forceUnit: "gf" },
  m: { lengthUnit: "m" },
};

export const speltUnits = memoised((header: string): SpeltUnits => {
  const text = header.normalize("NFKC").replace(/(?<=[A-Za-z\d])(?=kPa|MPa)/, " ");
  // A multiplier, as in "10^5 Pa", is not read, so neither is its unit.
  if (/10\s*\^|[x×*]\s*10+\b|\b1e[+-]?\d/i.test(text)) return { rest: text.replace(/[([].*/, "") };
  for (const [pattern, units] of PATTERNS)
    if (pattern.test(text)) return { ...units, rest: text.replace(pattern, " ") };
  if (text.includes("%")) return { percent: true, rest: text.replace("%", " ") };
  const letter = LETTER.exec(text)?.slice(1).find(Boolean);
  return letter ? { ...LETTERS[letter.toLowerCase()], rest: text.replace(LETTER, " ") } : { rest: text };
});

/** A line such as "Thickness (mm): 0.45" above a table. */
export function thicknessIn(line: string): { value: number; unit?: LengthUnit } | undefined {
  const value = /thickness[^\d]{0,20}(\d+(?:[.,]\d+)?)/i.exec(line);
  if (!value) return undefined;
  const near = line.slice(value.index, value.index + value[0].length + 12).replace(/\d/g, " ");
  return { value: Number(value[1].replace(",", ".")), unit: speltUnits(near).lengthUnit };
}
