import { maximum } from "../../numerics/vectors";
import type { Scores } from "../types/emulators";
import type { Target } from "../types/runs";
import type { Wave } from "../types/waves";

/** How a scalar output or a whole curve fared in a wave. */
export interface WaveOutput {
  name: string;
  /** As the user gave them: one, or a curve's measured points. */
  targets: Target[];
  /** Of a curve: how many weighted sums judged it. */
  sums?: number;
  leaveOneOut: Scores;
  flag?: string;
  ruledOut: number;
  uncertainty: number;
}

/** The scalars, then the curves. */
export function waveOutputs({
  targets,
  emulators,
  ruledOutBy,
  uncertainty,
  curves = [],
}: Wave): WaveOutput[] {
  const scalars = targets.flatMap((target, i) => {
    const { name, leaveOneOut, flag } = emulators[i].model;
    return target.curve === undefined
      ? [{ name, targets: [target], leaveOneOut, flag, ruledOut: ruledOutBy[i], uncertainty: uncertainty[i] }]
      : [];
  });
  return [
    ...scalars,
    ...curves.map((each) => {
      const own = uncertainty.filter((_, i) => targets[i].curve === each.name);
      return { ...each, sums: each.flag ? 0 : own.length, uncertainty: maximum(own) };
    }),
  ];
}

/** The targets that the user gave the wave: those of scalars, then those of each curve. */
export function givenTargets({ targets, curves = [] }: Pick<Wave, "targets" | "curves">): Target[][] {
  return [targets.filter(({ curve }) => curve === undefined), ...curves.map((each) => each.targets)];
}
