---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge-workload
  namespace: shop
spec:
  gatewayClassName: traefik
  infrastructure:
    annotations:
      lintel.dev/application: edge
    labels:
      lintel.dev/application: edge
  listeners:
  - name: http
    port: 8000
    protocol: HTTP
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: routes
    lintel.dev/under-auth: "true"
  name: edge-workload.routes-27541c7eee
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - matches:
    - path:
        type: PathPrefix
        value: /open/private
  - backendRefs:
    - name: auth
      port: 8000
    filters:
    - requestHeaderModifier:
        remove:
        - kubeflow-userid
        - kubeflow.userid
        - kubeflow_userid
      type: RequestHeaderModifier
    matches:
    - path:
        type: PathPrefix
        value: /oauth2
    timeouts:
      request: 0s
  - matches:
    - path:
        type: PathPrefix
        value: /admin
  - backendRefs:
    - name: b
      port: 8000
    filters:
    - requestHeaderModifier:
        remove:
        - kubeflow-userid
        - kubeflow.userid
        - kubeflow_userid
      type: RequestHeaderModifier
    matches:
    - path:
        type: PathPrefix
        value: /open
    timeouts:
      request: 0s
  - matches:
    - path:
        type: PathPrefix
        value: /
