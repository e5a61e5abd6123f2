#!/bin/sh
# Times `make demo` with empty caches against its floor, which is to build the charm alone with empty caches.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT

# cold NAME COMMAND... prints how many seconds the command takes with caches of its own.
cold() {
	caches=$work/$1
	shift
	start=$(date +%s)
	GOMODCACHE=$caches/modules GOCACHE=$caches/build XDG_CACHE_HOME=$caches MAMBA_ROOT_PREFIX=$caches/mamba CONDA_PKGS_DIRS=$caches/packages \
		"$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; exit 1; }
	echo $(($(date +%s) - start))
}

floor=$(cold floor go build -trimpath -gcflags=all=-dwarf=false -ldflags='-s -w' -o "$work/charm" ./cmd/ingress-gateway)
demo=$(cold demo make demo)
awk "BEGIN { printf \"With empty caches, make demo takes $demo s, which is %.1f times the $floor s of building the charm.\n\", $demo / $floor }"
