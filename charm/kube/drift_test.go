package kube_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/status"
)

const deployment = `
kind: Deployment
metadata: {name: it, annotations: {}}
spec:
  replicas: 2
  paused: false
  minReadySeconds: 0
  selector: {matchLabels: {app: it}}
  template:
    metadata: {labels: {app: it}, annotations: {}}
    spec:
      hostNetwork: false
      serviceAccountName: ""
      nodeSelector: {}
      securityContext: {}
      imagePullSecrets: []
      tolerations: [{operator: Exists, key: ""}]
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 1, podAffinityTerm: {topologyKey: zone, labelSelector: {matchLabels: {app: it}}}}
      containers:
      - name: main
        image: proxy:1
        args: [a, b]
        ports: [{name: web, containerPort: 80, hostPort: 0}]
        env:
        - {name: EMPTY, value: ""}
        - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu, containerName: ""}}}
        resources: {limits: {cpu: 1000m, memory: 1024Mi}, requests: {cpu: "0.1"}}
        readinessProbe: {httpGet: {port: web, path: ""}, initialDelaySeconds: 0}
        volumeMounts: [{name: config, mountPath: /config, readOnly: false}]
      volumes:
      - {name: scratch, emptyDir: {}}
      - {name: config, projected: {sources: [{secret: {name: s, optional: true}}, {configMap: {name: c}}]}}`

const (
	service = `{kind: Service, metadata: {name: it}, spec: {type: NodePort, selector: {app: it},
  ports: [{name: dns, port: 53}, {name: udp, port: 53, protocol: UDP}, {name: web, port: 80}]}}`
	widget = `{kind: Widget, metadata: {name: it}, spec: {one: {size: 1}, flag: {enabled: false}, deny: [], any: {}, hosts: [a, "<b>"]}}`
)

func typed[T any](t *testing.T, text string) *T {
	object := new(T)
	require.NoError(t, yaml.Unmarshal([]byte(text), object))
	return object
}

func TestSettledSyncWritesNothing(t *testing.T) {
	t.Parallel()
	meta := metav1.ObjectMeta{Name: "it"}
	serviceOf := func(kind corev1.ServiceType) *corev1.Service {
		return &corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{Type: kind, Ports: []corev1.ServicePort{{Port: 80}}}}
	}
	tests := map[string]kube.Object{
		"ClusterIP":          serviceOf(corev1.ServiceTypeClusterIP),
		"NodePort":           serviceOf(corev1.ServiceTypeNodePort),
		"LoadBalancer":       serviceOf(corev1.ServiceTypeLoadBalancer),
		"one port twice":     typed[corev1.Service](t, service),
		"typed Deployment":   typed[appsv1.Deployment](t, deployment),
		"untyped Deployment": parse(t, deployment),
		"Secret":             &corev1.Secret{ObjectMeta: meta, Data: map[string][]byte{"a": {0}, "empty": {}, "nil": nil}, StringData: map[string]string{"b": "c"}},
		"ServiceAccount":     &corev1.ServiceAccount{ObjectMeta: meta, AutomountServiceAccountToken: new(false)},
		"Role":               typed[rbacv1.Role](t, `{metadata: {name: it}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}`),
		"empty Role":         parse(t, `{kind: Role, metadata: {name: it, finalizers: []}, rules: []}`),
		"RoleBinding":        typed[rbacv1.RoleBinding](t, `{metadata: {name: it}, roleRef: {kind: Role, name: r}, subjects: [{kind: User, name: u}]}`),
		"custom resource":    parse(t, widget),
		"finalizers":         &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "it", Finalizers: []string{"example.com/a"}}},
		"a copy of a live object": &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
			Name: "it", UID: "1", ResourceVersion: "1", Generation: 1, CreationTimestamp: metav1.Now(), ManagedFields: []metav1.ManagedFieldsEntry{{Manager: "m"}},
		}},
	}
	for name, object := range tests {
		t.Run(name, func(t *testing.T) {
			a := newApp(t).withWidgets()
			require.Len(t, a.sync(everything, object), 1)
			a.requireSettled(everything, object)
		})
	}
	t.Run("CRD", func(t *testing.T) {
		a, set := newApp(t), kube.Set{Name: "crds", Kinds: []kube.Kind{crdKind}}
		require.Len(t, a.sync(set, definition(t, "settled.example.com")), 1)
		a.requireSettled(set, definition(t, "settled.example.com"))
	})
}

// essence is what repair must restore: all but the server's bookkeeping.
func essence(object *unstructured.Unstructured) map[string]any {
	object.Object["metadata"] = []map[string]string{object.GetLabels(), object.GetAnnotations()}
	ports, _, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "ports")
	list, _ := ports.([]any)
	for _, port := range list {
		delete(port.(map[string]any), "nodePort")
	}
	return object.Object
}

