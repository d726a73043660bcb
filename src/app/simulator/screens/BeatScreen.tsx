import { type ReactNode, useState } from "react";
import { formatNumber } from "../../../common/format";
import type { Study } from "../../../emulation/study";
import { closestRun } from "../../../emulation/summary";
import { builtInOf, hasOtherRevision } from "../../../simulators/ratHeart/study";
import { Notice } from "../../components/Notice";
import { NumberField } from "../../components/NumberField";
import { Screen } from "../../components/Screen";
import { Beat } from "../beat/Beat";

export default function BeatScreen({ study }: { study: Study }): ReactNode {
  const { runs, inputs, targets } = study;
  const [chosen, setChosen] = useState<number>();
  const closest = closestRun(study);
  const index = chosen !== undefined && chosen <= runs.length ? chosen - 1 : closest;
  const point = runs[index].inputs;
  const values = inputs.map(({ name }, d) => `${name} = ${formatNumber(point[d])}`).join(", ");
  return (
    <Screen
      title="Beat"
      lead={`Run ${index + 1}${index === closest && targets.length > 0 ? ", which comes closest to the targets," : ""} has ${values}.`}
      controls={
        <NumberField
          size="xs"
          w="6rem"
          label="Run"
          integer
          min={1}
          max={runs.length}
          value={index + 1}
          onChange={setChosen}
        />
      }
    >
      {hasOtherRevision(study) && (
        <Notice tone="warning" title="This study was made with another version of the heart">
          The beat below is of the present version, so its features differ from those that the study holds.
        </Notice>
      )}
      <Beat inputs={point} phenotype={builtInOf(study)!.phenotype} targets={targets} />
    </Screen>
  );
}
