package controlplane

import (
	_ "embed"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/status"
)

//go:embed testdata/manifest.yaml
var template string

func rendered(model, version string) string {
	return strings.NewReplacer("MODEL", model, "VERSION", version).Replace(template)
}

// blockedMessage returns the message of the blocked status that err must carry.
func blockedMessage(t *testing.T, err error) string {
	t.Helper()
	refusal, ok := errors.AsType[*status.Error](err)
	require.True(t, ok, "not a status: %v", err)
	assert.Equal(t, status.LevelBlocked, refusal.Status.Level)
	assert.LessOrEqual(t, len(refusal.Status.Message), 120)
	return refusal.Status.Message
}

func TestManifestIsOrderedAndSurvivesPacking(t *testing.T) {
	t.Parallel()
	m, err := newManifest([]byte(rendered("mesh", "1.28.0")), "mesh", inputs{Istioctl{"sum", "1.28.0"}, Options{Hub: "hub"}})
	require.NoError(t, err)
	var kinds []any
	for _, object := range m.Objects {
		kinds = append(kinds, object["kind"])
	}
	assert.Equal(t, []any{"CustomResourceDefinition", "ClusterRole", "ClusterRoleBinding", "Service", "ValidatingWebhookConfiguration", "Deployment"}, kinds)
	assert.Equal(t, m, decodeManifest(m.gzipped))
	assert.Nil(t, decodeManifest(m.gzipped[:len(m.gzipped)/2]))
	assert.Nil(t, decodeManifest(nil))
}

func TestManifestIsRefusedWhole(t *testing.T) {
	good := rendered("mesh", "1.28.0")
	tests := map[string]struct{ text, want string }{
		"nothing":         {"", "it rendered no istiod"},
		"prose":           {"hello", "it printed no Kubernetes manifest"},
		"broken YAML":     {good + "a: [", "it printed no Kubernetes manifest"},
		"no Deployment":   {strings.Replace(good, "name: istiod,", "name: other,", 1), "it rendered no istiod"},
		"a Namespace":     {good + "apiVersion: v1\nkind: Namespace", "the charm cannot apply Namespace of v1"},
		"another version": {strings.Replace(good, "apps/v1", "apps/v2", 1), "the charm cannot apply Deployment of apps/v2"},
		"elsewhere":       {rendered("other", "1.28.0"), "it put Deployment istiod outside the model"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := newManifest([]byte(tt.text), "mesh", inputs{})
			assert.Contains(t, blockedMessage(t, err), tt.want)
		})
	}
}
