# Three servers and their database, reachable from this machine alone:
#   DB_PASSWORD=$(openssl rand -hex 16) docker compose -f deploy/compose.yaml up --build
# The volume keeps the first password, so keep it too. It goes into a URL, so it cannot hold a %.

x-environment: &environment
  SEAMLINE_DB: postgres://seamline:${DB_PASSWORD:?set it to a password}@db/seamline
  # Anybody may play. For accounts, replace this by the three variables of docs/login.md.
  SEAMLINE_GUESTS: "true"

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  depends_on:
    db:
      condition: service_healthy
  stop_grace_period: 35s
  # A server that stops because the database lost commits must stay stopped.
  restart: "no"

services:
  db:
    image: postgres:15
    environment:
      POSTGRES_USER: seamline
      POSTGRES_PASSWORD: ${DB_PASSWORD:?set it to a password}
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "seamline"]
      interval: 1s
      retries: 60

  one:
    <<: *server
    ports: ["127.0.0.1:7777:7777"]
    environment:
      <<: *environment
      SEAMLINE_PUBLIC_URL: ws://127.0.0.1:7777

  two:
    <<: *server
    ports: ["127.0.0.1:7778:7777"]
    environment:
      <<: *environment
      SEAMLINE_PUBLIC_URL: ws://127.0.0.1:7778

  three:
    <<: *server
    ports: ["127.0.0.1:7779:7777"]
    environment:
      <<: *environment
      SEAMLINE_PUBLIC_URL: ws://127.0.0.1:7779

volumes:
  data:
