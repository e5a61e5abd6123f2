package diagnose

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

const (
	kindService = "service"
	kindIngress = "ingress"
	kindGateway = "gateway"
)

var kinds = map[string]string{
	"service": kindService, "services": kindService, "svc": kindService,
	"ingress": kindIngress, "ingresses": kindIngress, "ing": kindIngress,
	"gateway": kindGateway, "gateways": kindGateway, "gtw": kindGateway,
	// As kubectl get -o name prints them.
	"ingress.networking.k8s.io": kindIngress, "gateway.gateway.networking.k8s.io": kindGateway,
}

// Target says what to diagnose. An empty kind or name stands for all.
type Target struct{ kind, name string }

func (t Target) includes(kind string) bool { return t.kind == "" || t.kind == kind }

// ParseTarget reads KIND/NAME, KIND NAME, KIND or nothing.
func ParseTarget(args []string) (Target, error) {
	if len(args) == 0 {
		return Target{}, nil
	}
	word, name, named := strings.Cut(strings.Join(args, "/"), "/")
	kind := kinds[strings.ToLower(word)]
	switch {
	case kind == "":
		return Target{}, fmt.Errorf("cannot diagnose %q: give service/NAME, ingress/NAME or gateway/NAME", word)
	case strings.Contains(name, "/"):
		return Target{}, fmt.Errorf("cannot diagnose %q: name one object, and give its namespace with -n", strings.Join(args, " "))
	case named && len(validation.IsDNS1123Subdomain(name)) > 0:
		return Target{}, fmt.Errorf("cannot diagnose the %s %q: a name is made of lower-case letters, digits, hyphens and dots", kind, name)
	}
	return Target{kind, name}, nil
}
