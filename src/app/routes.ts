import type { ComponentType } from "react";
import { onDemand } from "./shell/onDemand";

export interface Route {
  /** The first segment of the hash. The page owns all that follows it. */
  path: string;
  /** Absent for a page that only a link leads to. */
  label?: string;
  Page: ComponentType;
}

/** The header's links, in order. Each page loads when it is first opened. */
export const ROUTES: Route[] = [
  {
    path: "material",
    label: "Material models",
    Page: onDemand(() => import("./material/MaterialWorkspace")),
  },
  { path: "simulator", label: "Simulators", Page: onDemand(() => import("./simulator/SimulatorWorkspace")) },
  { path: "heart", label: "Rat heart", Page: onDemand(() => import("./simulator/heart/HeartPages")) },
  { path: "lessons", label: "Lessons", Page: onDemand(() => import("./lessons/LessonPages")) },
  { path: "manual", label: "Manual", Page: onDemand(() => import("./manual/Manual")) },
  { path: "example", Page: onDemand(() => import("./links/OpenExample")) },
];
