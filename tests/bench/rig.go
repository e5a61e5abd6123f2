package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/sim/agent"
)

const app = "edge"

// rig is one gateway in a model of its own. Its hooks run only when it is measured.
type rig struct {
	build
	cluster                 *cluster.Cluster
	model                   *sim.Model
	backend, namespace, dir string
	relations               int

	command []string // what the next hook runs; nothing if empty
	forks   bool
	last    sample
	failure error
}

// sample is one run of a program.
type sample struct {
	cpu, wall            time.Duration
	peakKiB              int
	tools, reads, writes int
}

func newRig(ctx context.Context, b build, c *cluster.Cluster, backend string) (*rig, error) {
	r := &rig{build: b, cluster: c, backend: backend, namespace: "bench-" + backend, dir: b.path(backend)}
	if err := errors.Join(os.Mkdir(r.dir, 0o700), b.install(r.dir), r.prepareCluster(ctx)); err != nil {
		return nil, err
	}
	charm, err := sim.OpenCharm(b.path("gateway.charm"))
	if err != nil {
		return nil, err
	}
	charm.Func = r.dispatch
	r.model = sim.New(sim.Options{Name: r.namespace})
	if err := r.model.Deploy(ctx, charm, sim.DeployArgs{Name: app, Trust: true, Config: map[string]string{"backend": backend}}); err != nil {
		return nil, err
	}
	return r, r.model.Settle()
}

func (r *rig) prepareCluster(ctx context.Context) error {
	core, create := r.cluster.Client.CoreV1(), metav1.CreateOptions{}
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: name} }
	_, e1 := core.Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: named(r.namespace)}, create)
	_, e2 := core.ServiceAccounts(r.namespace).Create(ctx, &corev1.ServiceAccount{ObjectMeta: named(app)}, create)
	_, e3 := core.Services(r.namespace).Create(ctx, &corev1.Service{
		ObjectMeta: named("istiod"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 15012}}},
	}, create)
	_, e4 := r.cluster.Client.RbacV1().ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: named(r.namespace),
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"},
		Subjects:   []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: r.namespace, Name: app}},
	}, create)
	kubeconfig, e5 := r.cluster.ServiceAccountKubeconfig(ctx, r.namespace, app)
	return errors.Join(e1, e2, e3, e4, e5, os.WriteFile(filepath.Join(r.dir, "kubeconfig"), kubeconfig, 0o600))
}

// dispatch is the charm, as the model sees it.
func (r *rig) dispatch(c *sim.Context) int {
	if r.command == nil {
		return 0
	}
	socket := filepath.Join(r.dir, "agent.socket")
	stop, err := agent.Serve(socket, c)
	if r.failure = err; err != nil {
		return 0
	}
	defer stop()
	cmd := exec.Command(r.path("meter"), r.command...)
	cmd.Dir, cmd.Stderr = filepath.Join(r.dir, "charm"), os.Stderr
	cmd.Env = append(c.Environ(), "JUJU_AGENT_SOCKET_NETWORK=unix", "JUJU_AGENT_SOCKET_ADDRESS="+socket, "JUJU_CHARM_DIR="+cmd.Dir,
		"KUBECONFIG="+filepath.Join(r.dir, "kubeconfig"), "PATH="+filepath.Join(r.dir, "tools"))
	if r.forks {
		cmd.Env = append(cmd.Env, "LINTEL_FORK_TOOLS=1")
	}
	out, err := cmd.Output()
	if r.failure = err; err == nil {
		_, r.failure = fmt.Sscan(string(out), &r.last.cpu, &r.last.wall, &r.last.peakKiB)
	}
	return 0
}

// run measures one program as a hook.
func (r *rig) run(ctx context.Context, hook string, command ...string) (sample, error) {
	r.command = command
	defer func() { r.command = nil }()
	run, err := r.model.Fire(ctx, sim.FireArgs{Unit: app + "/0", Hook: hook})
	r.last.tools = run.Calls
	return r.last, errors.Join(err, r.failure)
}

func (r *rig) hook(ctx context.Context) (sample, error) {
	return r.run(ctx, "config-changed", filepath.Join(r.dir, "charm", "dispatch"))
}