func TestDriftIsRepaired(t *testing.T) {
	t.Parallel()
	const pod, plain = "/spec/template/spec", `{kind: ConfigMap, metadata: {name: it, labels: {a: b}, annotations: {c: d}}, data: {key: value}}`
	tests := map[string]struct {
		kind         kube.Kind
		object, edit string
	}{
		"value changed":       {kube.ConfigMap, plain, `data: {key: other}`},
		"value removed":       {kube.ConfigMap, plain, `data: null`},
		"labels stripped":     {kube.ConfigMap, plain, `metadata: {labels: null}`},
		"annotation changed":  {kube.ConfigMap, plain, `metadata: {annotations: {c: e}}`},
		"annotations removed": {kube.ConfigMap, plain, `metadata: {annotations: null}`},
		"managedFields wiped": {kube.ConfigMap, plain, `{metadata: {managedFields: [{}]}, data: {key: other}}`},
		"stringData changed":  {kube.Secret, `{kind: Secret, metadata: {name: it}, stringData: {a: b}}`, `stringData: {a: c}`},
		"selector extended":   {kube.Service, service, `spec: {selector: {more: x}}`},
		"type changed":        {kube.Service, service, `spec: {type: LoadBalancer}`},
		"port removed":        {kube.Service, service, `[{op: remove, path: /spec/ports/2}]`},
		"twin port removed":   {kube.Service, service, `[{op: remove, path: /spec/ports/0}]`},
		"port renamed":        {kube.Service, service, `[{op: replace, path: /spec/ports/2/name, value: x}]`},
		"port renumbered":     {kube.Service, service, `[{op: replace, path: /spec/ports/2/port, value: 81}]`},
		"only port renumbered": {
			kube.Service, `{kind: Service, metadata: {name: it}, spec: {ports: [{port: 80}]}}`, `[{op: replace, path: /spec/ports/0/port, value: 81}]`,
		},
		"scaled":                    {kube.Deployment, deployment, `spec: {replicas: 0}`},
		"image changed":             {kube.Deployment, deployment, `[{op: replace, path: ` + pod + `/containers/0/image, value: "x:1"}]`},
		"argument edited":           {kube.Deployment, deployment, `[{op: replace, path: ` + pod + `/containers/0/args/1, value: x}]`},
		"variable removed":          {kube.Deployment, deployment, `[{op: remove, path: ` + pod + `/containers/0/env/1}]`},
		"empty variable set":        {kube.Deployment, deployment, `[{op: add, path: ` + pod + `/containers/0/env/0/value, value: x}]`},
		"container port renumbered": {kube.Deployment, deployment, `[{op: replace, path: ` + pod + `/containers/0/ports/0/containerPort, value: 81}]`},
		"volume source removed":     {kube.Deployment, deployment, `[{op: remove, path: ` + pod + `/volumes/1/projected/sources/0}]`},
		"volume type changed":       {kube.Deployment, deployment, `[{op: replace, path: ` + pod + `/volumes/0, value: {name: scratch, secret: {secretName: s}}}]`},
		"lone field changed":        {widgetKind, widget, `spec: {one: {size: 2}}`},
		"lone false removed":        {widgetKind, widget, `spec: {flag: {enabled: null}}`},
		"empty list filled":         {widgetKind, widget, `spec: {deny: [x]}`},
		"empty map removed":         {widgetKind, widget, `spec: {any: null}`},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			a, object := newApp(t).withWidgets(), parse(t, tt.object)
			a.sync(everything, object)
			want := essence(a.get(tt.kind, "it"))
			a.edit(tt.kind, "it", tt.edit)
			planned := a.dispatch(true, syncing(everything, object))
			require.NoError(t, planned.err)
			assert.Len(t, planned.Changes, 1)
			assert.Len(t, a.sync(everything, object), 1)
			assert.Equal(t, want, essence(a.get(tt.kind, "it")))
			assert.Empty(t, a.sync(everything, object))
		})
	}
}

func TestDeletedObjectComesBack(t *testing.T) {
	a := newApp(t)
	a.sync(configMaps, configMap("it", "1"))
	require.NoError(t, a.admin(kube.ConfigMap).Delete(t.Context(), "it", metav1.DeleteOptions{}))
	assert.Equal(t, []string{"create ConfigMap it"}, a.sync(configMaps, configMap("it", "1")))
}

