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
  listeners:
  - name: http
    port: 8000
    protocol: HTTP
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/auth: http://auth.shop.svc.cluster.local:8000/check
    lintel.dev/source: b/0 (ingress-per-unit:1)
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
        value: /shop-b-0
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/auth: http://auth.shop.svc.cluster.local:8000/check
    lintel.dev/source: c
  name: edge-workload.c-7f52263374
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: http
  rules:
  - matches:
    - path:
        type: PathPrefix
        value: /api
