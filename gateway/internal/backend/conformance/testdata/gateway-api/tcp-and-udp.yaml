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
  - name: db
    port: 8080
    protocol: TCP
  - name: dns
    port: 5353
    protocol: UDP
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
    lintel.dev/source: listener db
  name: edge-workload.db
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: db
  rules:
  - backendRefs:
    - name: echo
      port: 7000
---
apiVersion: gateway.networking.k8s.io/v1
kind: UDPRoute
metadata:
  annotations:
    lintel.dev/source: listener dns
  name: edge-workload.dns
  namespace: shop
spec:
  parentRefs:
  - name: edge-workload
    sectionName: dns
  rules:
  - backendRefs:
    - name: echo
      port: 7000
