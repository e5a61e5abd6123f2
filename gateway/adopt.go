package gateway

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend/istio"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

const notAdopted status.Reason = "NotAdopted"

type adoptParams struct {
	ControlPlane bool `json:"control-plane"`
}

func (g *gateway) adopt(ctx context.Context, u *charm.Unit, params adoptParams) (charm.Results, error) {
	if err := leaderOnly(u); err != nil {
		return nil, err
	}
	g.adopting = &params
	report, err := u.Reconcile(ctx)
	results := charm.Results{"status": report.Status.String(), "changes": lines(report.Changes)}
	if err == nil && !g.adopted {
		err = errors.New("cannot adopt: " + report.Status.Message)
	}
	return results, err
}

// takeOver holds every later step back while the Python charms' objects are
// there, until the adopt action says to take them.
func (g *gateway) takeOver(ctx context.Context, u *charm.Unit) (status.Status, error) {
	if service, err := g.home.service(ctx, g.options.Name); err != nil || service != nil && g.adopting == nil {
		return status.Status{}, err
	}
	found, err := g.findLegacy(ctx)
	if err != nil {
		return status.Status{}, err
	}
	if g.unadopted = len(found.relics) > 0; g.unadopted {
		if g.adopting == nil {
			return status.Blocked(fmt.Sprintf("the old Istio charms' objects are not adopted; run plan, then juju run %s/leader adopt", u.App)).Because(notAdopted), nil
		}
		if objection, err := g.objection(ctx, u, found); err != nil || objection != "" {
			return status.Blocked(objection + ", then run adopt").Because(notAdopted), err
		}
		if err := g.adoptRelics(ctx, u, found); err != nil {
			return status.Status{}, err
		}
		g.unadopted = false
	}
	if g.adopting != nil && g.adopting.ControlPlane {
		if err := controlplane.Adopt(ctx, u, g.kube, g.controlPlaneOptions(), &g.record.Istiod); err != nil {
			return status.Status{}, err
		}
	}
	g.adopted = true
	return status.Status{}, nil
}

// objection says what must change before adopting would keep the gateway as it serves now.
func (g *gateway) objection(ctx context.Context, u *charm.Unit, found legacy) (string, error) {
	switch o := g.options; {
	case !g.badOption.OK():
		return "correct the options", nil
	case o.Backend != spec.Istio:
		return "set backend=istio", nil
	case found.gateway != "" && (found.gateway != o.Mesh.Gateway || o.Mesh.Egress):
		return fmt.Sprintf("set default-gateway=%s and kind=ingress", found.gateway), nil
	case found.workload != "" && found.workload != o.Name:
		return "set gateway-service-name=" + found.workload, nil
	}
	service, err := kube.Get[corev1.Service](ctx, g.kube, kube.Service, u.Model, g.options.Name)
	if err != nil {
		return "", err
	}
	if s, _ := g.spec(); service != nil && service.Spec.Type != s.ServiceType {
		return fmt.Sprintf("set gateway_service_type=%s", service.Spec.Type), nil
	}
	relations, err := authRelations(ctx, u)
	// An interrupted adoption has taken the filter already, and left its mark in the record.
	guarded := found.filter != "" || !g.record.Guard.Open()
	if err == nil && guarded && len(relations) == 0 && !g.options.RequireAuth {
		return "the gateway would become public; integrate ingress-auth or set require-auth=true", nil
	}
	return "", err
}

func (g *gateway) adoptRelics(ctx context.Context, u *charm.Unit, found legacy) error {
	// istio-pilot kept its key to itself, so the pair is taken from where it is served.
	secret, err := kube.Get[corev1.Secret](ctx, g.kube, kube.Secret, u.Model, istio.SecretName(g.options.Mesh.Gateway))
	if err != nil {
		return err
	}
	if secret != nil && g.record.TLS == nil {
		pair, err := tlscertificates.NewPair(string(secret.Data[corev1.TLSCertKey]), string(secret.Data[corev1.TLSPrivateKeyKey]))
		if err != nil {
			return status.Blocked(fmt.Sprintf("mend or delete Secret %s, then run adopt: %v", secret.Name, err)).Because(notAdopted).Err()
		}
		g.record.TLS = &pair
	}
	// Should auth be unreadable next, what stands in must not be an open gateway.
	if found.filter != "" && g.record.Guard.Open() {
		g.record.Guard.Closed = true
	}
	if _, err := g.saveRecord(ctx, u); err != nil {
		return err
	}
	if err := g.retainCRDs(ctx, u); err != nil {
		return err
	}
	for _, r := range found.relics {
		if err := g.kube.Adopt(ctx, r.set, r.kind, u.Model, r.name, legacyManager); err != nil {
			return err
		}
	}
	return nil
}

// retainCRDs spares the CRDs that istio-pilot made under this application's
// name. Juju would delete them with it, and with them every Istio object.
func (g *gateway) retainCRDs(ctx context.Context, u *charm.Unit) error {
	kind := kube.Kind{APIVersion: "apiextensions.k8s.io/v1", Name: "CustomResourceDefinition", Resource: "customresourcedefinitions", ClusterScoped: true}
	query := kube.Query{Kind: kind, Labels: "app.juju.is/created-by=" + u.App}
	crds, err := kube.List[metav1.PartialObjectMetadata](ctx, g.kube, query)
	for _, crd := range crds {
		if err == nil && strings.HasSuffix(crd.Name, ".istio.io") {
			err = g.kube.Retain(ctx, kind, "", crd.Name)
		}
	}
	return err
}
