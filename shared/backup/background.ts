import type { Background } from "../work/background.ts";

export const background: Background = {};
