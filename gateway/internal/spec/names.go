package spec

import (
	"net/netip"
	"slices"
)

// CertificateNames returns the names to ask a certificate for: the configured
// ones if any, or else the addresses last seen, or else, when there has never
// been one, the Service's name in the cluster.
func (s Spec) CertificateNames(lastAddresses []string) []string {
	names := slices.DeleteFunc([]string{s.CSRDomainName, s.ExternalHostname}, func(name string) bool { return name == "" })
	if s.Subdomains && s.ExternalHostname != "" && !IsIP(s.ExternalHostname) {
		names = append(names, "*."+s.ExternalHostname)
	}
	if len(names) == 0 {
		names = slices.Clone(lastAddresses)
	}
	if len(names) == 0 {
		return []string{Target{Service: s.Name, Namespace: s.Namespace}.Host()}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// IsIP tells an IP address from a DNS name.
func IsIP(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}
