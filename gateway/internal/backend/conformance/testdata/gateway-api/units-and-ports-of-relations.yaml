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
  - name: port-7000
    port: 7000
    protocol: TCP
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: b/0 (ingress-per-unit:1)
  name: edge-workload.b-0f62ab4ae3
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
        value: /shop-b-0
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: c
  name: edge-workload.c-7f52263374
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
        type: PathPrefix
        value: /api
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 0
  name: edge-workload.a-b6de058636
  namespace: shop
spec:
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
kind: TCPRoute
metadata:
  annotations:
    lintel.dev/source: echo/0 (ingress-per-unit:2)
  name: edge-workload.port-7000
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: port-7000
  rules:
  - backendRefs:
    - name: echo
      port: 7000
