// Command auth is a charm for tests: it runs Traefik as a decision service that
// allows the cookie session=good as alice, and answers anything else with 401.
package main

import (
	"context"
	_ "embed"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/status"
	"github.com/lintel/lintel/tests/charms/internal/workload"
)

//go:embed decisions.yaml
var decisions string

func main() { charm.Main(build) }

type auth struct {
	Ready bool `json:"ready"`
}

func build() charm.Charm {
	a, cluster := &auth{}, kube.New()
	serve := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
		name := workload.Name(u)
		return status.Active(""), workload.Sync(ctx, u, cluster, pod(name), &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string]string{"decisions.yaml": decisions},
		})
	}
	return charm.Charm{
		Config: a, Cluster: cluster, Teardown: workload.Teardown(cluster),
		Steps: []charm.Step{{Name: "workload", LeaderOnly: true, Run: serve}, {Name: "publish", LeaderOnly: true, Run: a.publish}},
	}
}

func pod(configMap string) corev1.PodSpec {
	const dir = "/etc/decisions"
	return corev1.PodSpec{
		Containers: []corev1.Container{{
			Name: "traefik", Image: "traefik:v3.7.1",
			Args: []string{
				fmt.Sprintf("--entrypoints.web.address=:%d", workload.Port), "--global.checknewversion=false",
				"--ping=true", "--ping.manualrouting=true", "--providers.file.directory=" + dir,
			},
			VolumeMounts: []corev1.VolumeMount{{Name: "decisions", MountPath: dir}},
		}},
		Volumes: []corev1.Volume{{Name: "decisions", VolumeSource: corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: configMap}},
		}}},
	}
}

func (a *auth) publish(ctx context.Context, u *charm.Unit) (status.Status, error) {
	var provider forwardauth.Provider
	if a.Ready {
		provider.Address = fmt.Sprintf("http://%s:%d", workload.Host(u), workload.Port)
		provider.Headers = []string{"kubeflow-userid"}
	}
	relations, err := u.Relations(ctx, "forward-auth")
	for _, rel := range relations {
		u.ReportError(forwardauth.Publish(ctx, rel, provider, nil))
	}
	return status.Active(""), err
}
