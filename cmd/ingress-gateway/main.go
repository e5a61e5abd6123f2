// Command ingress-gateway is the charm's dispatch program. Juju runs it for
// every hook and action.
package main

import (
	"runtime"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway"
)

func main() {
	// A hook mostly waits for one answer at a time, so more threads would only wake each other.
	runtime.GOMAXPROCS(1)
	limitGarbage()
	charm.Main(gateway.New)
}
