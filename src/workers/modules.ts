import type { Tasks } from "../common/runner";

/** Every module of tasks, loaded by a worker when it is first needed. */
const MODULES = {
  elements: () => import("../elements/tasks"),
  discovery: () => import("../inference/discovery/tasks"),

  emulation: () => import("../emulation/tasks"),

  lab: () => import("../lab/tasks"),

  lessons: () => import("../lessons/tasks"),

  materials: () => import("../materials/tasks"),

  reports: () => import("../reports/tasks"),

  selection: () => import("../inference/tasks"),

  simulators: () => import("../simulators/tasks"),
};

export type ModuleName = keyof typeof MODULES;
export type TasksOf<Name extends ModuleName> = Awaited<ReturnType<(typeof MODULES)[Name]>>["tasks"];

/** What a worker exposes, in the browser and in Node. */
export const workerApi = {
  async load(module: ModuleName): Promise<void> {
    await MODULES[module]();
    (await import("../numerics/matrix")).loadKernels();
  },
  async run(module: ModuleName, name: string, args: unknown[]): Promise<unknown> {
    const tasks: Tasks = (await MODULES[module]()).tasks;
    return tasks[name](...(args as never[]));
  },
};
