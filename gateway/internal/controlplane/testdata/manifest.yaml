# A small manifest in the shape of istioctl's. MODEL and VERSION are filled in.
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: istiod, namespace: MODEL, labels: {operator.istio.io/component: Pilot}}
spec:
  selector: {matchLabels: {app: istiod}}
  template:
    metadata: {labels: {app: istiod}}
    spec:
      terminationGracePeriodSeconds: 10000000
      containers: [{name: discovery, image: "pilot:VERSION"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: istio-validator-MODEL, labels: {operator.istio.io/component: Pilot}}
webhooks:
- name: rev.validation.istio.io
  clientConfig: {service: {name: istiod, namespace: MODEL}}
  failurePolicy: Ignore
  sideEffects: None
  admissionReviewVersions: [v1]
---
apiVersion: v1
kind: Service
metadata: {name: istiod, namespace: MODEL, labels: {operator.istio.io/component: Pilot}}
spec: {ports: [{port: 15012}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: istiod-MODEL, labels: {operator.istio.io/component: Pilot}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: istiod-MODEL}
subjects: [{kind: ServiceAccount, name: istiod, namespace: MODEL}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: istiod-MODEL, labels: {app.kubernetes.io/part-of: istio}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: meshes.MODEL.example.com, labels: {operator.istio.io/component: Base}}
spec:
  group: MODEL.example.com
  scope: Namespaced
  names: {kind: Mesh, plural: meshes}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
