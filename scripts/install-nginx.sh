#!/bin/sh
# Unpacks Debian's nginx in .tools, for a test that runs on Linux. Installing the package would start a service on port 80.
set -eu

dir=.tools/nginx
if [ "$(uname)" != Linux ] || [ -x "$dir/usr/sbin/nginx" ] || command -v nginx >/dev/null; then exit; fi
command -v apt-get >/dev/null || exec sh "$(dirname "$0")/apt-install.sh" nginx

sh "$(dirname "$0")/apt-install.sh" --no-upgrade openssl libpcre2-8-0 zlib1g # what nginx links
mkdir -p "$dir"
cd "$dir"
apt-get download -qq nginx
dpkg-deb --extract nginx_*.deb .
rm nginx_*.deb
usr/sbin/nginx -v
