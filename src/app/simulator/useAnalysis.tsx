import { Button, Group, Paper, Progress, Text } from "@mantine/core";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { useStore } from "zustand";
import type { Analysis } from "../../simulators/analyses";
import { ErrorNotice } from "../components/Notice";
import { Job } from "./Job";

interface Outcome<Value> {
  value?: Value;
  /** What to show in its place until then: progress, or why there is none. */
  placeholder: ReactNode;
}

/** Works an analysis out while its screen is open. Without one, it waits. */
export function useAnalysis<Value>(analysis: Analysis<Value> | undefined, stage: string): Outcome<Value> {
  const [job] = useState(() => new Job());
  const start = useCallback(() => {
    if (analysis && !analysis.value) void job.start(stage, (workers) => analysis.get(workers));
  }, [job, analysis, stage]);
  useEffect(() => {
    start();
    return () => job.cancel();
  }, [job, start]);
  const value = useStore(job.state, () => analysis?.value);
  return {
    value,
    placeholder: analysis && !value && <Placeholder job={job} stage={stage} onRetry={start} />,
  };
}

function Placeholder({ job, stage, onRetry }: { job: Job; stage: string; onRetry: () => void }): ReactNode {
  const { progress, error, cancelled } = useStore(job.state);
  if (error) return <ErrorNotice error={error} />;
  return (
    <Paper withBorder p="md" data-working={cancelled ? undefined : true}>
      <Group wrap="nowrap">
        <div style={{ flex: 1, minWidth: 0 }}>
          <Text size="sm" fw={550} mb={6} role="status">
            {cancelled ? `${stage} was cancelled.` : `${progress?.stage ?? stage}…`}
          </Text>
          <Progress
            size="sm"
            transitionDuration={0}
            aria-label={stage}
            value={progress?.total ? (100 * progress.done) / progress.total : 0}
          />
        </div>
        <Button size="xs" variant="default" onClick={cancelled ? onRetry : () => job.cancel()}>
          {cancelled ? "Start again" : "Cancel"}
        </Button>
      </Group>
    </Paper>
  );
}
