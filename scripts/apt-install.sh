#!/bin/sh
# Installs Debian packages, saying so first, or stops and says what to run.
set -eu

if ! command -v apt-get >/dev/null; then
  echo "Install with your system's package manager, then run make again: $*" >&2
  exit 1
fi

sudo=
if [ "$(id -u)" -ne 0 ]; then
  if ! command -v sudo >/dev/null; then
    echo "Run this as root, then run make again: apt-get install $*" >&2
    exit 1
  fi
  sudo=sudo
fi

echo "Installing with apt-get: $*"
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
