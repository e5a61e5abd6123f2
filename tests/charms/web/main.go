// Command web is a charm for tests: it runs whoami and asks for a route to it.
package main

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/status"
	"github.com/lintel/lintel/tests/charms/internal/workload"
)

func main() { charm.Main(build) }

type web struct {
	Dialect     string `json:"dialect"`
	Prefix      string `json:"prefix"`
	Rewrite     string `json:"rewrite"`
	StripPrefix bool   `json:"strip-prefix"`
	Scheme      string `json:"scheme"`
}

func (w *web) Validate() error {
	if w.Dialect != "v2" && w.Dialect != "kubeflow" {
		return fmt.Errorf("cannot speak dialect %q; set it to v2 or kubeflow", w.Dialect)
	}
	return nil
}

func build() charm.Charm {
	w, cluster := &web{}, kube.New()
	serve := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
		return status.Active(""), workload.Sync(ctx, u, cluster, corev1.PodSpec{Containers: []corev1.Container{{
			Name: "whoami", Image: "traefik/whoami",
			Env: []corev1.EnvVar{{Name: "WHOAMI_NAME", Value: u.App}, {Name: "WHOAMI_PORT_NUMBER", Value: fmt.Sprint(workload.Port)}},
		}}})
	}
	return charm.Charm{
		Config: w, Cluster: cluster, Teardown: workload.Teardown(cluster),
		Steps: []charm.Step{{Name: "ingress", Run: w.ask}, {Name: "workload", LeaderOnly: true, Run: serve}},
	}
}

// ask is active with the URL as its message, which is empty while there is none.
func (w *web) ask(ctx context.Context, u *charm.Unit) (status.Status, error) {
	relations, err := u.Relations(ctx, "ingress")
	if err != nil || len(relations) == 0 {
		return status.Active(""), err
	}
	var url string
	switch {
	case w.Dialect == "v2":
		url, err = ingress.Ask(ctx, u, relations[0], ingress.Backend{
			Host: workload.Host(u), Port: workload.Port, StripPrefix: w.StripPrefix, Scheme: w.Scheme,
		})
	case u.Leader():
		_, err = ingress.AskKubeflow(ctx, relations[0], ingress.KubeflowRoute{
			Service: workload.Name(u), Port: workload.Port, Prefix: cmp.Or(w.Prefix, "/"+u.App+"/"), Rewrite: w.Rewrite,
		})
	}
	return status.Active(url), err
}
