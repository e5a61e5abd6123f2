// Command ingress-gateway is the charm's dispatch program. Juju runs it for
// every hook and action.
package main

import (
	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway"
)

func main() { charm.Main(gateway.New) }
