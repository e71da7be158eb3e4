import { download } from "../../shared/adapters/model/download.ts";
import { modelSourceOf } from "../../shared/adapters/model/files.ts";

/** Gives all that runs from here on the real sentence model: the one in `VORTAL_MODEL`, or else the default. */
export default async function provideModel() {
  const source = modelSourceOf(process.env.VORTAL_MODEL || undefined);
  if (source) await download(source);
  process.env.VORTAL_MODEL = source?.folder ?? "none";
}
