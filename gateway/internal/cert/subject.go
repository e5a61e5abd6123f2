package cert

import (
	"cmp"
	"slices"

	"github.com/lintel/lintel/gateway/internal/spec"
)

// Names are what a certificate is asked for.
type Names struct {
	Common string
	// All is sorted, and includes Common.
	All []string
}

// Subject returns the names to ask a certificate for: the configured ones if
// any, or else the addresses last seen, or else, when there has never been one,
// the Service's name in the cluster. So it needs no address.
func Subject(c spec.Config, lastAddresses []string) Names {
	names := slices.DeleteFunc([]string{c.CSRDomainName, c.ExternalHostname}, func(name string) bool { return name == "" })
	if c.Subdomains && c.ExternalHostname != "" && !spec.IsIP(c.ExternalHostname) {
		names = append(names, "*."+c.ExternalHostname)
	}
	if len(names) == 0 {
		names = slices.Clone(lastAddresses)
	}
	if len(names) == 0 {
		names = []string{spec.Target{Service: c.Name, Namespace: c.Namespace}.Host()}
	}
	slices.Sort(names)
	return Names{Common: cmp.Or(c.CSRDomainName, c.ExternalHostname, names[0]), All: slices.Compact(names)}
}
