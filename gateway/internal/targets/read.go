package targets

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
)

var endpointSlice = kube.Kind{APIVersion: "discovery.k8s.io/v1", Name: "EndpointSlice", Resource: "endpointslices"}

const (
	// maxNamespaces is how many are listed one by one. For more, the whole cluster is listed.
	maxNamespaces = 3
	// maxNames keeps a selector within what proxies in front of an API server allow in a URL.
	maxNames = 100
)

// Read returns a snapshot that covers the targets. It takes at most six requests, however many they are.
func Read(ctx context.Context, c *kube.Client, model string, wanted []spec.Target) (Snapshot, error) {
	services, err := ReadServices(ctx, c, wanted)
	if err != nil {
		return Snapshot{}, err
	}
	var endpoints []discoveryv1.EndpointSlice
	groups := byNamespace(wanted)
	for _, namespace := range slices.Sorted(maps.Keys(groups)) {
		query := kube.Query{Kind: endpointSlice, Namespace: namespace}
		if names := groups[namespace]; len(names) <= maxNames {
			query.Labels = fmt.Sprintf("%s in (%s)", discoveryv1.LabelServiceName, strings.Join(names, ","))
		}
		found, err := kube.List[discoveryv1.EndpointSlice](ctx, c, query)
		if err != nil {
			return Snapshot{}, err
		}
		endpoints = append(endpoints, found...)
	}
	return NewSnapshot(model, services, endpoints), nil
}

// ReadServices returns those of the targets that exist, and perhaps others.
func ReadServices(ctx context.Context, c *kube.Client, wanted []spec.Target) (services []corev1.Service, _ error) {
	groups := byNamespace(wanted)
	for _, namespace := range slices.Sorted(maps.Keys(groups)) {
		query := kube.Query{Kind: kube.Service, Namespace: namespace}
		if names := groups[namespace]; len(names) == 1 {
			query.Name = names[0]
		}
		found, err := kube.List[corev1.Service](ctx, c, query)
		if err != nil {
			return nil, err
		}
		services = append(services, found...)
	}
	return services, nil
}

// byNamespace returns the targets' names for each namespace to list. The empty one stands for all.
func byNamespace(wanted []spec.Target) map[string][]string {
	groups := map[string][]string{}
	for _, t := range wanted {
		groups[t.Namespace] = append(groups[t.Namespace], t.Service)
	}
	if len(groups) > maxNamespaces {
		groups = map[string][]string{"": slices.Concat(slices.Collect(maps.Values(groups))...)}
	}
	for namespace, names := range groups {
		slices.Sort(names)
		groups[namespace] = slices.Compact(names)
	}
	return groups
}
