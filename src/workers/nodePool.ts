import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import { Pair } from "./pair";
import { Pool, type Spawn, type Threads } from "./pool";

/** The build puts worker.js beside the command's own chunks. */
const WORKER_FILE = "./worker.js";

const spawn: Spawn = (onCrash) => {
  const worker = new Worker(new URL(WORKER_FILE, import.meta.url)).on("error", onCrash);
  return { endpoint: nodeEndpoint(worker), terminate: () => void worker.terminate() };
};

async function using<Some extends Threads, Result>(
  threads: Some,
  work: (threads: Some) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(threads);
  } finally {
    threads.close();
  }
}

export function withPool<Result>(
  workers = availableParallelism(),
  work: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  return using(new Pool(workers, spawn), work);
}

/** For many short tasks. With more than two threads, the calling one is needed to hand out the tasks. */
export function withFewThreads<Result>(
  workers = availableParallelism(),
  work: (threads: Threads) => Promise<Result>,
): Promise<Result> {
  return using<Threads, Result>(workers === 2 ? new Pair(spawn) : new Pool(workers, spawn), work);
}
