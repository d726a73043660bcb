import type { Study } from "../../../emulation/study";
import { wrap } from "../../../projects/envelope";
import { checkEnvelope, unwrap } from "../../../projects/projectFile";
import { SIMULATOR_STUDY } from "../../../projects/simulatorStudy";
import { notifyFailure } from "../../projects/notices";
import { readWork, writeWork } from "../../projects/storage";

const SOURCE = "The rat-heart study in this browser";

/** Of no workspace's kind, so it is not listed among the user's own work. */
const idOf = (place: number): string => `heart/${place}`;

/** Tabs may overwrite one another's, because the same seed gives them all the same waves. */
export function storeHeart(study: Study, place: number): void {
  const entry = { id: idOf(place), title: SOURCE, savedAt: Date.now(), example: true };
  writeWork(entry, wrap(SIMULATOR_STUDY.kind, study)).catch((error) =>
    notifyFailure("After a reload, the rat-heart study will have to be run again", error),
  );
}

/** Nothing if there is none that can be read: running the study makes it again. */
export function storedHeart(place: number): Promise<Study | undefined> {
  return readWork(idOf(place))
    .then((record) => unwrap(SIMULATOR_STUDY, checkEnvelope(record, SOURCE), SOURCE))
    .catch(() => undefined);
}
