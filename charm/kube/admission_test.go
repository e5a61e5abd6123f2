package kube_test

import (
	"encoding/base64"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/status"
)

func admissionKind(name, resource string) kube.Kind {
	return kube.Kind{APIVersion: "admissionregistration.k8s.io/v1", Name: name, Resource: resource, ClusterScoped: true}
}

// configMapRules are the rules and the selector that match the model's ConfigMaps.
func (a *app) configMapRules() string {
	return `[{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}],
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ` + a.namespace + `}}`
}

// The server gives a webhook ten seconds by default, and only then lets the write pass.
func TestWriteOutlastsASilentWebhook(t *testing.T) {
	a := newApp(t)
	var called atomic.Bool
	webhook := httptest.NewTLSServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		called.Store(true)
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer webhook.Close()
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: webhook.Certificate().Raw})
	a.create(admissionKind("MutatingWebhookConfiguration", "mutatingwebhookconfigurations"), `{metadata: {name: `+a.namespace+`},
  webhooks: [{name: silent.example.com, failurePolicy: Ignore, sideEffects: None, admissionReviewVersions: [v1],
  clientConfig: {url: "`+webhook.URL+`", caBundle: `+base64.StdEncoding.EncodeToString(ca)+`}, rules: `+a.configMapRules()+`}]}`)
	n := 0
	a.eventually(func() bool {
		n++
		a.sync(configMaps, configMap("it", strconv.Itoa(n)))
		return called.Load()
	})
}

func TestPolicyIsNamed(t *testing.T) {
	a := newApp(t)
	a.create(admissionKind("ValidatingAdmissionPolicy", "validatingadmissionpolicies"), `{metadata: {name: `+a.namespace+`},
  spec: {validations: [{expression: "false", message: needs a cost centre}], matchConstraints: {resourceRules: `+a.configMapRules()+`}}}`)
	a.create(admissionKind("ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings"), `{metadata: {name: `+a.namespace+`},
  spec: {policyName: `+a.namespace+`, validationActions: [Deny]}}`)
	var result outcome
	a.eventually(func() bool {
		a.sync(configMaps)
		result = a.run(syncing(configMaps, configMap("it", "1")))
		return result.err != nil
	})
	want := "Kubernetes refused ConfigMap it: needs a cost centre (policy " + a.namespace + ")"
	assert.Equal(t, status.Blocked(want).Because(status.Refused), result.Status)
}

// The server answers these with a 500, though no retry would help.
func TestObjectThatDoesNotFitItsSchema(t *testing.T) {
	t.Parallel()
	for object, want := range map[string]string{
		`{kind: Service, metadata: {name: it}, spec: {ports: [{port: 80}], newer: x}}`:   "Service it: .spec.newer: field not declared in schema",
		`{kind: Service, metadata: {name: it}, spec: {ports: [{port: 80}, {port: 80}]}}`: "Service it: .spec.ports: duplicate entries for key",
		`{kind: ConfigMap, metadata: {name: it, labels: {version: 1}}}`:                  "ConfigMap it: .metadata.labels.version: expected string",
		`{kind: Secret, metadata: {name: it}, stringData: {pin: 739104}}`:                "Secret it: .stringData.pin: expected string",
	} {
		t.Run(want, func(t *testing.T) {
			result := newApp(t).run(syncing(everything, parse(t, object)))
			require.Equal(t, status.Refused, result.Status.Reason, result.Status)
			assert.Contains(t, result.Status.Message, "Kubernetes refused "+want)
			assert.NotContains(t, result.Status.Message+result.err.Error(), "739104")
		})
	}
}
