import { formatCount, formatList } from "../../common/format";
import type { Model } from "../../emulation/types/emulators";
import type { RunTable } from "../../emulation/types/runs";

/** Which emulators a cheap simulator guides. Empty without one. */
export function cheapSentences({ cheap }: Pick<RunTable, "cheap">, models: Model[]): string[] {
  const offered = models.filter(({ name }) => cheap?.outputs.includes(name));
  if (!cheap || offered.length === 0) return [];
  const names = (guided: boolean): string[] =>
    offered.filter(({ guide }) => (guide !== undefined) === guided).map(({ name }) => name);
  const [used, unused] = [names(true), names(false)];
  const source = `the cheap simulator (${cheap.name}, ${formatCount(cheap.runs.length, "run")})`;
  if (used.length === 0)
    return [`No emulator uses ${source}, because it does not improve their predictions.`];
  const [subject, verb] = used.length > 1 ? ["emulators", "learn"] : ["emulator", "learns"];
  const rest =
    unused.length > 0
      ? ` It does not help to predict ${formatList(unused, "or")}, so it is not used there.`
      : "";
  return [`The ${subject} of ${formatList(used)} ${verb} the difference from ${source}.${rest}`];
}
