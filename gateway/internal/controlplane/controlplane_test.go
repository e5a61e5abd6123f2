package controlplane

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/status"
)

const createdByLabel = "app.juju.is/created-by"

func TestUnusableResourcesBlockAndWriteNothing(t *testing.T) {
	m := newModel(t)
	assert.Equal(t, "blocked: no istiod; install Istio, or run juju attach-resource edge istioctl=FILE", m.ensure().Status.String())
	tests := map[string]string{
		"":                                     "no istiod; install Istio",
		"notes":                                "it is not a program",
		"\x1f\x8b\x08\x00":                     "it is an archive",
		"\x7fELF" + strings.Repeat("\x00", 99): "it is for another architecture",
		"\xcf\xfa\xed\xfe":                     "it is for another operating system",
		"#!/bin/sh\necho hello":                "it is some other program",
		"#!/bin/sh\nexit 3":                    "its version command failed (exit status 3)",
		"#!/bin/sh\nexec yes":                  "it printed over 16 MiB",
		m.istioctl("unknown"):                  `its version "unknown" is no release`,
		m.istioctl("1.28.0") + "echo 'Error: bad hub' >&2; exit 1": "check image-configuration and the CNI options: bad hub",
	}
	for content, want := range tests {
		m.attach(content)
		report := m.ensure()
		assert.Equal(t, status.LevelBlocked, report.Status.Level, want)
		assert.Contains(t, report.Status.Message, want)
		assert.Empty(t, report.Changes)
	}
	assert.False(t, m.state.Installed)
}

func TestInstallSettleAndRemove(t *testing.T) {
	m := newModel(t)
	m.attach(m.istioctl("1.28.0"))
	m.planning = true
	planned := m.ensure().Changes
	m.planning, m.state, m.saved = false, State{}, nil
	assert.Equal(t, planned, m.ensure().Changes)
	assert.Equal(t, []string{"create Secret edge-istio-manifest", "create CustomResourceDefinition " + m.crdName()}, planned[:2])
	assert.Equal(t, []State{{Installed: true, Istioctl: m.state.Istioctl}}, m.saved)
	assert.Contains(t, m.get(crdKind, m.crdName()).GetLabels(), "model.juju.is/disable-webhook")
	m.rollOut()
	m.runs()

	settled := m.state
	assert.Equal(t, State{Namespace: m.name, Version: "1.28.0", Installed: true, Istioctl: settled.Istioctl}, settled)
	m.attach(m.istioctl("1.28.0"))
	report := m.ensure()
	assert.Equal(t, status.Status{}, report.Status)
	assert.Empty(t, report.Changes)
	assert.Equal(t, settled, m.state)

	m.state = State{}
	m.delete(kube.Deployment, istiodName)
	assert.Equal(t, []string{"create Deployment istiod"}, m.ensure().Changes)
	assert.Empty(t, m.runs())

	assert.Equal(t, []string{
		"delete ValidatingWebhookConfiguration istio-validator-" + m.name, "delete Deployment istiod", "delete Service istiod",
		"delete ClusterRoleBinding istiod-" + m.name, "delete ClusterRole istiod-" + m.name, "delete Secret edge-istio-manifest",
	}, m.remove().Changes)
	assert.Zero(t, m.state)
}

func TestChangedInputsAreRendered(t *testing.T) {
	m := newModel(t)
	m.install("1.28.0")
	m.options = Options{Hub: "h", Tag: "t", Pilot: "p", Proxy: "x", ProxyInit: "i", CNIBinDir: "/bin", CNIConfDir: "/conf"}
	m.ensure()
	assert.Equal(t, []string{"manifest"}, m.runs())
	given, err := os.ReadFile(filepath.Join(m.dir, "operator.json"))
	require.NoError(t, err)
	assert.Contains(t, string(given), `"cni":{"cniBinDir":"/bin","cniConfDir":"/conf"}`)

	m.patch(kube.Secret, "edge-istio-manifest", `{"stringData": {"manifest.json.gz": "damaged"}}`)
	assert.Len(t, m.ensure().Changes, 1)
	assert.Equal(t, []string{"manifest"}, m.runs())

	m.install("1.29.0")
	assert.Contains(t, m.text(kube.Deployment, istiodName), "pilot:1.29.0")
}

func TestIstiodOutlastsTroubleWithTheResource(t *testing.T) {
	tests := map[string]struct {
		trouble func(*model)
		want    string
	}{
		"downgrade":    {func(m *model) { m.attach(m.istioctl("1.27.0")) }, "blocked: cannot downgrade Istio 1.28.0 to 1.27.0"},
		"lost state":   {func(m *model) { m.attach(m.istioctl("1.30.0")); m.state = State{} }, "blocked: cannot take Istio 1.28.0 to 1.30.0"},
		"wrong file":   {func(m *model) { m.attach("notes") }, "blocked: cannot use istioctl"},
		"Juju failing": {func(m *model) { m.resourceFails = true }, "waiting: cannot get the istioctl resource"},
		"emptied":      {func(m *model) { m.attach("") }, "active"},
		"emptied, with new options": {
			func(m *model) { m.attach(""); m.options.Tag = "new" }, "blocked: cannot apply the new options to istiod",
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			m := newModel(t)
			m.install("1.28.0")
			tt.trouble(m)
			assert.Empty(t, m.ensure().Changes)
			m.runs()
			m.delete(kube.Service, istiodName)
			report := m.ensure()
			assert.Contains(t, report.Status.String(), tt.want)
			assert.Equal(t, []string{"create Service istiod"}, report.Changes)
			assert.Empty(t, m.runs())
			assert.Equal(t, []string{m.name, "1.28.0"}, []string{m.state.Namespace, m.state.Version})
		})
	}
}

