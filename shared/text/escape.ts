const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Text that stays text in an HTML element or a quoted attribute. */
export const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (char) => ENTITIES[char]!);

/** What a terminal would obey: control characters but tabs and line ends, and the overrides of text direction. */
export const CONTROLS = /[^\P{Cc}\t\n\r]|\r(?!\n)|[\u202a-\u202e\u2066-\u2069]/gu;

/** An escape sequence goes whole, so that its arguments are not left behind as text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds
const SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(?:\x1b\]|\x9d)\P{Cc}*(?:\x07|\x9c|\x1b\\)/gu;

export const printable = (text: string): string => text.replace(SEQUENCE, "").replace(CONTROLS, "");
