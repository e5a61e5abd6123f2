---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: istio-ingressgateway-workload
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
    lintel.dev/source: relation 0
    lintel.dev/under-auth: "true"
  name: istio-ingressgateway-workload.a-b6de058636
  namespace: shop
spec:
  parentRefs:
  - name: istio-ingressgateway-workload
    sectionName: http
  rules:
  - matches:
    - path:
        type: PathPrefix
        value: /
