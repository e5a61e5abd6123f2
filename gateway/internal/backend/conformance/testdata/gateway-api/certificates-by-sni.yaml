---
apiVersion: v1
data:
  tls.crt: CHAIN
  tls.key: KEY
kind: Secret
metadata:
  name: edge-tls
  namespace: shop
type: kubernetes.io/tls
---
apiVersion: v1
data:
  tls.crt: CHAIN
  tls.key: KEY
kind: Secret
metadata:
  name: edge.sni-9c6646b286eab60a
  namespace: shop
type: kubernetes.io/tls
---
apiVersion: v1
data:
  tls.crt: CHAIN
  tls.key: KEY
kind: Secret
metadata:
  name: edge.sni-d6466d889aa631e7
  namespace: shop
type: kubernetes.io/tls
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
  - name: https
    port: 8443
    protocol: HTTPS
    tls:
      certificateRefs:
      - name: edge-tls
  - hostname: '*.team.test'
    name: https-9f6e17ae4b7ea6fa
    port: 8443
    protocol: HTTPS
    tls:
      certificateRefs:
      - name: edge.sni-9c6646b286eab60a
  - hostname: shop.test
    name: https-53aa677ef724f77f
    port: 8443
    protocol: HTTPS
    tls:
      certificateRefs:
      - name: edge.sni-d6466d889aa631e7
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: the redirect
  name: edge-workload.redirect
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - filters:
    - requestRedirect:
        scheme: https
      type: RequestRedirect
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: routes
  name: edge-workload.routes-ae0fecf282
  namespace: shop
spec:
  hostnames:
  - shop.test
  parentRefs:
  - name: edge-workload
    sectionName: https
  - name: edge-workload
    sectionName: https-53aa677ef724f77f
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
    sectionName: https
  - name: edge-workload
    sectionName: https-9f6e17ae4b7ea6fa
  rules:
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
    sectionName: https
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