func TestRepairedFieldsCanStillBeDropped(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]string{
		"after a list was replaced":      `[{op: replace, path: /spec/ports/2/port, value: 81}]`,
		"after managedFields were wiped": `metadata: {managedFields: [{}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			a, object := newApp(t), typed[corev1.Service](t, service)
			a.sync(everything, object)
			a.edit(kube.Service, "it", edit)
			a.sync(everything, object)
			object.Spec.Ports = object.Spec.Ports[:2]
			a.sync(everything, object)
			ports, _, _ := unstructured.NestedSlice(a.get(kube.Service, "it").Object, "spec", "ports")
			assert.Len(t, ports, 2)
		})
	}
}

// Whoever writes a field owns it, and an apply of the same value only shares it.
func TestSharedFieldsCanStillBeDropped(t *testing.T) {
	t.Parallel()
	for name, disturb := range map[string]func(*app){
		"after an edit was undone": func(a *app) {
			a.edit(kube.Service, "it", `[{op: remove, path: /spec/ports/2}, {op: remove, path: /metadata/annotations/ours}]`)
			a.edit(kube.Service, "it", `[{op: add, path: /spec/ports/-, value: {name: web, port: 80}}, {op: add, path: /metadata/annotations/ours, value: x}]`)
		},
		"after a restore from a backup": func(a *app) {
			backup := a.get(kube.Service, "it")
			backup.SetManagedFields(nil)
			backup.SetResourceVersion("")
			require.NoError(a.t, a.admin(kube.Service).Delete(a.t.Context(), "it", metav1.DeleteOptions{}))
			_, err := a.admin(kube.Service).Create(a.t.Context(), backup, metav1.CreateOptions{})
			require.NoError(a.t, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			a, object := newApp(t), typed[corev1.Service](t, service)
			object.Annotations = map[string]string{"ours": "x"}
			a.sync(everything, object)
			a.edit(kube.Service, "it", `metadata: {annotations: {theirs: x}}`)
			disturb(a)
			a.sync(everything, object)
			a.requireSettled(everything, object)
			object.Annotations, object.Spec.Ports = nil, object.Spec.Ports[:2]
			a.sync(everything, object)
			live := a.get(kube.Service, "it")
			ports, _, _ := unstructured.NestedSlice(live.Object, "spec", "ports")
			assert.Len(t, ports, 2)
			assert.NotContains(t, live.GetAnnotations(), "ours")
			assert.Contains(t, live.GetAnnotations(), "theirs")
		})
	}
}

func TestServersDefaultGivesWay(t *testing.T) {
	a, object := newApp(t), parse(t, deployment)
	a.sync(everything, object)
	require.NoError(t, unstructured.SetNestedField(object.Object, "Recreate", "spec", "strategy", "type"))
	assert.Len(t, a.sync(everything, object), 1)
	a.requireSettled(everything, object)

	a.edit(kube.Deployment, "it", `spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 3}}}`)
	assert.Equal(t, status.Refused, a.run(syncing(everything, object)).Status.Reason, "what a person has set does not")
}

func TestOtherWritersFieldsStay(t *testing.T) {
	a, object := newApp(t), typed[appsv1.Deployment](t, deployment)
	a.sync(everything, object)
	a.edit(kube.Deployment, "it", `[
  {op: add, path: /metadata/labels/theirs, value: x},
  {op: add, path: /spec/template/spec/securityContext/runAsUser, value: 7},
  {op: add, path: /spec/template/spec/containers/-, value: {name: sidecar, image: s}}]`)
	a.requireSettled(everything, object)

	object.Spec.Replicas = new(int32(3))
	assert.Equal(t, []string{"update Deployment it: spec.replicas"}, a.sync(everything, object))
	live, err := a.cluster.Client.AppsV1().Deployments(a.namespace).Get(t.Context(), "it", metav1.GetOptions{})
	require.NoError(t, err)
	assert.Equal(t, "x", live.Labels["theirs"])
	assert.Equal(t, new(int64(7)), live.Spec.Template.Spec.SecurityContext.RunAsUser)
	assert.Len(t, live.Spec.Template.Spec.Containers, 2)
}

func TestServiceTypeChangesInPlace(t *testing.T) {
	a, object := newApp(t), typed[corev1.Service](t, service)
	a.sync(everything, object)
	uid := a.get(kube.Service, "it").GetUID()
	for _, object.Spec.Type = range []corev1.ServiceType{"LoadBalancer", "ClusterIP", "NodePort", "ClusterIP", "LoadBalancer", "NodePort"} {
		assert.Len(t, a.sync(everything, object), 1)
		assert.Empty(t, a.sync(everything, object))
	}
	assert.Equal(t, uid, a.get(kube.Service, "it").GetUID())
}

func TestLargeNumbersKeepTheirValue(t *testing.T) {
	a, object := newApp(t).withWidgets(), parse(t, widget)
	const large = int64(1<<53 + 1)
	object.Object["count"] = large
	require.NoError(t, a.run(func(ctx context.Context, c *kube.Client) error { return c.Apply(ctx, everything, object) }).err)
	assert.Equal(t, large, a.get(widgetKind, "it").Object["count"])
}
