import { SECOND } from "../../text/duration.ts";

/** The SDK retries throttling and broken connections with back-off, but by itself would wait for ever for a reply. */
export const clientOptions = (caller: string) => ({
  maxAttempts: 8,
  requestHandler: { connectionTimeout: 5 * SECOND, requestTimeout: 20 * SECOND, throwOnRequestTimeout: true },
  // Names the function in CloudTrail.
  userAgentAppId: `vortal-${caller}`,
});

export type ClientOptions = ReturnType<typeof clientOptions>;

/** For `catch`: gives undefined for the one error that means "there is none". */
export const absentOn =
  (name: string) =>
  (error: Error): undefined => {
    if (error.name !== name) throw error;
    return undefined;
  };
