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
    lintel.dev/source: relation 0
    lintel.dev/under-auth: "true"
  name: edge-workload.a-b6de058636
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: https
  rules:
  - matches:
    - path:
        type: PathPrefix
        value: /
