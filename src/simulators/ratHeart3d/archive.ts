import { zipSync } from "fflate";
import { seriesOf } from "../../elements/vtu";
import type { RecordedBeat } from "./recording";

/** The beat's VTU series as one zip. Floats hardly compress, so a higher level would only take longer. */
export const zipBeat = (beat: RecordedBeat): Uint8Array<ArrayBuffer> =>
  zipSync(Object.fromEntries(seriesOf("beat", beat)), { level: 1 }) as Uint8Array<ArrayBuffer>;
