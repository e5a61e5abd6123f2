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
    lintel.dev/source: relation 100
  name: edge-workload.a-40121acb80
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
        value: /shop-application-100
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 101
  name: edge-workload.a-94dd06cb08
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
        value: /shop-application-101
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 102
  name: edge-workload.a-0cda0c7efe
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
        value: /shop-application-102
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 103
  name: edge-workload.a-afae2b067e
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
        value: /shop-application-103
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 104
  name: edge-workload.a-0f6da7579b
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
        value: /shop-application-104
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 105
  name: edge-workload.a-560b09aeee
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
        value: /shop-application-105
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 106
  name: edge-workload.a-b3ccbabeca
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
        value: /shop-application-106
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 107
  name: edge-workload.a-36e85779e3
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
        value: /shop-application-107
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 108
  name: edge-workload.a-f2ed0029d3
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
        value: /shop-application-108
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 109
  name: edge-workload.a-bce041bb1d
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
        value: /shop-application-109
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 110
  name: edge-workload.a-0b5c12ba2a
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
        value: /shop-application-110
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 111
  name: edge-workload.a-07afd1e27e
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
        value: /shop-application-111
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 112
  name: edge-workload.a-ee7e5b6618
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
        value: /shop-application-112
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 113
  name: edge-workload.a-89511ab0f2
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
        value: /shop-application-113
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 114
  name: edge-workload.a-0c5a0912ae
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
        value: /shop-application-114
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 115
  name: edge-workload.a-a07d01def9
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
        value: /shop-application-115
    timeouts:
      request: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    lintel.dev/source: relation 116
  name: edge-workload.a-5dc0ed397d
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
        value: /shop-application-116
    timeouts:
      request: 0s
# 983 more objects with SHA-256 89a0c6d2abd99d9ca862665c09cc78105bc412642204d3799e71785c5ec0a2e3
