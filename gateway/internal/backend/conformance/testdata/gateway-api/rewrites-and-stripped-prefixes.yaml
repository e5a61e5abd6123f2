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
  name: edge-workload.routes-c931b23bbb
  namespace: shop
spec:
  hostnames:
  - under.example.com
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - backendRefs:
    - name: c
      port: 8000
    filters:
    - type: URLRewrite
      urlRewrite:
        path:
          replacePrefixMatch: /site
          type: ReplacePrefixMatch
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
    - name: d
      port: 8000
    filters:
    - type: URLRewrite
      urlRewrite:
        path:
          replacePrefixMatch: /e:f@g
          type: ReplacePrefixMatch
    matches:
    - path:
        type: PathPrefix
        value: /a:b@c~d
    timeouts:
      request: 0s
  - backendRefs:
    - name: b
      port: 8000
    filters:
    - type: URLRewrite
      urlRewrite:
        path:
          replacePrefixMatch: /
          type: ReplacePrefixMatch
    matches:
    - path:
        type: PathPrefix
        value: /bare
    timeouts:
      request: 0s
  - backendRefs:
    - name: a
      port: 8000
    filters:
    - type: URLRewrite
      urlRewrite:
        path:
          replacePrefixMatch: /new
          type: ReplacePrefixMatch
    matches:
    - path:
        type: PathPrefix
        value: /v1.0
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
    filters:
    - type: URLRewrite
      urlRewrite:
        path:
          replacePrefixMatch: /
          type: ReplacePrefixMatch
    matches:
    - path:
        type: PathPrefix
        value: /shop-a
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 1
  name: edge-workload.b-0f62ab4ae3
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - matches:
    - path:
        type: PathPrefix
        value: /pub
