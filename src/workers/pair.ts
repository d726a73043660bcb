// One worker and the calling thread. A short study spends more on starting a second worker than that would save.
import { type Remote, wrap } from "comlink";
import type { Runner } from "../common/runner";
import { type ModuleName, type TasksOf, workerApi } from "./modules";
import type { Job, Spawn, Thread, Threads } from "./pool";

/** Nobody can hand the worker a task while this thread runs one, so it holds some in advance. */
const MOST_HELD = 2;

export class Pair implements Threads {
  readonly size = 2;
  private readonly thread: Thread;
  private readonly worker: Remote<typeof workerApi>;
  private readonly held = new Set<Job>();
  private queue: Job[] = [];
  private isTurnDue = false;
  private failure?: Error;

  constructor(spawn: Spawn) {
    this.thread = spawn((error) => {
      this.failure = error;
      for (const job of [...this.held, ...this.queue.splice(0)]) job.reject(error);
    });
    this.worker = wrap<typeof workerApi>(this.thread.endpoint);
  }

  warm(module: ModuleName): void {
    // A failure to load is reported by the first task that needs the module.
    this.worker.load(module).catch(() => {});
  }

  runner<Name extends ModuleName>(module: Name): Runner<TasksOf<Name>> {
    let loading: Promise<void> | undefined;
    const run = (name: string, ...args: unknown[]): Promise<never> =>
      new Promise((resolve, reject) => {
        if (this.failure) throw this.failure;
        this.queue.push({ module, name, args, resolve: resolve as Job["resolve"], reject });
        this.dispatch();
        // While the worker is on the first task.
        loading ??= workerApi.load(module).catch(() => {});
      });
    return { size: this.size, run };
  }

  close(): void {
    this.failure = new Error("The workers have been stopped.");
    this.queue = [];
    this.thread.terminate();
  }

  /** The worker is given no more than is left for this thread, so that both finish together. */
  private dispatch(): void {
    while (this.held.size < Math.min(MOST_HELD, this.queue.length)) {
      const job = this.queue.shift()!;
      this.held.add(job);
      void this.perform(job, this.worker).then(() => {
        this.held.delete(job);
        this.dispatch();
      });
    }
    if (this.isTurnDue || this.queue.length === 0) return;
    this.isTurnDue = true;
    // The worker's results are read first, since they may lead to more tasks for it.
    setImmediate(() => void this.takeTurn());
  }

  private async takeTurn(): Promise<void> {
    const job = this.queue.shift();
    if (job) await this.perform(job, workerApi);
    this.isTurnDue = false;
    this.dispatch();
  }

  private perform(job: Job, api: Pick<typeof workerApi, "run">): Promise<void> {
    return api.run(job.module, job.name, job.args).then(
      (result) => job.resolve(result),
      (error: unknown) => job.reject(error),
    );
  }
}
