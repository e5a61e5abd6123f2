package controlplane

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/lintel/lintel/status"
)

const versionLabel = "operator.istio.io/version"

// releasePattern matches a version that is also a valid image tag and label value.
var releasePattern = sync.OnceValue(func() *regexp.Regexp { // counted repeats are slow to compile, and every hook would
	return regexp.MustCompile(`^[1-9]\d{0,2}\.\d{1,3}\.\d{1,3}(-[0-9A-Za-z.-]{0,47}[0-9A-Za-z])?$`)
})

// checkUpgrade allows what Istio supports in place: a later patch or the next
// minor version. With nothing installed, any version is allowed.
func checkUpgrade(installed, attached string) error {
	if installed == "" {
		return nil
	}
	from, err := version.ParseGeneric(installed)
	if err != nil {
		return fmt.Errorf("cannot read istiod's version: %w", err)
	}
	to, err := version.ParseGeneric(attached)
	if err != nil {
		return fmt.Errorf("cannot read istioctl's version: %w", err)
	}
	var refused string
	switch {
	case to.LessThan(from):
		refused = "cannot downgrade Istio %s to %s"
	case to.Major() != from.Major():
		refused = "cannot take Istio %s to another major version, %s"
	case to.Minor() > from.Minor()+1:
		refused = "cannot take Istio %s to %s in one step"
	default:
		return nil
	}
	remedy := fmt.Sprintf("; attach an istioctl from %s to %d.%d.x", from, from.Major(), from.Minor()+1)
	return status.Blocked(fmt.Sprintf(refused, installed, attached) + remedy).Because(badVersion).Err()
}

// versionOf returns the version of an istiod, or "". Either argument may be nil.
func versionOf(service *corev1.Service, deployment *appsv1.Deployment) string {
	service, deployment = cmp.Or(service, &corev1.Service{}), cmp.Or(deployment, &appsv1.Deployment{})
	candidates := []string{deployment.Labels[versionLabel], service.Labels[versionLabel]}
	for _, container := range deployment.Spec.Template.Spec.Containers {
		reference, _, _ := strings.Cut(container.Image, "@")
		candidates = append(candidates, strings.TrimSuffix(reference[strings.LastIndexByte(reference, ':')+1:], "-distroless"))
	}
	for _, candidate := range append(candidates, service.Labels["app.kubernetes.io/version"]) {
		// Istio's charts say 1.0.0 unless a release build has filled the number in.
		if releasePattern().MatchString(candidate) && candidate != "1.0.0" {
			return candidate
		}
	}
	return ""
}
