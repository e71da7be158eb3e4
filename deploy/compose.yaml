# Two nodes on one PostgreSQL. Start with: POSTGRES_PASSWORD=... docker compose -f deploy/compose.yaml up
name: vortal

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 45s
  environment:
    VORTAL_DATABASE: postgres://vortal@database/vortal
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password}
  depends_on:
    database: { condition: service_healthy }

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: vortal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck: { test: [CMD, pg_isready, --host, 127.0.0.1, --username, vortal], interval: 2s, retries: 30 }

  crawler:
    <<: *node
    command: [serve, --role, crawler]

  search:
    <<: *node
    # Only a proxy on the host reaches the port, and it arrives from Docker's bridge.
    command: [serve, --role, search, --host, 0.0.0.0, --trust-proxy, "172.16.0.0/12,192.168.0.0/16"]
    ports: ["127.0.0.1:8700:8700"]

volumes:
  database:
