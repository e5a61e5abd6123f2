package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/tests/internal/rig"
)

const (
	namespace    = "bench"
	securedUnits = 3
)

// setup says what gateway to deploy.
type setup struct {
	backend string
	// secured gives it a certificate and, where the backend has any use for one, an auth service.
	// Its relations are then in Traefik's format with three units.
	secured bool
	// nodePort has it use a node's address, in a cluster whose nodes are only objects.
	nodePort bool
}

func (s setup) ownProxy() bool { return s.backend == "traefik" || s.backend == "istio" }

// withGateway starts a cluster, and gives use a gateway in it.
func (b build) withGateway(ctx context.Context, s setup, use func(*gateway) error) error {
	c, err := cluster.Start(ctx, cluster.Options{Node: s.ownProxy() && !s.nodePort, IstioCRDs: true, GatewayAPI: "1.6"})
	if err != nil {
		return err
	}
	defer c.Stop()
	g := &gateway{build: b, setup: s, cluster: c, model: sim.New(sim.Options{Name: namespace})}
	defer g.model.Close()
	if g.dir, err = os.MkdirTemp(b.dir, ""); err != nil {
		return err
	}
	if g.controllers, err = rig.NewCluster(c.Config, namespace); err != nil {
		return err
	}
	g.controllers.Balancer, g.kubeconfig = "192.0.2.10", filepath.Join(g.dir, "kubeconfig")
	if err := errors.Join(b.install(g.dir), g.prepareCluster(ctx), g.addClasses(ctx), g.deploy(ctx)); err != nil {
		return err
	}
	defer g.stopWatcher()
	return use(g)
}

func (g *gateway) prepareCluster(ctx context.Context) error {
	core, create := g.cluster.Client.CoreV1(), metav1.CreateOptions{}
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: name} }
	_, e1 := core.Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: named(namespace)}, create)
	_, e2 := core.ServiceAccounts(namespace).Create(ctx, &corev1.ServiceAccount{ObjectMeta: named(rig.App)}, create)
	_, e3 := g.cluster.Client.RbacV1().ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: named(namespace),
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"},
		Subjects:   []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: namespace, Name: rig.App}},
	}, create)
	service := func(name, spec string) error {
		return g.controllers.Create(ctx, g.controllers.Path("services"), fmt.Sprintf(`{"metadata": {"name": %q}, "spec": %s}`, name, spec))
	}
	kubeconfig, e4 := g.cluster.ServiceAccountKubeconfig(ctx, namespace, rig.App)
	return errors.Join(e1, e2, e3, e4, os.WriteFile(g.kubeconfig, kubeconfig, 0o600),
		service("istiod", `{"ports": [{"port": 15012}]}`),
		service("auth", `{"type": "ExternalName", "externalName": "localhost"}`)) // such a Service needs no pod
}

// addClasses also adds a Service such as Envoy Gateway makes.
func (g *gateway) addClasses(ctx context.Context) error {
	const gatewayClasses = "/apis/gateway.networking.k8s.io/v1/gatewayclasses"
	return errors.Join(
		g.controllers.Create(ctx, "/apis/networking.k8s.io/v1/ingressclasses", `{"metadata": {"name": "plain"}, "spec": {"controller": "example.com/plain"}}`),
		g.controllers.Create(ctx, "/api/v1/namespaces/default/services",
			`{"metadata": {"name": "envoy", "labels": {"gateway.envoyproxy.io/owning-gatewayclass": "plain"}}, "spec": {"ports": [{"port": 80}]}}`),
		g.controllers.Create(ctx, gatewayClasses, fmt.Sprintf(
			`{"apiVersion": "gateway.networking.k8s.io/v1", "kind": "GatewayClass", "metadata": {"name": "plain"}, "spec": {"controllerName": %q}}`, rig.GatewayController)),
		rig.SetStatus(ctx, g.controllers, gatewayClasses+"/plain", map[string][]metav1.Condition{"conditions": rig.Holding(1, "Accepted")}))
}

func (g *gateway) deploy(ctx context.Context) error {
	charm, err := sim.OpenCharm(g.path("gateway.charm"))
	if err != nil {
		return err
	}
	charm.Func = g.dispatch
	options := map[string]string{"backend": g.backend}
	if g.nodePort {
		options["gateway_service_type"] = "NodePort"
	}
	if err := g.model.Deploy(ctx, charm, sim.DeployArgs{Name: rig.App, Trust: true, Config: options}); err != nil {
		return err
	}
	if g.secured {
		err = errors.Join(g.addCertificate(), g.addAuth())
	}
	return errors.Join(err, g.model.Settle())
}

func (g *gateway) configure(name, value string) error {
	return g.model.SetConfig(sim.ConfigArgs{App: rig.App, Set: map[string]string{name: value}})
}

func (g *gateway) addCertificate() error {
	authority, err := rig.NewAuthority(time.Now())
	if err != nil {
		return err
	}
	pair, err := authority.Pair(time.Now())
	if err != nil {
		return err
	}
	uri, err := g.model.AddSecret(sim.SecretArgs{Name: "tls", Content: pair})
	return errors.Join(err, g.model.GrantSecret(uri, rig.App), g.configure("tls-secret-id", uri))
}

func (g *gateway) addAuth() (err error) {
	switch g.backend {
	case "ingress": // under auth, it serves nothing
		return nil
	case "gateway-api": // it serves only public routes, and the service lists no application
		err = g.configure("auth-scope", "listed")
	}
	err = errors.Join(err, g.model.DeployScripted(sim.ScriptedArgs{Name: "auth", Provides: map[string]string{"auth": "forward_auth"}}))
	id, failure := g.model.Integrate(rig.App, "auth")
	return errors.Join(err, failure, g.model.SetRelationData(id, "auth", map[string]string{
		"decisions_address": "http://auth." + namespace + ".svc.cluster.local:4180", "app_names": `["other"]`, "headers": `["x-user"]`,
	}))
}

// relate adds relations until there are n, and runs none of their hooks.
func (g *gateway) relate(n int) error {
	units, write := 1, g.writeKubeflowData
	switch {
	case g.secured:
		units, write = securedUnits, g.writeTraefikData
	case g.backend == "gateway-api": // it cannot match Kubeflow's prefixes
		write = g.writeTraefikV1Data
	}
	for ; g.relations < n; g.relations++ {
		name := appName(g.relations)
		if err := g.model.DeployScripted(sim.ScriptedArgs{Name: name, Units: units, Requires: map[string]string{"ingress": "ingress"}}); err != nil {
			return err
		}
		id, err := g.model.Integrate(rig.App, name)
		if err == nil {
			err = write(id, name)
		}
		if err != nil {
			return err
		}
	}
	return g.model.Settle()
}

func appName(i int) string { return fmt.Sprint("web", i) }

func (g *gateway) writeKubeflowData(id int, app string) error {
	data := fmt.Sprintf("port: 8080\nprefix: /%s/\nservice: %[1]s\n", app)
	if g.ownProxy() {
		data += "rewrite: /\n"
	}
	return g.model.SetRelationData(id, app, map[string]string{"_supported_versions": "- v1\n", "data": data})
}

// writeTraefikV1Data uses the other format that has nothing in the units' databags, which the floor does not read.
func (g *gateway) writeTraefikV1Data(id int, app string) error {
	return g.model.SetRelationData(id, app, map[string]string{"model": namespace, "name": app, "port": "8080", "host": hostOf(app, 0)})
}

func (g *gateway) writeTraefikData(id int, app string) error {
	quote := func(text string) string { return `"` + text + `"` }
	err := g.model.SetRelationData(id, app, map[string]string{"model": quote(namespace), "name": quote(app), "port": "8080"})
	for unit := range securedUnits {
		err = errors.Join(err, g.model.SetRelationData(id, fmt.Sprint(app, "/", unit), map[string]string{"host": quote(hostOf(app, unit))}))
	}
	return err
}

func hostOf(app string, unit int) string {
	return fmt.Sprintf("%s-%d.%[1]s-endpoints.%[3]s.svc.cluster.local", app, unit, namespace)
}

// unrelate removes the newest relation.
func (g *gateway) unrelate() error {
	g.relations--
	return errors.Join(g.model.RemoveApplication(appName(g.relations), false), g.model.Settle())
}
