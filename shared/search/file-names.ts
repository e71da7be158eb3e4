import type { Role } from "../access/tokens.ts";
import type { Document } from "../index/document.ts";
import { hashText } from "../text/hash.ts";
import type { Topic } from "../topic/definition.ts";

/** An added file is the one kind of document with a copy and no address. Its id is its path. */
export function fileNameOf({ id, url, copy }: Pick<Document, "id" | "url" | "copy">): string | undefined {
  return copy && !url ? id.split(/[\\/]/).at(-1) : undefined;
}

export const hidesPaths = (topic: Topic, role: Role | undefined): boolean => topic.public && role !== "admin";

/** The id for a visitor, who is not to see a file's path. The index's key tells two files of one name apart. */
export function publicIdOf(document: Document): string {
  const name = fileNameOf(document);
  return name === undefined ? document.id : `${name}#${hashText(document.id).toString(36)}`;
}

export const keyOfPublicId = (id: string): number => Number.parseInt(/#([\da-z]{8,11})$/.exec(id)?.[1] ?? "", 36);
