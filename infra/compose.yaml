# LocalStack for `npm run deploy:local`. It needs an account's token in LOCALSTACK_AUTH_TOKEN.
name: vortal-localstack
services:
  localstack:
    image: localstack/localstack:stable
    ports:
      - 127.0.0.1:4566:4566
    environment:
      LOCALSTACK_AUTH_TOKEN: ${LOCALSTACK_AUTH_TOKEN:?set it to the token of your LocalStack account}
      # The functions are plain JavaScript, so they run on the host's own architecture.
      LAMBDA_IGNORE_ARCHITECTURE: "1"
    volumes:
      # LocalStack starts a container for each function.
      - /var/run/docker.sock:/var/run/docker.sock
