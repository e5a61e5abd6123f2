package address

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestLastChange(t *testing.T) {
	t.Parallel()
	svc := pending().Service
	svc.CreationTimestamp = metav1.NewTime(start)
	assert.Equal(t, start, LastChange(svc))

	write := func(elapsed time.Duration, fields string) metav1.ManagedFieldsEntry {
		return metav1.ManagedFieldsEntry{Time: new(metav1.NewTime(start.Add(elapsed))), FieldsV1: metav1.NewFieldsV1(fields)}
	}
	svc.ManagedFields = []metav1.ManagedFieldsEntry{
		write(time.Hour, `{"f:spec":{"f:type":{}}}`), write(time.Minute, `{"f:spec":{}}`), write(2*time.Hour, `{"f:status":{}}`), {},
	}
	assert.Equal(t, start.Add(time.Hour), LastChange(svc))
}

func TestTypeRemedies(t *testing.T) {
	t.Parallel()
	assert.Contains(t, TypeRemedies(pending().Service), `kubectl -n web patch service edge -p '{"spec":{"type":"NodePort"}}'`)
	assert.Empty(t, TypeRemedies(pending(assigned).Service))
	assert.Empty(t, TypeRemedies(pending(ofType("NodePort")).Service))

	restricted := pending(func(f *Facts) { f.Service.Spec.LoadBalancerSourceRanges = []string{"192.0.2.0/24"} })
	assert.Equal(t, []string{"The type NodePort needs no load balancer, but cannot keep this Service's source ranges."}, TypeRemedies(restricted.Service))
}
