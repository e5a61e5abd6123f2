#!/bin/sh
# Deploys the gateway on a cluster that has no load balancer, follows the remedy
# in its status, and sends a request through it. Run it with `make demo`.
set -eu
cd "$(dirname "$0")/.."
command -v curl >/dev/null || { echo "cannot run the demo: install curl" >&2; exit 1; }

work=$(mktemp -d)
export LINTEL_SANDBOX="$work/sandbox"
trap 'trap "" INT TERM HUP PIPE; lintel sandbox down; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM HUP PIPE

say() { printf '\n# %s\n' "$*"; }

# run shows a command as it would be typed, and runs it.
run() {
	printf '$'
	for word; do
		case $word in
		*[\ \*]*) printf " '%s'" "$word" ;;
		*) printf ' %s' "$word" ;;
		esac
	done
	echo
	"$@"
}

# await PATTERN prints the first juju status whose unit line matches.
await() {
	tries=600
	until status=$(juju status) && echo "$status" | grep -q "^ingress-gateway/0.* $1"; do
		tries=$((tries - 1))
		if [ "$tries" -eq 0 ]; then
			printf '%s\ncannot finish the demo: the unit never showed "%s"\n' "$status" "$1" >&2
			juju debug-log --limit 40 >&2
			exit 1
		fi
		sleep 0.3
	done
	printf '$ juju status\n%s\n' "$status"
}

say "Pack the charm, and start a cluster that has no load balancer."
run lintel pack --arch "$(go env GOHOSTARCH)" --output "$work/ingress-gateway.charm"
run lintel sandbox up
eval "$(lintel sandbox env)"

say "Start a backend."
run kubectl create deployment hello --image traefik/whoami
run kubectl expose deployment hello --port 8080 --target-port 80

say "Deploy the gateway. It waits for an address."
run juju deploy "$work/ingress-gateway.charm" --trust --config address-timeout=5s \
	--config routes='[{prefix: /hello, service: hello, port: 8080}]'
await 'waiting .* waiting for LoadBalancer'

say "None comes. The unit says so, and names the way out."
await 'blocked .* no address available; set gateway_service_type'

say "Take it."
run juju config ingress-gateway gateway_service_type=NodePort
await 'active .* serving 1 route at'

say "A request goes through the node port and Traefik to the backend."
port=$(kubectl get service ingress-gateway-workload -o 'jsonpath={.spec.ports[?(@.name=="http")].nodePort}')
run curl -fsS --noproxy '*' --retry 5 --retry-connrefused "http://$LINTEL_NODE_IP:$port/hello"
