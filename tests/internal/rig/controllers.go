package rig

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// MissingImage is an image that no node can pull, so that a rollout to it stalls.
const MissingImage = "missing:1"

// revisionAnnotation holds the UID of a pod's Deployment, and a digest of its template.
const revisionAnnotation = "rig/revision"

// Tick does once what a load balancer, a Gateway controller, the Deployment controller and a
// kubelet would do about r, and reports whether that changed anything.
func (c *Cluster) Tick(ctx context.Context, r *Rendered) (changed bool, err error) {
	changed, err = c.Publish(ctx, r)
	note := func(failure error) { changed, err = true, errors.Join(err, failure) }
	keep := map[string]bool{}
	for _, deployment := range r.Deployments {
		c.roll(ctx, deployment, r, keep, note)
	}
	for _, pod := range r.Pods {
		c.mount(pod, r)
		if !keep[pod.Name] {
			delete(c.served, pod.Name)
			delete(c.mounted, pod.Name)
			note(c.Delete(ctx, c.Path("pods")+"/"+pod.Name))
		}
	}
	return changed, err
}

// Publish is the part of [Cluster.Tick] that a load balancer and a Gateway controller do.
func (c *Cluster) Publish(ctx context.Context, r *Rendered) (changed bool, err error) {
	note := func(failure error) { changed, err = true, errors.Join(err, failure) }
	publish := func(path, have string) {
		if have == c.Balancer {
			return
		}
		list := "null"
		if c.Balancer != "" {
			list = fmt.Sprintf(`[{"ip": %q}]`, c.Balancer)
		}
		note(c.Patch(ctx, path+"/status", `{"status": {"loadBalancer": {"ingress": `+list+`}}}`))
	}
	for _, service := range r.Services {
		if service.Spec.Type == corev1.ServiceTypeLoadBalancer {
			publish(c.Path("services")+"/"+service.Name, BalancerOf(&service))
		}
	}
	for _, ingress := range r.Ingresses {
		have := ""
		for _, entry := range ingress.Status.LoadBalancer.Ingress {
			have = entry.IP
		}
		publish(c.Path("ingresses")+"/"+ingress.Name, have)
	}
	c.answerGateways(ctx, r, note)
	return changed, err
}

// roll makes a Deployment's pods, and marks those that are to stay.
func (c *Cluster) roll(ctx context.Context, d appsv1.Deployment, r *Rendered, keep map[string]bool, note func(error)) {
	revision, stalled := revisionOf(d), c.Stalls(d)
	wanted, have := int(*d.Spec.Replicas), 0
	for _, pod := range r.Pods {
		switch of := pod.Annotations[revisionAnnotation]; {
		case of == revision && (stalled || Ready(pod)):
			have++
			keep[pod.Name] = have <= wanted
		case strings.HasPrefix(of, string(d.UID)):
			keep[pod.Name] = stalled && Ready(pod) && !r.Stopping(pod)
		}
	}
	for ; have < wanted; have++ {
		c.pods++
		pod := corev1.Pod{ObjectMeta: d.Spec.Template.ObjectMeta, Spec: d.Spec.Template.Spec}
		pod.APIVersion, pod.Kind, pod.Name = "v1", "Pod", fmt.Sprintf("%s-%d", d.Name, c.pods)
		pod.Annotations = maps.Clone(pod.Annotations)
		pod.Annotations[revisionAnnotation] = revision
		text, _ := json.Marshal(pod)
		err := c.Create(ctx, c.Path("pods"), string(text))
		if apierrors.IsForbidden(err) {
			return // its ServiceAccount is missing
		}
		c.mount(pod, r)
		status := `"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]`
		if stalled {
			status = fmt.Sprintf(`"containerStatuses": [{"name": %q, "state": {"waiting": {"reason": "ImagePullBackOff"}}}]`, pod.Spec.Containers[0].Name)
		}
		note(errors.Join(err, c.Patch(ctx, c.Path("pods")+"/"+pod.Name+"/status", `{"status": {`+status+`}}`)))
	}
}

func revisionOf(d appsv1.Deployment) string {
	template, _ := json.Marshal(d.Spec.Template) // it came as JSON
	return fmt.Sprintf("%s/%.6x", d.UID, sha256.Sum256(template))
}

// Stalls reports whether a Deployment's new pods would never become ready.
func (c *Cluster) Stalls(d appsv1.Deployment) bool {
	return c.Stalled || d.Spec.Template.Spec.Containers[0].Image == MissingImage
}

// RolledOut reports whether all the pods that a Deployment asks for are ready.
func (r *Rendered) RolledOut(d appsv1.Deployment) bool {
	revision, ready := revisionOf(d), 0
	for _, pod := range r.Pods {
		if Ready(pod) && pod.Annotations[revisionAnnotation] == revision {
			ready++
		}
	}
	return ready >= int(*d.Spec.Replicas)
}

// Stopping reports whether the Deployment controller will remove a pod without waiting for any other.
func (r *Rendered) Stopping(pod corev1.Pod) bool {
	of := pod.Annotations[revisionAnnotation]
	for _, d := range r.Deployments {
		switch {
		case !strings.HasPrefix(of, string(d.UID)):
		case of == revisionOf(d):
			return *d.Spec.Replicas == 0
		default:
			return r.RolledOut(d) || d.Spec.Strategy.RollingUpdate.MaxUnavailable.String() == "100%"
		}
	}
	return true
}

// mount lets a Traefik pod read its Secret. A kubelet leaves a volume as it was when its Secret has gone.
func (c *Cluster) mount(pod corev1.Pod, r *Rendered) {
	if file := r.traefikFile(); file != nil && BackendOf(pod) == "traefik" {
		c.mounted[pod.Name] = file
		c.served[pod.Name] = c.served[pod.Name] || r.Configs["traefik"].Serves()
	}
}

// HasServed reports whether a Traefik pod has had a route or listener since it started.
func (c *Cluster) HasServed(pod corev1.Pod) bool { return c.served[pod.Name] }

// Mounted returns what a Traefik pod serves, which outlasts the Secret that it came from.
func (c *Cluster) Mounted(pod corev1.Pod) Config { return readTraefik(c.mounted[pod.Name]) }

// Ready reports whether a pod takes traffic.
func Ready(pod corev1.Pod) bool { return pod.Status.Phase == corev1.PodRunning }

// BackendOf tells a pod's backend by its container.
func BackendOf(pod corev1.Pod) string {
	return strings.TrimSuffix(pod.Spec.Containers[0].Name, "-proxy")
}

// BalancerOf returns a Service's load-balancer address, if it has one.
func BalancerOf(service *corev1.Service) string {
	if list := service.Status.LoadBalancer.Ingress; len(list) > 0 {
		return list[0].IP
	}
	return ""
}
