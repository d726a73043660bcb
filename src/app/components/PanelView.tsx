import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Panel } from "../../figures/figure";
import { useScheme } from "../shell/theme";
import { LivePlot } from "./LivePlot";

interface Props {
  panel: Panel;
  height: number;
  /** Names of the series switched off in the legend. */
  hidden: readonly string[];
}

export function PanelView({ panel, height, hidden }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const plot = useRef<LivePlot>(null);
  const scheme = useScheme();
  const [failure, setFailure] = useState<unknown>();
  if (failure) throw failure;
  useEffect(() => {
    const created = (plot.current = new LivePlot(element.current!, setFailure));
    return () => created.remove();
  }, []);
  useEffect(() => plot.current?.show({ panel, scheme, height, hidden }), [panel, scheme, height, hidden]);
  return <div ref={element} data-panel style={{ height, minWidth: 0, contain: "strict" }} />;
}
