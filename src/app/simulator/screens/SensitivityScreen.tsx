import { type ReactNode, useMemo } from "react";
import type { Study } from "../../../emulation/study";
import type { Sensitivity } from "../../../emulation/types/emulators";
import { sensitivityCaveats } from "../../../figures/simulator/caveats";
import { curveIndicesFigure } from "../../../figures/simulator/curves/indices";
import { contributionsFigure, heatMapFigure, indicesFigure } from "../../../figures/simulator/sensitivity";
import { sensitivitySentence } from "../../../figures/simulator/sentences";
import { indicesTable } from "../../../figures/simulator/tables";
import { curveSensitivityOf, sensitivityOf } from "../../../simulators/analyses";
import { DataTable } from "../../components/DataTable";
import { FigureView } from "../../components/FigureView";
import { Screen } from "../../components/Screen";
import { Caveats } from "../Caveats";
import { Drawn } from "../Drawn";
import { useAnalysis } from "../useAnalysis";
import { useOutputChoice } from "../useOutputChoice";

function Indices({ study, outputs }: { study: Study; outputs: Sensitivity[] }): ReactNode {
  const { inputs } = study;
  // The outputs' indices were worked out from these.
  const curves = curveSensitivityOf(study).value;
  const [output, choice] = useOutputChoice(outputs.map(({ name }) => name));
  const shares = useMemo(() => contributionsFigure([{ inputs, outputs }]), [inputs, outputs]);
  if (outputs.every(({ higherOrders }) => higherOrders === null)) return null;
  return (
    <>
      <FigureView figure={shares} />
      {!!curves?.length && <Drawn figure={curveIndicesFigure} of={[inputs, curves]} />}
      <Drawn figure={heatMapFigure} of={[inputs, outputs]} />
      <Drawn figure={indicesFigure} of={[inputs, outputs[output]]}>
        {choice}
      </Drawn>
      <DataTable {...indicesTable(inputs, outputs)} pageSize={Math.max(16, inputs.length)} />
    </>
  );
}

export default function SensitivityScreen({ study }: { study: Study }): ReactNode {
  const { value: outputs, placeholder } = useAnalysis(sensitivityOf(study), "Estimating Sobol indices");
  const lead = outputs
    ? sensitivitySentence(study.inputs, outputs)
    : "How much of each output's variance comes from each input, over the whole box.";
  return (
    <Screen title="Sensitivity" lead={lead}>
      <Caveats of={sensitivityCaveats(study, outputs ?? [])} />
      {outputs ? <Indices study={study} outputs={outputs} /> : placeholder}
    </Screen>
  );
}
