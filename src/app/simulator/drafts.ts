// Rows of Setup that are half typed, or that the study cannot hold. They outlast a change of screen.
import { create } from "zustand";
import type { Range, Target } from "../../emulation/types/runs";

export interface Draft<Row> {
  row: Row;
  /** Why it is not in the study, in a sentence. */
  fault: string;
}

export type TypedRange = Omit<Range, "low" | "high"> & Partial<Range>;

/** By the name of the input or output. */
interface Drafts {
  ranges: Map<string, Draft<TypedRange>>;
  targets: Map<string, Draft<Partial<Target>>>;
}

export const useDrafts = create<Drafts>(() => ({ ranges: new Map(), targets: new Map() }));

/** Without a draft, the row goes back to what the study holds. */
export function setDraft<Kind extends keyof Drafts>(
  kind: Kind,
  name: string,
  draft?: ReturnType<Drafts[Kind]["get"]>,
): void {
  const drafts = new Map<string, unknown>(useDrafts.getState()[kind]);
  if (draft) drafts.set(name, draft);
  else drafts.delete(name);
  useDrafts.setState({ [kind]: drafts });
}

export function clearDrafts(...kinds: (keyof Drafts)[]): void {
  for (const kind of kinds) useDrafts.setState({ [kind]: new Map() });
}