func (r *rig) floor(ctx context.Context) (sample, error) {
	core, owned := "/api/v1/namespaces/"+r.namespace, "?labelSelector=lintel.dev/owner"
	command := []string{
		r.path("floor"), core + "/services" + owned, core + "/pods", "/apis/apps/v1/namespaces/" + r.namespace + "/deployments" + owned,
	}
	if mesh := "/apis/networking.istio.io/v1/namespaces/" + r.namespace; r.backend == "istio" {
		command = append(command, mesh+"/gateways", mesh+"/virtualservices")
	} else {
		command = append(command, core+"/secrets?fieldSelector=metadata.name="+app+"-proxy-config")
	}
	return r.run(ctx, "config-changed", command...)
}

// counted adds the API requests to a sample. The watcher has its own user
// agent, so these are the hook's alone.
func (r *rig) counted(ctx context.Context, measure func(context.Context) (sample, error)) (sample, error) {
	before, err := cluster.ReadAudit(r.cluster.AuditLog)
	if err != nil {
		return sample{}, err
	}
	s, err := measure(ctx)
	if err != nil {
		return s, err
	}
	time.Sleep(200 * time.Millisecond) // the log is written just after the answer
	after, err := cluster.ReadAudit(r.cluster.AuditLog)
	for _, request := range after[min(len(before), len(after)):] {
		switch {
		case !strings.HasSuffix(request.User, r.namespace+":"+app) || request.UserAgent == "lintel-watcher":
		case request.IsWrite():
			s.writes++
		default:
			s.reads++
		}
	}
	return s, err
}

// relate adds routes like Kubeflow's until there are n, and runs none of their hooks.
func (r *rig) relate(n int) error {
	for ; r.relations < n; r.relations++ {
		name := fmt.Sprintf("web%d", r.relations)
		if err := r.model.DeployScripted(sim.ScriptedArgs{Name: name, Requires: map[string]string{"ingress": "ingress"}}); err != nil {
			return err
		}
		id, err := r.model.Integrate(app, name)
		if err != nil {
			return err
		}
		data := fmt.Sprintf("port: 8080\nprefix: /%s/\nrewrite: /\nservice: %s\n", name, name)
		if err := r.model.SetRelationData(id, name, map[string]string{"_supported_versions": "- v1\n", "data": data}); err != nil {
			return err
		}
	}
	return r.model.Settle()
}

// unrelate removes the newest relation.
func (r *rig) unrelate() error {
	r.relations--
	return errors.Join(r.model.RemoveApplication(fmt.Sprintf("web%d", r.relations), false), r.model.Settle())
}

// setAddress does what a load balancer would.
func (r *rig) setAddress(ctx context.Context, ip string) error {
	patch := fmt.Appendf(nil, `{"status":{"loadBalancer":{"ingress":[{"ip":%q}]}}}`, ip)
	_, err := r.cluster.Client.CoreV1().Services(r.namespace).Patch(ctx, app+"-workload", types.MergePatchType, patch, metav1.PatchOptions{}, "status")
	return err
}

// settle runs hooks until the unit serves every route and has nothing to write.
func (r *rig) settle(ctx context.Context) error {
	want := fmt.Sprintf("active: serving %d routes", r.relations)
	var shown string
	for start := time.Now(); time.Since(start) < 3*time.Minute; {
		s, err := r.counted(ctx, r.hook)
		if err != nil {
			return err
		}
		for _, a := range r.model.Status().Applications {
			if a.Name == app {
				shown = a.Status.Current + ": " + a.Status.Message
			}
		}
		if strings.HasPrefix(shown, "waiting: waiting for LoadBalancer") {
			err = r.setAddress(ctx, "192.0.2.10")
		}
		if err != nil || strings.HasPrefix(shown, want) && s.writes == 0 {
			return err
		}
	}
	return fmt.Errorf("cannot settle: the unit is %s", shown)
}

// close runs the hook that stops the watcher.
func (r *rig) close() {
	_, _ = r.run(context.Background(), "stop", filepath.Join(r.dir, "charm", "dispatch"))
	r.model.Close()
}
