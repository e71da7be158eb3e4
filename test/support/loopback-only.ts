// Nothing that a test runs may reach past this machine, whatever the developer's own shell has set.
for (const name of Object.keys(process.env)) {
  if (/^(AWS_(?!CA_BUNDLE)|VORTAL_(?!SKIP_BUILD|MODEL))/.test(name) || /_proxy$/i.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_REGION: "us-east-1",
  AWS_ENDPOINT_URL: "http://127.0.0.1:4566",
  AWS_ENDPOINT_URL_S3: "http://127.0.0.1:4566",
  CDK_DISABLE_CLI_TELEMETRY: "true",
  CDK_DISABLE_VERSION_CHECK: "true",
  // Nothing answers here, so a test that forgets its stand-in fails at once.
  VORTAL_WIKIPEDIA_URL: "http://127.0.0.1:9",
});
