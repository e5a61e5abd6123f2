#!/bin/sh
# Builds the lintel command for `make demo` as the file $1, and says how far it has got.
# It uses the flags of lintel pack, so that packing the charm reuses the packages that this compiles.
set -eu
cd "$(dirname "$0")/.."

echo "# Download the Go modules, and build the lintel command. The first time, this takes a minute or two."
total=$(go list -deps ./cmd/lintel | wc -l)
rm -f "$1"
go build -v -trimpath -gcflags=all=-dwarf=false -ldflags='-s -w' -o "$1" ./cmd/lintel 2>&1 | {
	compiled=0
	while IFS= read -r line; do
		case $line in
		*[\ :]*) printf '%s\n' "$line" ;; # anything but a package's name is a message
		*)
			compiled=$((compiled + 1))
			[ $((compiled % 50)) -ne 0 ] || echo "Compiled $compiled of $total packages"
			;;
		esac
	done
}
[ -x "$1" ]
