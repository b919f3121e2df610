#!/bin/sh
# Guided installation, from a clone: sh install.sh
set -eu
cd "$(dirname "$0")"

ask() {
  printf '%s [%s]: ' "$1" "$2" >&2
  read -r answer || answer=
  printf '%s' "${answer:-$2}"
}

need() {
  command -v "$1" >/dev/null 2>&1 || { echo "$1 is not installed. $2" >&2; exit 1; }
}

set_password() {
  echo 'Choose the password for the web app.'
  for _ in 1 2 3; do "$@" password && return; done
  exit 1
}

case "$(ask 'Run Keepsake with node or docker?' node)" in
  node)
    need node 'Get Node 20.19 or later from nodejs.org.'
    need git 'Keepsake needs it for history and sync.'
    node scripts/ready.js
    keepsake() { node bin/keepsake.js "$@"; }
    keepsake init
    set_password keepsake
    npm link --ignore-scripts >/dev/null 2>&1 || echo "The command is not on your PATH. Run it as: node $PWD/bin/keepsake.js"
    keepsake service install || { echo 'Start it with: npm start'; exit 1; }
    echo "Sign in with your password, or once with: $(keepsake open --print)"
    ;;
  docker)
    need docker 'Get it from docker.com.'
    docker compose build
    set_password docker compose run --rm keepsake
    docker compose up --detach
    echo 'Keepsake is at http://127.0.0.1:7717'
    ;;
  *)
    echo 'Answer node or docker.' >&2
    exit 2
    ;;
esac
