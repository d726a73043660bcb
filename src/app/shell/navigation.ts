import { type MouseEvent, useEffect, useSyncExternalStore } from "react";

const subscribers = new Set<() => void>();

/** The address of a path such as "material/verdict". */
export function href(path: string): string {
  return `#/${path}`;
}

export function navigate(path: string): void {
  location.hash = href(path);
}

/** For a link within the page. The browser would report the new address only after another frame. */
export function followAtOnce(event: MouseEvent<HTMLAnchorElement>): void {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  location.hash = event.currentTarget.hash;
  for (const onChange of subscribers) onChange();
}

/** The segments of the current path: ["material", "verdict"]. */
export function usePath(): string[] {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return hash.slice(1).split("?")[0].split("/").filter(Boolean);
}

export function usePageTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Strainwise` : "Strainwise";
  }, [title]);
}

function subscribe(onChange: () => void): () => void {
  subscribers.add(onChange);
  addEventListener("hashchange", onChange);
  return () => {
    subscribers.delete(onChange);
    removeEventListener("hashchange", onChange);
  };
}
