#!/bin/sh
# Makes the AVIF files of this folder with libavif's avifenc. Each name ends in the size at which it is shown.
set -e
cd "$(dirname "$0")"
grey=$(mktemp -d)/grey.y4m
# frames WIDTH HEIGHT FORMAT PLANES FRAMES
frames() {
	echo "YUV4MPEG2 W$1 H$2 F10:1 C$3"
	for _ in $(seq "$5"); do
		echo FRAME
		head -c $(($1 * $2 * $4)) /dev/zero | tr '\0' '\200'
	done
}
frames 40 20 444 3 1 >"$grey"
avifenc "$grey" plain-40x20.avif
avifenc --irot 1 "$grey" turned-20x40.avif
avifenc --irot 2 --imir 1 "$grey" upside-down-40x20.avif
avifenc --crop 0,0,30,16 --irot 3 "$grey" cropped-16x30.avif
avifenc --crop 4,2,30,16 "$grey" cropped-inside-40x20.avif
frames 40 20 444alpha 4 1 >"$grey"
avifenc --irot 1 "$grey" alpha-20x40.avif
frames 192 64 444alpha 4 1 >"$grey"
avifenc --grid 3x1 "$grey" grid-192x64.avif
frames 40 20 444 3 3 >"$grey"
avifenc "$grey" animated-40x20.avif
rm -r "$(dirname "$grey")"
