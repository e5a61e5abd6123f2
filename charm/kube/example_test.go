package kube_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing/fstest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
	"github.com/lintel/lintel/status"
)

// A charm that keeps a ConfigMap for each word in its option pages.
func ExampleClient_Sync() {
	pages := kube.Set{Name: "pages", Kinds: []kube.Kind{kube.ConfigMap}}
	build := func() charm.Charm {
		var config struct {
			Pages string `json:"pages"`
		}
		client := kube.New()
		keepPages := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
			var objects []kube.Object
			for page := range strings.FieldsSeq(config.Pages) {
				objects = append(objects, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: u.App + "-" + page}})
			}
			return status.Active(""), client.Sync(ctx, pages, objects...)
		}
		return charm.Charm{
			Config:   &config,
			Cluster:  client,
			Steps:    []charm.Step{{Name: "pages", LeaderOnly: true, Run: keepPages}},
			Teardown: func(ctx context.Context, _ *charm.Unit) error { return client.Prune(ctx, pages) },
		}
	}

	configureInTurn(build, "home news", "home")
	// Output:
	// pages="home news"
	//   ConfigMap web-home
	//   ConfigMap web-news
	// pages="home"
	//   ConfigMap web-home
}

// configureInTurn runs the charm on a real API server, and lists the ConfigMaps after each value of pages.
func configureInTurn(build func() charm.Charm, values ...string) {
	must := func(err error) {
		if err != nil {
			log.Panic(err)
		}
	}
	ctx := context.Background()
	c, err := cluster.Start(ctx, cluster.Options{})
	must(err)
	defer c.Stop()
	meta, err := charmmeta.Load(fstest.MapFS{
		"metadata.yaml": {Data: []byte("{name: web, summary: s, description: d}")},
		"config.yaml":   {Data: []byte("options: {pages: {type: string}}")},
	})
	must(err)
	m := sim.New(sim.Options{Name: "default"})
	defer m.Close()
	must(m.Deploy(ctx, sim.Charm{Meta: meta, Func: func(run *sim.Context) int {
		env := append(run.Environ(), "KUBECONFIG="+c.Kubeconfig)
		_, err := charm.Dispatch(ctx, build, charm.Host{Env: env, Transport: simtest.Transport{Context: run}, Now: time.Now})
		must(err)
		return 0
	}}, sim.DeployArgs{}))
	must(m.Settle())
	for _, value := range values {
		fmt.Printf("pages=%q\n", value)
		must(m.SetConfig(sim.ConfigArgs{App: "web", Set: map[string]string{"pages": value}}))
		must(m.Settle())
		list, err := c.Client.CoreV1().ConfigMaps("default").List(ctx, metav1.ListOptions{})
		must(err)
		for _, item := range list.Items {
			fmt.Println("  ConfigMap", item.Name)
		}
	}
}
