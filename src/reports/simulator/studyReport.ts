import { formatCount } from "../../common/format";
import type { CurveSensitivity } from "../../emulation/curves/types";
import { redoSentence } from "../../emulation/editing/sentences";
import { isOutdated, type Study } from "../../emulation/study";
import { asMatched } from "../../emulation/summary";
import type { Model, Sensitivity, Validation } from "../../emulation/types/emulators";
import type { Posterior, Projection } from "../../emulation/types/waves";
import { regionCaveats, sensitivityCaveats } from "../../figures/simulator/caveats";
import { cheapSentences } from "../../figures/simulator/cheap";
import { curveIndicesFigure } from "../../figures/simulator/curves/indices";
import { featuresFigure } from "../../figures/simulator/fit";
import { transientsFigure } from "../../figures/simulator/heart";
import { shownAs } from "../../figures/simulator/labels";
import { implausibilityFigure, pairedInputs, wavesPairsFigure } from "../../figures/simulator/pairs";
import { posteriorFigure } from "../../figures/simulator/posterior";
import * as regionTables from "../../figures/simulator/regionTables";
import { contributionsFigure, heatMapFigure } from "../../figures/simulator/sensitivity";
import * as sentences from "../../figures/simulator/sentences";
import * as tables from "../../figures/simulator/tables";
import { predictedFigure, residualsFigure } from "../../figures/simulator/validation";
import { progressFigure, rangesFigure } from "../../figures/simulator/waves";
import { posteriorOf, projectionsOf, type Trial, trialOf, type Workers } from "../../simulators/analyses";
import { builtInOf } from "../../simulators/ratHeart/study";
import { SIMULATORS } from "../../simulators/registry";
import { facts, figure, lead, paragraph, table, warning } from "../blocks";
import type { Content } from "../markup";
import { reportHtml } from "../report";
import { curveEmulatorBlocks, type CurveFindings, curveMethodBlocks, regionCurveBlocks } from "./curveBlocks";

/** What is known of the whole box. A section is left out where its part is missing. */
export interface BoxFindings extends CurveFindings {
  emulators?: Model[];
  validations?: Validation[];
  sensitivity?: Sensitivity[];
}

function wavesSection(study: Study): Content[] {
  const [wave, redo] = [study.waves.at(-1), redoSentence(study)];
  if (!wave) return [redo && warning(redo)];
  return [
    redo && warning(redo),
    lead(sentences.wavesSentence(study)),
    isOutdated(wave, study) && warning(sentences.OUTDATED),
    regionCaveats(study).map(warning),
    wave.diagnosis && [warning(wave.diagnosis.message), table(regionTables.diagnosisTable(wave.diagnosis))],
    figure(progressFigure([shownAs(study)])),
    table(regionTables.wavesTable(study)),
    table(regionTables.targetsTable(study)),
  ];
}

function regionSection(study: Study, projections: Projection[], posterior: Posterior): Content[] {
  const shown = shownAs(study);
  const paired = pairedInputs(study);
  return [
    lead(sentences.regionSentence(study)),
    figure(
      rangesFigure(
        [shown],
        study.inputs.map(({ name }) => name),
      ),
    ),
    table(regionTables.regionTable(study)),
    figure(wavesPairsFigure([shown], paired)),
    paired.length > 1 && figure(implausibilityFigure(study, projections, paired)),
    figure(posteriorFigure(study, shown.style, posterior)),
    table(regionTables.posteriorTable(study, posterior)),
  ];
}

function trialSection(study: Study, { which, agreement, beats }: Trial): Content[] {
  const shown = shownAs(study);
  return [
    lead(sentences.agreementSentence(agreement, which)),
    figure(featuresFigure([{ ...shown, agreement }])),
    beats && figure(transientsFigure([{ ...shown, targets: study.targets, beats }])),
    table(regionTables.agreementTable(study, agreement)),
  ];
}

function emulatorsSection(study: Study, box: BoxFindings): Content[] {
  const { emulators = [], validations, curveValidations = [] } = box;
  return [
    validations && lead(sentences.validationSentence([...validations, ...curveValidations])),
    ...curveEmulatorBlocks(box),
    emulators.length > 0 && [
      validations && [
        figure(predictedFigure(study, validations)),
        figure(residualsFigure(study, validations)),
      ],
      table(tables.emulatorsTable(emulators, validations)),
      cheapSentences(study, emulators).map(paragraph),
    ],
  ].filter(Boolean);
}

function sensitivitySection(
  study: Study,
  outputs: Sensitivity[],
  curves: CurveSensitivity[] = [],
): Content[] {
  const { inputs } = study;
  return [
    lead(sentences.sensitivitySentence(inputs, outputs)),
    sensitivityCaveats(study, outputs).map(warning),
    figure(contributionsFigure([{ inputs, outputs }])),
    curves.length > 0 && figure(curveIndicesFigure(inputs, curves)),
    figure(heatMapFigure(inputs, outputs)),
    table(tables.indicesTable(inputs, outputs)),
  ];
}

export function methodSection(study: Study): Content[] {
  const { method, seed, rank, ruleOutFailures, targetIs = "realisation" } = study.settings;
  const failures = tables.failuresTable(study);
  const builtIn = builtInOf(study);
  const cheapFacts = cheapSentences(study, study.waves.at(-1)?.emulators.map(({ model }) => model) ?? []).map(
    (text): [string, string] => ["In the last wave", text],
  );
  return [
    paragraph(sentences.runsSentence(study)),
    builtIn && warning(`The simulator is ${SIMULATORS[builtIn.name].kind}. ${SIMULATORS[builtIn.name].note}`),
    curveMethodBlocks(study),
    table(tables.rangesTable(study)),
    failures.rows.length > 0 && table(failures),
    facts([
      [
        "Method",
        "Gaussian-process emulation and history matching, after Longobardi and others, Phil Trans R Soc A 378 (2020) 20190334",
      ],
      ["Emulators", tables.METHOD_NAMES[method]],
      ...cheapFacts,
      ["A point is judged by", `its ${tables.RANK_NAMES[rank - 1]} implausibility`],
      ["If the simulator is noisy, a target is like", tables.TARGET_KIND_NAMES[targetIs].toLowerCase()],
      ["Places where runs fail", ruleOutFailures ? "ruled out" : "avoided, but not ruled out"],
      ["Seed", String(seed)],
    ]),
  ];
}

/** The report of a study. What concerns its region is worked out here. */
export async function studyReport(study: Study, box: BoxFindings, workers: Workers): Promise<string> {
  const matched = asMatched(study);
  const hasRegion = Boolean(study.waves.at(-1)?.samples.length);
  const region = hasRegion
    ? regionSection(
        matched,
        await projectionsOf(matched).get(workers),
        await posteriorOf(matched).get(workers),
      )
    : [];
  const trial = study.waves.length > 0 ? trialSection(matched, await trialOf(matched).get(workers)) : [];
  return reportHtml({
    title: shownAs(study).name,
    subtitle: `A simulator study of ${formatCount(study.inputs.length, "input")} and ${formatCount(study.runs.length, "run")}`,
    sections: [
      { title: "History matching", blocks: wavesSection(study) },
      { title: "Region", blocks: region },
      { title: "Fit", blocks: [...(hasRegion ? await regionCurveBlocks(matched, workers) : []), ...trial] },
      {
        title: "Sensitivity",
        blocks: box.sensitivity ? sensitivitySection(study, box.sensitivity, box.curveSensitivity) : [],
      },
      { title: "Emulators", blocks: emulatorsSection(study, box) },
      { title: "Runs and settings", blocks: methodSection(study) },
    ],
  });
}
