import type { Study } from "../../emulation/study";
import type { Target } from "../../emulation/types/runs";
import { HEART_FEATURES, HEART_INPUTS } from "../../simulators/ratHeart/description";
import { phenotypeOf } from "../../simulators/ratHeart/study";
import { type SeriesStyle, seriesStyle } from "../palette";

/** A study as it appears beside another. */
export interface ShownStudy {
  name: string;
  study: Study;
  style: SeriesStyle;
}

/** The banded heart has the second colour everywhere, as in the paper. */
export function shownAs(study: Study): ShownStudy {
  return {
    name: study.name ?? "Simulator study",
    study,
    style: seriesStyle(phenotypeOf(study) === "banded" ? 1 : 0),
  };
}

/** Two studies, told apart by name and look even where they have the same. */
export function shownSideBySide(first: Study, second: Study): [ShownStudy, ShownStudy] {
  const [a, b] = [shownAs(first), shownAs(second)];
  const style = seriesStyle(a.style.colour === seriesStyle(0).colour ? 1 : 0);
  return [a, { ...b, style, name: a.name === b.name ? `${b.name} (second)` : b.name }];
}

/** A table's headers carry their own units; the built-in heart's are added. */
export function axisTitle(study: Pick<Study, "simulator">, name: string): string {
  const quantity =
    phenotypeOf(study) && [...HEART_INPUTS, ...HEART_FEATURES].find((each) => each.name === name);
  return quantity ? `${name} (${quantity.unit})` : name;
}

/** An output's name, marked wherever it appears if its emulator is not trusted. */
export function flagged(name: string, flag: string | undefined): string {
  return flag ? `${name} (flagged)` : name;
}

export function targetOf({ targets }: Pick<Study, "targets">, output: string): Target | undefined {
  return targets.find((target) => target.output === output);
}
