import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { contrastRegions } from "../../emulation/summary";
import type { ShownStudy } from "../../figures/simulator/labels";
import { varyingInputs, wavesPairsFigure } from "../../figures/simulator/pairs";
import { contrastTable } from "../../figures/simulator/regionTables";
import { rangesFigure } from "../../figures/simulator/waves";
import { trialOf } from "../../simulators/analyses";
import { DataTable } from "../components/DataTable";
import { Drawn } from "./Drawn";
import { TrialFigures } from "./TrialFigures";
import { useAnalysis } from "./useAnalysis";
import { usePairedInputs } from "./usePairedInputs";

/** The regions of two studies that have both had a wave and share some inputs. Keep `shown` in useMemo. */
export function RegionsSideBySide({ shown }: { shown: ShownStudy[] }): ReactNode {
  const [first, second] = shown.map(({ study }) => study);
  const names = useMemo(() => varyingInputs([first, second]), [first, second]);
  const [paired, choice] = usePairedInputs(first, names);
  const contrast = useMemo(
    () =>
      contrastTable(
        shown.map(({ name }) => name),
        first,
        contrastRegions(first, second),
      ),
    [shown, first, second],
  );
  return (
    <>
      <Drawn figure={wavesPairsFigure} of={[shown, paired]}>
        {choice}
      </Drawn>
      <Drawn figure={rangesFigure} of={[shown, names]} />
      <DataTable {...contrast} pageSize={20} />
    </>
  );
}

export function TrialsSideBySide({ shown }: { shown: ShownStudy[] }): ReactNode {
  const first = useAnalysis(trialOf(shown[0].study), "Running the simulator");
  const second = useAnalysis(trialOf(shown[1].study), "Running the simulator");
  const tried = useMemo(
    () =>
      first.value &&
      second.value && [
        { ...shown[0], ...first.value },
        { ...shown[1], ...second.value },
      ],
    [shown, first.value, second.value],
  );
  // The last figures stay while a new wave's are worked out, so that the page does not jump.
  const [latest, setLatest] = useState(tried);
  if (tried && tried !== latest) setLatest(tried);
  const drawn = useDeferredValue(latest);
  return drawn ? <TrialFigures tried={drawn} /> : first.placeholder || second.placeholder;
}
