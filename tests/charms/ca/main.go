// Command ca is a charm for tests: a certificate authority that can be told to
// hold, refuse and revoke.
package main

import (
	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/internal/standin/authority"
)

func main() { charm.Main(build) }

// build adds the action by which the manual gets the CA from self-signed-certificates.
func build() charm.Charm {
	ca := authority.New()
	ca.Actions["get-ca-certificate"] = ca.Actions["get-ca"]
	return ca
}
