/** What runs pages' scripts. */
export type BrowserSource =
  /** A Chromium to start. `args` are those that its build needs, and it then runs without its sandbox. */
  | { path: string; args?: string[] }
  /** The DevTools endpoint of one that is running. */
  | { endpoint: string }
  /** Another process, which has one of the above. It takes a page as JSON, and answers in JSON. */
  | { delegate(request: string, signal?: AbortSignal): Promise<string> };
