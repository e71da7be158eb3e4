/** An emulator sends no mail, so any addresses do. */
export const LOCAL_DEFAULTS = {
  endpoint: "http://127.0.0.1:4566",
  sender: "alerts@example.org",
  operator: "operator@example.org",
};

/** Points the SDK and the CDK at an emulator, and away from any real account that the shell is signed in to. */
export function useEmulator(endpoint: string): void {
  for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) delete process.env[name];
  Object.assign(process.env, {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_ACCESS_KEY_ID: "test",
    AWS_SECRET_ACCESS_KEY: "test",
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
    CDK_DISABLE_CLI_TELEMETRY: "true",
    CDK_DISABLE_VERSION_CHECK: "true",
  });
}
