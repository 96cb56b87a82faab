#!/bin/sh
# Installs whichever of Firefox, WebKitGTK's driver, and the display, window manager, sound server and software OpenGL for them is missing.
set -eu

have() { command -v "$1" >/dev/null; }

[ -n "${FIREFOX_PATH:-}" ] || have firefox-esr || have firefox || set -- "$@" firefox-esr
have WebKitWebDriver || set -- "$@" webkit2gtk-driver
have Xvfb || set -- "$@" xvfb
have openbox || set -- "$@" openbox
[ "$(uname)" != Linux ] || have pulseaudio || set -- "$@" pulseaudio
if have dpkg-query; then
  for package in libgl1 libegl1 libgles2 libgl1-mesa-dri; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' || set -- "$@" "$package"
  done
fi

[ $# -eq 0 ] || exec sh "$(dirname "$0")/apt-install.sh" "$@"
