import { resolve } from "node:path";
import { normalizePath, type Rolldown } from "vite";

/**
 * Each file costs Node over a millisecond, in every thread, and code that a thread never calls costs too. So
 * modules share a file when the same few `roots` import them. Others are left to the bundler.
 */
export function chunksByUse(roots: Record<string, string>): Rolldown.CodeSplittingGroup {
  let users: Map<string, string[]> | undefined;
  return {
    debugName: "chunksByUse",
    includeDependenciesRecursively: false,
    name(id, context) {
      if (!users) {
        users = new Map();
        for (const [name, root] of Object.entries(roots)) {
          const reached = new Set([normalizePath(resolve(root))]);
          for (const module of reached) {
            users.set(module, [...(users.get(module) ?? []), name]);
            context.getModuleInfo(module)?.importedIds.forEach((imported) => reached.add(imported));
          }
        }
      }
      // An entry that awaits a command must not share a file with what the command imports.
      return context.getModuleInfo(id)?.isEntry ? undefined : users.get(id)?.join("-");
    },
  };
}
