package spec

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCertificateNames(t *testing.T) {
	t.Parallel()
	addresses := []string{"lb.test", "192.0.2.7"}
	tests := map[string]struct {
		options         config
		addresses, want []string
	}{
		"no address was ever seen": {nil, nil, []string{"edge-workload.shop.svc.cluster.local"}},
		"every address":            {nil, addresses, []string{"192.0.2.7", "lb.test"}},
		"a name, and no address":   {config{"csr-domain-name": "a.test"}, addresses, []string{"a.test"}},
		"both names":               {config{"csr-domain-name": "b.test", "external-hostname": "a.test"}, addresses, []string{"a.test", "b.test"}},
		"one name twice":           {config{"csr-domain-name": "A.test", "external-hostname": "a.test"}, nil, []string{"a.test"}},
		"subdomains":               {config{"routing-mode": "subdomain", "external-hostname": "a.test"}, nil, []string{"*.a.test", "a.test"}},
		"no subdomains of an IP":   {config{"routing-mode": "subdomain", "external-hostname": "192.0.2.9"}, nil, []string{"192.0.2.9"}},
	}
	for name, tt := range tests {
		s := Spec{App: shop.App, Namespace: shop.Namespace, Options: resolved(t, tt.options)}
		assert.Equal(t, tt.want, s.CertificateNames(tt.addresses), name)
	}
	assert.Equal(t, []string{"lb.test", "192.0.2.7"}, addresses, "the caller's list is left alone")
}
