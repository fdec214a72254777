# Three servers and their database, reachable from this machine alone:
#   sh deploy/secrets.sh
#   docker compose -f deploy/compose.yaml up --build
# The first command keeps the secrets in deploy/.env. API_TOKEN there opens http://127.0.0.1:7777/console/.
# The password goes into a URL, so one of your own cannot hold a %.

x-environment: &environment
  SEAMLINE_DB: postgres://seamline:${DB_PASSWORD:?run deploy/secrets.sh first}@db/seamline
  SEAMLINE_API_TOKEN: ${API_TOKEN:?run deploy/secrets.sh first}
  SEAMLINE_API_READ_TOKEN: ${API_READ_TOKEN:?run deploy/secrets.sh first}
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
  # This hides no loss of commits: the store keeps that on record, and a server then exits at once with status 3.
  restart: unless-stopped

services:
  db:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: seamline
      POSTGRES_PASSWORD: ${DB_PASSWORD:?run deploy/secrets.sh first}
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
