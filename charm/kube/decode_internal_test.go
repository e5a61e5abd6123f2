package kube

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// withDefaults reads itself in the usual way for a type that has defaults.
type withDefaults struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct{ Type string }
}

func (w *withDefaults) UnmarshalJSON(text []byte) error {
	type plain withDefaults
	var p plain
	p.Spec.Type = "ClusterIP"
	err := json.Unmarshal(text, &p)
	*w = withDefaults(p)
	return err
}

func decodeService[T any](t *testing.T) T {
	object, err := parseStored([]byte(`{"metadata": {"name": "web"}, "spec": {"type": "NodePort"}}`))
	require.NoError(t, err)
	values, err := decodeAll[T]([]*stored{object})
	require.NoError(t, err)
	return values[0]
}

// List promises to fill any type that the JSON fits.
func TestAnyTypeThatFitsGetsTheMetadata(t *testing.T) {
	t.Parallel()
	t.Run("with its own UnmarshalJSON", func(t *testing.T) {
		t.Parallel()
		assert.Equal(t, "web", decodeService[withDefaults](t).Name)
	})
	t.Run("that embeds a pointer", func(t *testing.T) {
		t.Parallel()
		assert.NotPanics(t, func() { assert.Equal(t, "web", decodeService[struct{ *corev1.Service }](t).Name) })
	})
}
