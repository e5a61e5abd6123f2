package node

import (
	"cmp"
	"context"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
)

// view is the last known state of the cluster. Its objects are shared: copy one before changing it.
type view struct {
	nodes    store[*corev1.Node]
	pods     store[*corev1.Pod]
	services store[*corev1.Service]
}

func watchCluster(ctx context.Context, client kubernetes.Interface, running *sync.WaitGroup, changed func()) (*view, error) {
	watch := func(resource string, example runtime.Object) cache.SharedInformer {
		return cache.NewSharedInformer(cache.NewListWatchFromClient(client.CoreV1().RESTClient(), resource, metav1.NamespaceAll, fields.Everything()), example, 0)
	}
	nodes, pods, services := watch("nodes", &corev1.Node{}), watch("pods", &corev1.Pod{}), watch("services", &corev1.Service{})
	// Informers would report each lost connection on the standard error of the whole process.
	ctx = logr.NewContext(ctx, logr.Discard())
	for _, informer := range []cache.SharedInformer{nodes, pods, services} {
		_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc:    func(any) { changed() },
			UpdateFunc: func(any, any) { changed() },
			DeleteFunc: func(any) { changed() },
		})
		if err != nil {
			return nil, err
		}
		running.Go(func() { informer.RunWithContext(ctx) })
	}
	return &view{
		nodes:    store[*corev1.Node]{nodes.GetStore()},
		pods:     store[*corev1.Pod]{pods.GetStore()},
		services: store[*corev1.Service]{services.GetStore()},
	}, nil
}

type store[T metav1.Object] struct{ cache cache.Store }

func (s store[T]) get(namespace, name string) (T, bool) {
	item, _, _ := s.cache.GetByKey(cache.NewObjectName(namespace, name).String())
	object, ok := item.(T)
	return object, ok
}

func (s store[T]) list() []T {
	var objects []T
	for _, item := range s.cache.List() {
		objects = append(objects, item.(T))
	}
	slices.SortFunc(objects, func(a, b T) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	})
	return objects
}

// patientClient waits for a stopped API server rather than fail. Informers that
// saw the failures would back off, and miss its return by up to a minute.
func patientClient(lifetime context.Context, config *rest.Config) (kubernetes.Interface, error) {
	config = rest.AddUserAgent(rest.CopyConfig(config), "node")
	config.WarningHandler = rest.NoWarnings{}
	config.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		for {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err == nil || ctx.Err() != nil || lifetime.Err() != nil {
				return conn, err
			}
			time.Sleep(200 * time.Millisecond)
		}
	}
	return kubernetes.NewForConfig(config)
}
