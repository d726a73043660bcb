import { Button, Group } from "@mantine/core";
import { type ReactNode, useDeferredValue } from "react";
import { ErrorNotice, Notice } from "../components/Notice";
import { ProgressBar } from "../components/ProgressBar";
import { cancel, rerun, useMaterial } from "./store";

export function RunStatus(): ReactNode {
  const { progress, status, error, outdated } = useMaterial();
  // The results reach the screen a moment after the study ends, and the bar must not go before them.
  const lastProgress = useDeferredValue(progress);
  const remainder = (
    <>
      {outdated && <div>Faded results belong to the earlier settings.</div>}
      <Group mt="xs">
        <Button size="xs" variant="default" onClick={rerun}>
          Run again
        </Button>
      </Group>
    </>
  );
  return (
    <>
      <ProgressBar progress={status === "done" ? lastProgress : progress} onCancel={cancel} />
      <ErrorNotice error={error} title="The study could not finish">
        {remainder}
      </ErrorNotice>
      {status === "cancelled" && (
        <Notice tone="warning" title="The study was cancelled">
          {remainder}
        </Notice>
      )}
    </>
  );
}
