import { Center, Loader } from "@mantine/core";
import { type ComponentType, type ReactNode, startTransition, useEffect, useState } from "react";

export interface OnDemand<Props> {
  (props: Props): ReactNode;
  /** For a part that is about to be needed. It reports a failure itself, when it is shown. */
  preload: () => void;
}

/**
 * A part of the page whose code loads when it is first shown. React's `lazy` would do, but that holds its placeholder
 * for at least 300 ms, however soon the code arrives.
 */
export function onDemand<Props extends object>(
  importPart: () => Promise<{ default: ComponentType<Props> }>,
): OnDemand<Props> {
  let loaded: { default: ComponentType<Props> } | undefined;
  const load = async (): Promise<typeof loaded> => (loaded = await importPart());

  function Part(props: Props): ReactNode {
    const [part, setPart] = useState(loaded);
    const [failure, setFailure] = useState<unknown>();
    useEffect(() => {
      if (!part) load().then((arrived) => startTransition(() => setPart(arrived)), setFailure);
    }, [part]);
    if (failure) throw failure;
    if (part) return <part.default {...props} />;
    return (
      <Center p="xl" role="status" aria-label="Loading" aria-busy>
        <Loader size="sm" />
      </Center>
    );
  }
  return Object.assign(Part, { preload: () => void load().catch(() => {}) });
}
