#!/usr/bin/env bash
# Simulates a visit to a room and sends it through the service, as a crew would. `make demo` and `make serve` run this.
set -euo pipefail

keep_serving=${1:-}
if [[ $keep_serving ]]; then
    work=build/serve port=${PORT:-8000}  # Kept from one start to the next, with whatever was uploaded to it.
else
    work=build/demo port=$(python -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    rm -rf "$work"
    export CAPTURE_MESH=false
fi
unset CAPTURE_DATABASE_URL CAPTURE_S3_URL CAPTURE_TLS_CERT CAPTURE_TLS_KEY
unset CAPTURE_WEBHOOK_URL CAPTURE_SMTP_URL CAPTURE_MAIL_TO
export CAPTURE_DATA=$work/service CAPTURE_URL=http://127.0.0.1:$port XDG_STATE_HOME=$PWD/$work/state
mkdir -p "$work"

CAPTURE_TOKEN=$(capture token create demo --role admin)
export CAPTURE_TOKEN
capture serve --host 127.0.0.1 --port "$port" 2> "$work/service.log" &
service=$!
trap 'kill $service 2> /dev/null; wait' EXIT

[[ -e $work/room/done ]] || { rm -rf "$work/room"; python -m simulation "$work/room"; touch "$work/room/done"; }
kill -0 $service 2> /dev/null || { cat "$work/service.log" >&2; exit 2; }
capture upload "$work/room/capture" --scene "Demo room" --report "$work/report.html"

if [[ $keep_serving ]]; then
    printf '\nOpen %s and sign in with %s\nCtrl-C stops the service.\n' "$CAPTURE_URL" "$CAPTURE_TOKEN"
    wait $service
fi
