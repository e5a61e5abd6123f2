package address

import (
	"bytes"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// LastChange is when a Service last asked for something, as far as the object
// tells: the latest write by a manager of its spec, or else its creation. It
// suits [Options.Since].
func LastChange(svc *corev1.Service) time.Time {
	last := svc.CreationTimestamp.Time
	for _, entry := range svc.ManagedFields {
		ownsSpec := entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:spec"`))
		if ownsSpec && entry.Time != nil && entry.Time.After(last) {
			last = entry.Time.Time
		}
	}
	return last
}

// TypeRemedies suggests changing a pending LoadBalancer Service to NodePort. This is not among
// a [Result]'s remedies, because whatever manages the Service would undo it.
func TypeRemedies(svc *corev1.Service) []string {
	if !isPending(svc) || svc.DeletionTimestamp != nil {
		return nil
	}
	if len(svc.Spec.LoadBalancerSourceRanges) > 0 || svc.Annotations[corev1.AnnotationLoadBalancerSourceRangesKey] != "" {
		return []string{"The type NodePort needs no load balancer, but cannot keep this Service's source ranges."}
	}
	return []string{
		"Or do without a load balancer, and use a node's address. If a chart or operator manages the Service, change the type there instead.",
		fill(`kubectl -n {namespace} patch service {name} -p '{"spec":{"type":"NodePort"}}'`, svc, ""),
	}
}
