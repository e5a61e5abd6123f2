// Command floor makes the reads that no ingress charm could avoid, and nothing
// else. It asks Juju for leadership, the options and each relation's data, and
// lists the API paths in its arguments. It parses no databag and no object.
package main

import (
	"context"
	"log"
	"os"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/lintel/lintel/hooks"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	juju := hooks.NewClient(hooks.Dial(ctx, os.Environ()))
	must(juju.IsLeader(ctx))
	must(juju.Config(ctx))
	for _, id := range must(juju.RelationIDs(ctx, "ingress")) {
		must(juju.AppData(ctx, id, must(juju.RemoteApp(ctx, id))))
	}

	config := must(clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG")))
	config.NegotiatedSerializer, config.QPS = serializer.NewCodecFactory(runtime.NewScheme()).WithoutConversion(), -1
	api := must(rest.UnversionedRESTClientFor(config))
	for _, path := range os.Args[1:] {
		must(api.Get().RequestURI(path).DoRaw(ctx))
	}
}
