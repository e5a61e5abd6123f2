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
  name: edge-workload.routes-278aa8935a
  namespace: shop
spec:
  hostnames:
  - docs.example.com
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - backendRefs:
    - name: d
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /api
    timeouts:
      request: 0s
  - backendRefs:
    - name: c
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: routes
  name: edge-workload.routes-27541c7eee
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - backendRefs:
    - name: b
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /a/prefix/longer/than/the/host/is
    timeouts:
      request: 0s
  - backendRefs:
    - name: b
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /app/deep
    timeouts:
      request: 0s
  - backendRefs:
    - name: a
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /app
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 0
  name: edge-workload.c-b6de058636
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - matches:
    - path:
        type: PathPrefix
        value: /plain
