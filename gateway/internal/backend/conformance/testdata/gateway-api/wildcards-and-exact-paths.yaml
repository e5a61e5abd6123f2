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
  name: edge-workload.routes-376c418e79
  namespace: shop
spec:
  hostnames:
  - shop.team.test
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
        value: /
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: routes
  name: edge-workload.routes-d5976c879f
  namespace: shop
spec:
  hostnames:
  - '*.team.test'
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - backendRefs:
    - name: a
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
    - name: c
      port: 8000
    matches:
    - path:
        type: Exact
        value: /app
    timeouts:
      request: 0s
  - backendRefs:
    - name: d
      port: 8000
    matches:
    - path:
        type: PathPrefix
        value: /app
    timeouts:
      request: 0s
