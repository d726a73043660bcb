import { Button, Group, Slider, Text } from "@mantine/core";
import { useThrottledValue } from "@mantine/hooks";
import { IconPlayerPause, IconPlayerPlay } from "@tabler/icons-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Point, Target } from "../../../emulation/types/runs";
import { loopsFigure } from "../../../figures/simulator/beat";
import { featuresTable } from "../../../figures/simulator/heart";
import { argMax } from "../../../numerics/vectors";
import type { Analysis } from "../../../simulators/analyses";
import type { Phenotype } from "../../../simulators/ratHeart/description";
import { PERIOD } from "../../../simulators/ratHeart/laws";
import type { RecordedBeat } from "../../../simulators/ratHeart3d/recording";
import { DataTable } from "../../components/DataTable";
import { download } from "../../components/download";
import { DownloadButton } from "../../components/DownloadButton";
import { Notice } from "../../components/Notice";
import { Section } from "../../components/Screen";
import { usePlayback } from "../../components/usePlayback";
import { Outdated } from "../../material/Outdated";
import { onDemand } from "../../shell/onDemand";
import { Drawn } from "../Drawn";
import { SimulatorNote } from "../heart/SimulatorNote";
import { Job } from "../Job";
import { JobStatus } from "../JobStatus";
import classes from "../layout.module.css";
import { useAnalysis } from "../useAnalysis";

const HeartView = onDemand(() => import("./HeartView"));

/** A rat's heart beats too fast to follow. */
const SLOWED = 15;
/** The loops are slower to draw than the heart. */
const LOOPS_MS = 100;

const packing = new Job();

function downloadVtu(beat: RecordedBeat): void {
  void packing.start("Writing the VTU files", async ({ simulators }) =>
    download("beat.zip", await simulators.run("zipBeat", beat), "application/zip"),
  );
}

function Player({ beat }: { beat: RecordedBeat }): ReactNode {
  const [time, setTime] = useState(() => beat.time[argMax(beat.left.pressure)]);
  const [playing, setPlaying] = useState(false);
  usePlayback(playing, (elapsed) => setTime((at) => (at + elapsed / SLOWED) % PERIOD));
  const Icon = playing ? IconPlayerPause : IconPlayerPlay;
  return (
    <div className={classes.withLoops}>
      <Section
        title="The heart"
        description={`The shape is idealised. Drag it to turn it. It plays ${SLOWED} times slower than life.`}
        actions={
          <DownloadButton
            format="VTU"
            subject="The beat, for ParaView"
            onDownload={() => downloadVtu(beat)}
          />
        }
      >
        <HeartView beat={beat} time={time} />
        <Group wrap="nowrap">
          <Button
            size="xs"
            w="6rem"
            leftSection={<Icon size={15} aria-hidden />}
            onClick={() => setPlaying(!playing)}
          >
            {playing ? "Pause" : "Play"}
          </Button>
          <Slider
            flex={1}
            size="sm"
            label={null}
            thumbLabel="Time in the beat"
            max={PERIOD}
            value={Math.round(time)}
            onChange={(at) => (setPlaying(false), setTime(at))}
          />
          <Text size="sm" w="3.5rem" ta="right" style={{ fontVariantNumeric: "tabular-nums" }}>
            {Math.round(time)} ms
          </Text>
        </Group>
      </Section>
      <Drawn figure={loopsFigure} of={[beat, useThrottledValue(time, LOOPS_MS)]} />
    </div>
  );
}

interface Props {
  /** Each new array is run again. */
  inputs: Point;
  phenotype: Phenotype;
  targets: Target[];
  /** Between the beat and its features. */
  children?: ReactNode;
}

/** Runs the heart in 3D and shows its last beat. The beat before stays, dimmed, until the next is ready. */
export function Beat({ inputs, phenotype, targets, children }: Props): ReactNode {
  const recording = useMemo(() => {
    const entry: Analysis<RecordedBeat> = {
      get: async ({ simulators }) => (entry.value = await simulators.run("recordHeart3d", inputs, phenotype)),
    };
    return entry;
  }, [inputs, phenotype]);
  const { value, placeholder } = useAnalysis(recording, "Running the heart in 3D");
  const [beat, setBeat] = useState(value);
  if (value && value !== beat) setBeat(value);
  return (
    <>
      <Outdated when={!value}>
        {beat?.failure && (
          <Notice tone="warning" title="This run fails, so there is no beat to show">
            The reason: {beat.failure}. Try other inputs.
          </Notice>
        )}
        {beat && !beat.failure && <Player beat={beat} />}
      </Outdated>
      {placeholder}
      {children}
      <SimulatorNote name="rat-heart-3d" />
      {value && !value.failure && <DataTable {...featuresTable(value, targets)} />}
      <JobStatus job={packing} />
    </>
  );
}