func TestWhatIstiodWritesStays(t *testing.T) {
	m := newModel(t)
	m.install("1.28.0")
	name := "istio-validator-" + m.name
	assert.Contains(t, m.text(validatorKind, name), `"failurePolicy":"Ignore"`)
	m.patch(validatorKind, name, `{"webhooks": [{"name": "rev.validation.istio.io", "failurePolicy": "Fail", "clientConfig": {"caBundle": "Y2E="}}]}`)
	m.install("1.29.0")
	assert.Empty(t, m.ensure().Changes)
	assert.Regexp(t, `"caBundle":"Y2E=".*"failurePolicy":"Fail"`, m.text(validatorKind, name))
}

func TestOthersCRDsAreLeftAlone(t *testing.T) {
	m := newModel(t)
	m.preinstall(m.name, "1.27.0", crdKind)
	m.install("1.28.0")
	assert.NotContains(t, m.text(crdKind, m.crdName()), "lintel")
}

func TestAnotherIstiodIsUsed(t *testing.T) {
	m := newModelIn(t, clustertest.Start(t, cluster.Options{}))
	_, err := m.cluster.Client.CoreV1().Namespaces().Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: systemNamespace}}, metav1.CreateOptions{})
	require.NoError(t, err)
	m.attach(m.istioctl("1.30.0"))
	for _, want := range []State{{Namespace: systemNamespace, Version: "1.27.0"}, {Namespace: m.name, Version: "1.28.0"}} {
		m.preinstall(want.Namespace, want.Version, allKinds...)
		report := m.ensure()
		assert.Equal(t, status.Status{}, report.Status)
		assert.Empty(t, report.Changes)
		assert.Equal(t, want, m.state)
	}
	assert.Empty(t, m.remove().Changes)
	assert.Empty(t, m.runs())

	// Adopting takes the model's, and no part of the other but the CRDs that they share.
	assert.ElementsMatch(t, []string{
		"adopt ClusterRole istiod-" + m.name, "adopt ClusterRoleBinding istiod-" + m.name, "adopt Service istiod", "adopt Deployment istiod",
		"adopt ValidatingWebhookConfiguration istio-validator-" + m.name,
	}, slices.DeleteFunc(m.adopt().Changes, func(change string) bool { return strings.Contains(change, crdKind.Name) }))
	assert.Contains(t, m.ensure().Status.Message, "cannot take Istio 1.28.0 to 1.30.0")
	assert.NotContains(t, m.get(crdKind, m.crdName()).GetLabels(), createdByLabel)
}

func TestAdoptedIstiodNeedsNoIstioctl(t *testing.T) {
	m := newModel(t)
	m.preinstall(m.name, "1.28.0", allKinds...)
	m.rollOut()
	uid := m.get(kube.Service, istiodName).GetUID()
	m.adopt()
	assert.Equal(t, State{Namespace: m.name, Version: "1.28.0", Installed: true}, m.state)
	report := m.ensure()
	assert.Equal(t, status.Status{}, report.Status)
	assert.Empty(t, report.Changes)

	m.retain = true
	m.ensure()
	assert.NotContains(t, m.get(kube.Service, istiodName).GetLabels(), createdByLabel)
	assert.Empty(t, m.ensure().Changes)

	m.install("1.29.0")
	assert.Equal(t, uid, m.get(kube.Service, istiodName).GetUID())
}

func TestHelmsIstiodIsNotAdopted(t *testing.T) {
	m := newModel(t)
	m.preinstall(m.name, "1.28.0", allKinds...)
	m.patch(kube.Service, istiodName, `{"metadata": {"annotations": {"meta.helm.sh/release-name": "istiod"}}}`)
	assert.Empty(t, m.adopt().Changes)
	assert.Zero(t, m.state)
}

func TestADownloadIsHashedOnce(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "istioctl")
	write := func(content string) os.FileInfo {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		info, err := os.Stat(path)
		require.NoError(t, err)
		return info
	}
	digest := func(info os.FileInfo) string {
		sum, err := digestOf(path, info, zap.NewNop())
		require.NoError(t, err)
		return sum
	}
	info := write("one")
	first := digest(info)
	require.NoError(t, os.Remove(path))
	assert.Equal(t, first, digest(info))
	assert.NotEqual(t, first, digest(write("another")))
}

func TestWhyNotReady(t *testing.T) {
	waiting := func(image, reason string) corev1.PodStatus {
		state := corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}}
		return corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{Image: image, State: state}}}
	}
	tests := map[string]corev1.PodStatus{
		"blocked: cannot pull istiod's image; check image-configuration: new": waiting("new", "ImagePullBackOff"),
		"waiting: waiting for istiod 1.28.0":                                  waiting("old", "ImagePullBackOff"),
		"waiting: waiting for istiod 1.28.0 (CrashLoopBackOff)":               waiting("new", "CrashLoopBackOff"),
		"waiting: waiting for istiod 1.28.0 (no node has room for it)":        {Conditions: []corev1.PodCondition{{Reason: corev1.PodReasonUnschedulable}}},
	}
	for want, pod := range tests {
		assert.Equal(t, want, whyNotReady("1.28.0", []corev1.Container{{Image: "new"}}, []corev1.Pod{{Status: pod}}).String())
	}
}
