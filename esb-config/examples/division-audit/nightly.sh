#!/bin/sh
# Usage: nightly.sh SCHEMA. psql finds the head office by PGHOST, PGDATABASE and the like.
set -eu
cd "$(dirname "$0")"

# Delivery goes on also if the hand-over fails. The rows are then still there for the next one.
trap 'millrace resume --target staging' EXIT
millrace pause --target staging --when-caught-up
echo "CALL hand_over(:'night')" | psql --set=ON_ERROR_STOP=1 --set=night="$1"
