#!/bin/sh
# Makes the secrets of compose.yaml in .env, and copies the one that prometheus.yaml needs. It never replaces a secret.
set -eu
cd "$(dirname "$0")"
umask 077
touch .env
for name in DB_PASSWORD API_TOKEN API_READ_TOKEN; do
  if ! grep -q "^$name=" .env; then
    secret=$(openssl rand -hex 32)
    printf '\n%s=%s\n' "$name" "$secret" >>.env
  fi
done
sed -n 's/^API_READ_TOKEN=//p' .env >read-token
echo "The secrets are in $PWD/.env. Keep it: the database's volume holds on to its first password."
