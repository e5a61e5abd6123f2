package controlplane

import (
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func TestCheckUpgrade(t *testing.T) {
	tests := map[string]struct{ from, to, want string }{
		"first install":       {"", "1.20.0", ""},
		"same":                {"1.28.0", "1.28.0", ""},
		"patch":               {"1.28.0", "1.28.10", ""},
		"next minor":          {"1.9.7", "1.10.0", ""},
		"release after an rc": {"1.28.0-rc.1", "1.28.0", ""},
		"older patch":         {"1.28.2", "1.28.1", "cannot downgrade Istio 1.28.2 to 1.28.1; attach an istioctl from 1.28.2 to 1.29.x"},
		"older minor":         {"1.10.0", "1.9.9", "cannot downgrade Istio 1.10.0 to 1.9.9; attach an istioctl from 1.10.0 to 1.11.x"},
		"jump":                {"1.28.0", "1.30.0", "cannot take Istio 1.28.0 to 1.30.0 in one step; attach an istioctl from 1.28.0 to 1.29.x"},
		"major":               {"1.28.0", "2.28.0", "cannot take Istio 1.28.0 to another major version, 2.28.0; attach an istioctl from 1.28.0 to 1.29.x"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if err := checkUpgrade(tt.from, tt.to); tt.want == "" {
				assert.NoError(t, err)
			} else {
				assert.Equal(t, tt.want, blockedMessage(t, err))
			}
		})
	}
}

func TestVersionOf(t *testing.T) {
	tests := map[string]struct {
		labels      map[string]string
		image, want string
	}{
		"istioctl's label first": {map[string]string{versionLabel: "1.28.1"}, "pilot:1.27.0", "1.28.1"},
		"a tag":                  {nil, "mirror.example:5000/pilot:1.27.0-distroless@sha256:00", "1.27.0"},
		"a chart's label":        {map[string]string{"app.kubernetes.io/version": "1.26.3"}, "pilot:latest", "1.26.3"},
		"placeholders":           {map[string]string{versionLabel: "unknown", "app.kubernetes.io/version": "1.0.0"}, "mirror.example:5000/pilot", ""},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var deployment appsv1.Deployment
			deployment.Spec.Template.Spec.Containers = []corev1.Container{{Image: tt.image}}
			var service corev1.Service
			service.Labels = tt.labels
			assert.Equal(t, tt.want, versionOf(&service, &deployment))
		})
	}
}
