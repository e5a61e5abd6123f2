package traefik

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/spec"
)

func TestWhatRollsThePods(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		change         func(*spec.Spec)
		reloads, rolls bool
	}{
		"nothing":       {change: func(*spec.Spec) {}},
		"replicas":      {change: func(s *spec.Spec) { s.Replicas = 3 }},
		"a port":        {change: func(s *spec.Spec) { s.Listeners[0].Port = 8000 }},
		"a route":       {change: func(s *spec.Spec) { s.Table = nil }, reloads: true},
		"a certificate": {change: func(s *spec.Spec) { s.TLS = backendtest.NewPair(t) }, reloads: true},
		"auth":          {change: func(s *spec.Spec) { s.Guard = backendtest.GuardBy(t, "http", 80) }, reloads: true, rolls: true},
		"closing":       {change: func(s *spec.Spec) { s.Guard.Closed = true }, reloads: true, rolls: true},
		"the image":     {change: func(s *spec.Spec) { s.ProxyImage = "traefik:v3" }, rolls: true},
	}
	template := func(s spec.Spec) string {
		return Backend{}.Proxy(s).Deployment.Spec.Template.Annotations[backend.TemplateAnnotation]
	}
	for name, tt := range tests {
		before, after := backendtest.NewSpec(t, nil, backendtest.TraefikV2("cart", 80)), backendtest.NewSpec(t, nil, backendtest.TraefikV2("cart", 80))
		tt.change(&after)
		assert.Equal(t, tt.reloads, Backend{}.Routes(before).Mounted != Backend{}.Routes(after).Mounted, name)
		assert.Equal(t, tt.rolls, template(before) != template(after), name)
	}
}

func TestEveryServicePortLeadsToThePod(t *testing.T) {
	t.Parallel()
	s := backendtest.NewSpec(t, map[string]string{"listeners": "[{name: dns, port: 53, protocol: UDP, service: dns}]"})
	var targets, names []string
	for _, port := range (Backend{}).Service(s).Spec.Ports {
		targets = append(targets, port.TargetPort.String()+"/"+string(port.Protocol))
	}
	for _, port := range (Backend{}).Proxy(s).Deployment.Spec.Template.Spec.Containers[0].Ports {
		names = append(names, port.Name+"/"+string(port.Protocol))
	}
	assert.Equal(t, []string{"8080/TCP", "8443/TCP", "dns/UDP"}, targets)
	assert.Equal(t, []string{"health/TCP", "metrics/TCP", "http/TCP", "https/TCP", "dns/UDP"}, names)
}
