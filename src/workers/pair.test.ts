import { expose } from "comlink";
import { expect, test, vi } from "vitest";
import { Pair } from "./pair";

vi.mock("./modules", () => ({
  workerApi: {
    load: async () => {},
    async run(_, name, [value]) {
      if (name === "fail") throw new RangeError("here");
      return { value, thread: "caller" };
    },
  },
}));

/** A worker that answers over a channel, once it is released. The task "crash" kills it. */
function pairOf() {
  const { port1, port2 } = new MessageChannel();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const terminate = vi.fn(() => port1.close());
  const pair = new Pair((onCrash) => {
    const run = async (_, name, [value]) => {
      if (name === "crash") return new Promise(() => onCrash(new Error("out of memory")));
      await released;
      return { value, thread: "worker" };
    };
    expose({ run }, port2);
    return { endpoint: port1, terminate };
  });
  return { pair, runner: pair.runner("selection"), release, terminate };
}

test("the calling thread does what a busy worker does not hold, and each task gets its own result", async () => {
  const { pair, runner, release } = pairOf();
  const jobs = [0, 1, 2, 3, 4, 5].map((value) => runner.run("echo", value));
  await jobs.at(-1);
  release();
  const results = await Promise.all(jobs);
  expect(results.map(({ value }) => value)).toEqual([0, 1, 2, 3, 4, 5]);
  expect(results.filter(({ thread }) => thread === "worker")).toHaveLength(2);
  pair.close();
});

test("a task that fails on the calling thread stops no other", async () => {
  const { pair, runner, release } = pairOf();
  const [held, failing] = [runner.run("echo", 1), runner.run("fail")];
  await expect(failing).rejects.toThrow(RangeError);
  release();
  expect((await held).value).toBe(1);
  pair.close();
});

test("a worker that dies fails its tasks, and later ones", async () => {
  const { pair, runner } = pairOf();
  await expect(runner.run("crash")).rejects.toThrow("out of memory");
  await expect(runner.run("echo", 1)).rejects.toThrow("out of memory");
  pair.close();
});

test("closing ends the worker, and refuses further tasks", async () => {
  const { pair, runner, terminate } = pairOf();
  pair.close();
  expect(terminate).toHaveBeenCalled();
  await expect(runner.run("echo", 1)).rejects.toThrow("stopped");
});
