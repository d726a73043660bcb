import { Children, type ReactNode, useEffect, useState } from "react";

/** Shows its first child at once and one more each frame, so that a long screen never holds up its own top. */
export function InTurn({ children }: { children: ReactNode }): ReactNode {
  const parts = Children.toArray(children);
  const [shown, setShown] = useState(1);
  const count = parts.length;
  useEffect(() => {
    if (shown === Infinity) return undefined;
    // Once all are there, a child that comes later does not push the last one out.
    const frame = requestAnimationFrame(() => setShown(shown + 1 < count ? shown + 1 : Infinity));
    return () => cancelAnimationFrame(frame);
  }, [shown, count]);
  return (
    <>
      {parts.slice(0, shown)}
      {shown < count && <div hidden data-more />}
    </>
  );
}
