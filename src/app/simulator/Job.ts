import { createStore } from "zustand/vanilla";
import type { Progress } from "../../common/runner";
import type { Workers } from "../../simulators/analyses";
import { pool } from "../../workers/browserPool";
import { paced } from "../components/paced";

export interface JobState {
  /** Present exactly while the job runs. */
  progress?: Progress;
  error?: unknown;
  cancelled?: boolean;
}

/** One piece of background work at a time. Starting another cancels the first. */
export class Job {
  readonly state = createStore<JobState>(() => ({}));
  private controller?: AbortController;

  /** After a cancellation, the work's next call of a worker throws, and `signal` says so too. */
  async start(
    stage: string,
    work: (workers: Workers, signal: AbortSignal) => Promise<unknown>,
  ): Promise<void> {
    this.controller?.abort();
    const controller = (this.controller = new AbortController());
    const { signal } = controller;
    const report = (state: JobState): void => {
      if (!signal.aborted) this.state.setState(state, true);
    };
    report({ progress: { stage, done: 0, total: 0 } });
    const workers: Workers = {
      emulation: pool.runner("emulation", signal),
      simulators: pool.runner("simulators", signal),
      onProgress: paced((progress) => report({ progress })),
    };
    report(
      await work(workers, signal).then(
        () => ({}),
        (error: unknown) => ({ error }),
      ),
    );
    // When one task fails, the others that were queued with it are of no use.
    controller.abort();
  }

  cancel(): void {
    this.controller?.abort();
    this.state.setState(({ progress }) => ({ cancelled: progress !== undefined }), true);
  }
}
