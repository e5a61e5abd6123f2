package substrate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/internal/standin/sim"
)

// placeholder is the port of an application's Service while it has no other.
var placeholder = corev1.ServicePort{Name: "placeholder", Port: 65535}

// CreateApplication implements [sim.Substrate].
func (s *Substrate) CreateApplication(ctx context.Context, app string, trust bool) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	address, err := s.createApplication(ctx, app, trust)
	if err != nil {
		return "", fmt.Errorf("cannot create application %q in the cluster: %w", app, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.apps[app] = true
	return address, nil
}

func (s *Substrate) createApplication(ctx context.Context, app string, trust bool) (string, error) {
	// An earlier application of this name may still be on its way out.
	if err := s.queue.flush(ctx); err != nil {
		return "", err
	}
	core, selector := s.cluster.Client.CoreV1(), map[string]string{nameLabel: app}
	service, err := core.Services(s.Model).Create(ctx, &corev1.Service{
		ObjectMeta: meta(app, app),
		Spec:       corev1.ServiceSpec{Selector: selector, Ports: []corev1.ServicePort{placeholder}},
	}, metav1.CreateOptions{})
	if err != nil {
		return "", err
	}
	_, err = core.Services(s.Model).Create(ctx, &corev1.Service{
		ObjectMeta: meta(endpointsName(app), app),
		Spec:       corev1.ServiceSpec{Selector: selector, ClusterIP: corev1.ClusterIPNone, PublishNotReadyAddresses: true},
	}, metav1.CreateOptions{})
	if err == nil {
		err = s.createAccount(ctx, app, trust)
	}
	if err != nil {
		s.queue.add(0, func(ctx context.Context) error { return s.deleteOwn(ctx, app) })
		return "", err
	}
	return service.Spec.ClusterIP, nil
}

func endpointsName(app string) string { return app + "-endpoints" }

// SetPorts implements [sim.Substrate]. Ports that Juju did not name are kept.
func (s *Substrate) SetPorts(_ context.Context, app string, ports []sim.Port) error {
	s.queue.add(0, func(ctx context.Context) error {
		services := s.cluster.Client.CoreV1().Services(s.Model)
		service, err := services.Get(ctx, app, metav1.GetOptions{})
		if err != nil {
			return err
		}
		service.Spec.Ports = servicePorts(service.Spec.Ports, ports)
		_, err = services.Update(ctx, service, metav1.UpdateOptions{})
		return err
	})
	return nil
}

func servicePorts(current []corev1.ServicePort, opened []sim.Port) []corev1.ServicePort {
	ports := slices.DeleteFunc(current, func(p corev1.ServicePort) bool {
		return p.Name == placeholder.Name || strings.HasPrefix(p.Name, "juju-")
	})
	for _, p := range opened {
		if p.Protocol != "icmp" {
			ports = append(ports, corev1.ServicePort{
				Name: fmt.Sprintf("juju-%d-%s", p.Number, p.Protocol), Protocol: corev1.Protocol(strings.ToUpper(p.Protocol)),
				Port: int32(p.Number), TargetPort: intstr.FromInt(p.Number),
			})
		}
	}
	if len(ports) == 0 {
		return []corev1.ServicePort{placeholder}
	}
	return ports
}
