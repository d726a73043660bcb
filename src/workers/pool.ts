import { type Endpoint, type Remote, wrap } from "comlink";
import type { Runner } from "../common/runner";
import type { ModuleName, TasksOf, workerApi } from "./modules";

export interface Thread {
  endpoint: Endpoint;
  terminate(): void;
}

/** Starts a thread, and calls back if it dies or cannot load. */
export type Spawn = (onCrash: (error: Error) => void) => Thread;

export interface Job {
  module: ModuleName;
  name: string;
  args: unknown[];
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** What a command needs of a pool. */
export interface Threads extends Pick<Pool, "size" | "warm" | "close"> {
  runner<Name extends ModuleName>(module: Name): Runner<TasksOf<Name>>;
}

interface Slot {
  thread: Thread;
  api: Remote<typeof workerApi>;
  job?: Job;
}

/** A cancelled task gets this long to end by itself, which keeps its worker's compiled code. */
const GRACE_MS = 100;

export class Pool {
  readonly size: number;
  private readonly spawn: Spawn;
  private slots: Slot[] = [];
  private queue: Job[] = [];
  private isClosed = false;

  constructor(size: number, spawn: Spawn) {
    this.size = size;
    this.spawn = spawn;
  }

  /** Starts every worker and loads a module in each, ahead of the first task. */
  warm(module: ModuleName): void {
    while (this.slots.length < this.size) this.start();
    // A failure to load is reported by the first task that needs the module.
    for (const slot of this.slots) slot.api.load(module).catch(() => {});
  }

  /** Tasks start in the order given. Aborting rejects those outstanding at once and frees their workers. */
  runner<Name extends ModuleName>(module: Name, signal?: AbortSignal): Runner<TasksOf<Name>> {
    const outstanding = new Set<Job>();
    signal?.addEventListener("abort", () => this.cancel(new Set(outstanding), signal.reason), { once: true });
    const run = async (name: string, ...args: unknown[]): Promise<never> => {
      signal?.throwIfAborted();
      // When one branch of some work fails, another may go on. A worker started for it would keep the process alive.
      if (this.isClosed) throw new Error("The workers have been stopped.");
      let job!: Job;
      const result = new Promise((resolve, reject) => (job = { module, name, args, resolve, reject }));
      outstanding.add(job);
      this.queue.push(job);
      this.dispatch();
      return (await result.finally(() => outstanding.delete(job))) as never;
    };
    return { size: this.size, run };
  }

  close(): void {
    this.isClosed = true;
    this.queue = [];
    for (const slot of this.slots.splice(0)) slot.thread.terminate();
  }

  private start(): Slot {
    const thread = this.spawn((error) => {
      slot.job?.reject(error);
      this.retire(slot);
    });
    const slot: Slot = { thread, api: wrap<typeof workerApi>(thread.endpoint) };
    this.slots.push(slot);
    return slot;
  }

  private retire(slot: Slot): void {
    slot.thread.terminate();
    this.slots = this.slots.filter((other) => other !== slot);
    this.dispatch();
  }

  private dispatch(): void {
    while (this.queue.length > 0) {
      const slot = this.slots.find(({ job }) => !job) ?? (this.slots.length < this.size && this.start());
      if (!slot) return;
      const job = this.queue.shift()!;
      slot.job = job;
      void slot.api
        .run(job.module, job.name, job.args)
        .then(
          (result) => job.resolve(result),
          (error: unknown) => job.reject(error),
        )
        .finally(() => {
          slot.job = undefined;
          this.dispatch();
        });
    }
  }

  private cancel(jobs: Set<Job>, reason: unknown): void {
    this.queue = this.queue.filter((job) => !jobs.has(job));
    for (const job of jobs) job.reject(reason);
    if (jobs.size === 0) return;
    setTimeout(() => {
      for (const slot of this.slots) if (slot.job && jobs.has(slot.job)) this.retire(slot);
    }, GRACE_MS);
  }
}
