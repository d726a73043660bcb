import { Button, Checkbox, Divider, Group, SegmentedControl } from "@mantine/core";
import { type MouseEvent, type ReactNode, useCallback, useState } from "react";
import { formatPercent } from "../../common/format";
import type { Point } from "../../emulation/types/runs";
import { INPUT_RANGE, matchingFigure } from "../../figures/lessons/matching";
import type { Matching } from "../../lessons/matching";
import { INPUT_END, MATCHING, MATCHING_SCALES, matchingSchema, RUNS } from "../../lessons/settings";
import { clamp, mean } from "../../numerics/vectors";
import { AXES } from "../../inference/modes/vector";
import { pool } from "../../workers/browserPool";
import { Drawn } from "../simulator/Drawn";
import { useLive } from "../simulator/useLive";
import { Control } from "./Control";
import { Lesson } from "./Lesson";
import classes from "./Lesson.module.css";
import type { LessonEntry } from "./lessons";
import { useSettings } from "./useSettings";

function findingOf({ runs, flag, kept, matches, settings }: Matching): string {
  const [left, least] = [kept, matches].map((list) => formatPercent(mean(list.map(Number)), 1));
  const after = `After ${runs.length} runs${runs.length === RUNS.most ? ", the most allowed here" : ""},`;
  if (flag) return `${after} the emulator is not trusted to rule anything out. ${flag} Add more runs.`;
  const found = kept.includes(true)
    ? `${left} of the inputs are still possible.`
    : "no input is left: it seems that the simulator cannot give this measurement.";
  return `${after} ${found}${settings.reveal ? ` A perfect emulator would leave ${least}.` : ""}`;
}

/** The inputs under a click, if it fell within a plot's axes, which Plotly marks with this rectangle. */
function clickedPoint({ target, clientX, clientY }: MouseEvent): Point | undefined {
  const box = (target as Element)
    .closest("[data-panel]")
    ?.querySelector(".nsewdrag")
    ?.getBoundingClientRect();
  if (!box) return undefined;
  const shares = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
  const [low, high] = INPUT_RANGE;
  return shares.every((share) => share >= 0 && share <= 1)
    ? shares.map((share) => clamp(low + share * (high - low), 0, INPUT_END))
    : undefined;
}

export default function MatchingLesson({ lesson }: { lesson: LessonEntry }): ReactNode {
  const { settings, change, ...frame } = useSettings(lesson.path, matchingSchema, MATCHING);
  const { inputs, designs, reveal } = settings;
  const [place, setPlace] = useState([4, 4]);
  const matching = useLive(
    useCallback(() => pool.runner("lessons").run("emulateAndMatch", settings), [settings]),
  );
  const design = designs[inputs - 1];
  const setDesign = (points: Point[]): void =>
    change({ designs: designs.with(inputs - 1, points) as typeof designs });
  const run = (at: Point | undefined): void => {
    const point = at?.slice(0, inputs).map((value) => Number(value.toFixed(2)));
    if (point && design.length < RUNS.most && !design.map(String).includes(String(point)))
      setDesign([...design, point]);
  };
  const slider = (key: "target" | "sd" | "cutoff", label: string): ReactNode => (
    <Control
      label={label}
      scale={MATCHING_SCALES[key]}
      value={settings[key]}
      onChange={(value) => change({ [key]: value })}
    />
  );
  const controls = (
    <>
      <SegmentedControl
        aria-label="Number of inputs"
        value={String(inputs)}
        data={[
          { value: "1", label: "One input" },
          { value: "2", label: "Two inputs" },
        ]}
        onChange={(value) => change({ inputs: value === "1" ? 1 : 2 })}
      />
      {slider("target", "Measurement")}
      {slider("sd", "Its standard deviation")}
      {slider("cutoff", "Cutoff")}
      <Checkbox
        label="Show the truth"
        checked={reveal}
        onChange={({ target }) => change({ reveal: target.checked })}
      />
      <Divider color="var(--hairline)" />
      {AXES.slice(0, inputs).map((axis, i) => (
        <Control
          key={axis}
          label={`Next run's ${axis}`}
          scale={MATCHING_SCALES.input}
          value={place[i]}
          onChange={(value) => setPlace(place.with(i, value))}
        />
      ))}
      <Group gap="xs" grow>
        <Button px="xs" onClick={() => run(place)}>
          Run there
        </Button>
        <Button
          px="xs"
          variant="default"
          disabled={design.length <= RUNS.fewest}
          onClick={() => setDesign(design.slice(0, -1))}
        >
          Undo
        </Button>
      </Group>
      <Button
        variant="default"
        onClick={() => matching?.settings.inputs === inputs && run(matching.suggestion)}
      >
        Choose a run for me
      </Button>
    </>
  );
  return (
    <Lesson
      lesson={lesson}
      {...frame}
      idea={
        <>
          Which inputs make a simulator agree with a measurement, if every run takes hours? An <b>emulator</b>{" "}
          is a quick stand-in that passes through the runs so far, and knows how unsure it is between them.{" "}
          <b>History matching</b> rules out the inputs that miss the measurement even allowing for that doubt,
          and spends the next runs on what is left.
        </>
      }
      controls={controls}
      finding={matching && findingOf(matching)}
      question="Add three runs where the inputs are already ruled out, undo them, and add three inside the shaded region. Which teaches you more? Keep going: why does the region never shrink to a point?"
      answer="The runs inside the region: the emulator need be accurate only where a match is still possible. The region stops shrinking once the emulator's doubt is smaller than the measurement's own, and then only a better measurement helps. Even a perfect one leaves several answers, because different inputs give the same output: separate points with one input, and whole curves with two. An optimiser would report just one of them."
    >
      <div className={classes.clickable} onClick={(event) => run(clickedPoint(event))}>
        {matching && <Drawn figure={matchingFigure} of={[matching]} />}
      </div>
    </Lesson>
  );
}
