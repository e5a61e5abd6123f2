package substrate

import (
	"context"
	"fmt"
	"maps"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/lintel/lintel/internal/standin/cluster/node"
	"github.com/lintel/lintel/internal/standin/sim"
)

// StartPod implements [sim.Substrate].
func (s *Substrate) StartPod(ctx context.Context, spec sim.PodSpec) (sim.PodInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	info, err := s.apiAccess(ctx, spec)
	if err != nil {
		return sim.PodInfo{}, err
	}
	pod, err := s.createPod(ctx, spec)
	if err == nil && s.CharmPod == nil {
		info.Mounts["/etc/hosts"], err = s.writeHosts(spec, pod.Status.PodIP)
	}
	if err != nil {
		s.deletePod(spec)
		return sim.PodInfo{}, fmt.Errorf("cannot start pod %s: %w", spec.Name, err)
	}
	info.Address = pod.Status.PodIP
	return info, nil
}

// createPod returns the Pod once it runs and has an address.
func (s *Substrate) createPod(ctx context.Context, spec sim.PodSpec) (*corev1.Pod, error) {
	// The pod that this one replaces must be gone first.
	if err := s.queue.flush(ctx); err != nil {
		return nil, err
	}
	podSpec := corev1.PodSpec{Containers: []corev1.Container{{Name: "charm", Image: "charm-base"}}}
	if s.CharmPod != nil {
		podSpec = s.CharmPod(spec)
	}
	podSpec.Hostname, podSpec.Subdomain, podSpec.ServiceAccountName = spec.Name, endpointsName(spec.App), spec.App
	pods := s.cluster.Client.CoreV1().Pods(s.Model)
	pod, err := pods.Create(ctx, &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name:        spec.Name,
			Labels:      map[string]string{nameLabel: spec.App, appsv1.StatefulSetPodNameLabel: spec.Name},
			Annotations: map[string]string{node.ExternalAnnotation: "true", "unit.juju.is/id": spec.Unit},
		},
		Spec: podSpec,
	}, metav1.CreateOptions{})
	if err != nil {
		return nil, err
	}
	err = wait.PollUntilContextCancel(ctx, 50*time.Millisecond, false, func(ctx context.Context) (bool, error) {
		pod, err = pods.Get(ctx, spec.Name, metav1.GetOptions{})
		return err == nil && pod.Status.PodIP != "" && pod.Status.Phase == corev1.PodRunning, err
	})
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pods[pod.UID] = spec.Unit
	return pod, nil
}

// StopPod implements [sim.Substrate].
func (s *Substrate) StopPod(_ context.Context, spec sim.PodSpec) error {
	s.deletePod(spec)
	return nil
}

func (s *Substrate) deletePod(spec sim.PodSpec) {
	s.mu.Lock()
	maps.DeleteFunc(s.pods, func(_ types.UID, unit string) bool { return unit == spec.Unit })
	s.mu.Unlock()
	s.queue.add(0, func(ctx context.Context) error {
		return s.cluster.Client.CoreV1().Pods(s.Model).Delete(ctx, spec.Name, *metav1.NewDeleteOptions(0))
	})
}

// WatchPods calls replace when someone else deletes a unit's Pod, until ctx ends.
// crash is set if the Pod was given no time to stop.
func (s *Substrate) WatchPods(ctx context.Context, replace func(unit string, crash bool) error) {
	deleted := func(object any) {
		if tombstone, ok := object.(cache.DeletedFinalStateUnknown); ok {
			object = tombstone.Obj
		}
		pod := object.(*corev1.Pod)
		s.mu.Lock()
		unit, running := s.pods[pod.UID]
		delete(s.pods, pod.UID)
		s.mu.Unlock()
		if !running {
			return
		}
		grace := pod.DeletionGracePeriodSeconds
		if err := replace(unit, grace != nil && *grace == 0); err != nil {
			klog.ErrorS(err, "cannot replace a deleted pod", "unit", unit)
		}
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(s.cluster.Client.CoreV1().RESTClient(), "pods", s.Model, fields.Everything()),
		ObjectType:    &corev1.Pod{},
		Handler: cache.ResourceEventHandlerFuncs{
			DeleteFunc: deleted,
			UpdateFunc: func(_, object any) {
				if object.(*corev1.Pod).DeletionTimestamp != nil {
					deleted(object)
				}
			},
		},
	})
	informer.RunWithContext(ctx)
}
